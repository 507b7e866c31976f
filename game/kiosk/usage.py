"""Count the kiosk's use, in the only file that it keeps. It holds no word that a visitor wrote."""

import logging
from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, field

from game.library.problem import FileProblem
from game.library.reading import Document, write_toml
from net import folders

log = logging.getLogger(__name__)

VERSION = 2
MOST_HOURS = 500
"""Older ones leave only their share of the totals."""
BOARD_LENGTH = 5
GROUPS = ("1", "2", "3", "4")
STAYS = {"under 30 s": 30, "30 s to 2 min": 120, "2 to 5 min": 300, "over 5 min": float("inf")}
STAGES = (
    "first throws",
    "challenge",
    "picking",
    "guided story",
    "card",
    "playing on",
    "disconnect",
    "free table",
)
_Count = Annotated[int, Meta(ge=0)]


class HourCounts(msgspec.Struct):
    """The visits that began in one hour. The three tables count those that have ended."""

    hour: Annotated[str, Meta(pattern=r"^\d{4}-\d\d-\d\d \d\d:00$")]
    visits: _Count = 0
    finished_games: _Count = 0
    seconds: _Count = 0
    groups: dict[str, _Count] = field(default_factory=dict)
    stays: dict[str, _Count] = field(default_factory=dict)
    left_at: dict[str, _Count] = field(default_factory=dict)

    @property
    def people(self) -> int:
        return sum(int(size) * self.groups.get(size, 0) for size in GROUPS)


class BoardScore(msgspec.Struct, frozen=True):
    name: str
    points: _Count


class Today(msgspec.Struct, omit_defaults=True):
    """What lasts until midnight."""

    day: str = ""
    volume: Annotated[int, Meta(ge=0, le=100)] | None = None
    best: list[BoardScore] = field(default_factory=list)


class Counts(msgspec.Struct):
    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION
    visits: _Count = 0
    finished_games: _Count = 0
    today: Today = field(default_factory=Today)
    hours: list[HourCounts] = field(default_factory=list)


def counts_path() -> Path:
    return folders.data() / "kiosk-counts.toml"


def read_counts(path: Path) -> Counts:
    """Raises FileProblem."""
    if not path.exists():
        return Counts()
    document = Document.open(path)
    if isinstance(version := document.get("version"), int) and version > VERSION:
        raise _FromNewerRelease(path, "this is from a newer release")
    return msgspec.structs.replace(document.convert(Counts), version=VERSION)


class _FromNewerRelease(FileProblem):
    pass


def report_rows(counts: Counts) -> Iterator[list[str | int]]:
    """A header, a row for what was counted before the hours that are kept, and a row an hour."""
    names = [
        *(f"groups of {size}" for size in GROUPS),
        *(f"stayed {stay}" for stay in STAYS),
        *(f"left at {stage}" for stage in STAGES),
    ]
    yield ["hour", "visits", "finished_games", "people", "seconds", *(n.replace(" ", "_") for n in names)]
    visits = counts.visits - sum(each.visits for each in counts.hours)
    finished = counts.finished_games - sum(each.finished_games for each in counts.hours)
    if visits > 0 or finished > 0:
        yield ["earlier", max(visits, 0), max(finished, 0), *[""] * (2 + len(names))]
    for each in counts.hours:
        tables = (each.groups, GROUPS), (each.stays, STAYS), (each.left_at, STAGES)
        shares = (table.get(key, 0) for table, keys in tables for key in keys)
        yield [each.hour, each.visits, each.finished_games, each.people, each.seconds, *shares]


class UsageFile:
    """The counts on disk. A file that cannot be read or written never stops the kiosk: staff are told."""

    def __init__(self, path: Path | None = None, clock: Callable[[], datetime] = datetime.now) -> None:
        self.path, self.clock = path or counts_path(), clock
        self.counts = Counts()
        self.problem = ""
        self._may_write = True
        self._visit_hour = HourCounts("")
        try:
            self.counts = read_counts(self.path)
        except _FromNewerRelease as problem:
            self._give_up(problem)
        except FileProblem as problem:
            self._set_aside(problem)

    @property
    def today(self) -> Today:
        day = f"{self.clock():%Y-%m-%d}"
        if self.counts.today.day != day:
            self.counts.today = Today(day)
        return self.counts.today

    def begin_visit(self) -> None:
        hours, hour = self.counts.hours, f"{self.clock():%Y-%m-%d %H}:00"
        # A clock that was put back meets an hour again.
        known = next((each for each in hours if each.hour == hour), None)
        self._visit_hour = known or HourCounts(hour)
        if known is None:
            self.counts.hours = [*hours, self._visit_hour][-MOST_HOURS:]
        self._visit_hour.visits += 1
        self.counts.visits += 1
        self._save()

    def finish_game(self) -> None:
        self._visit_hour.finished_games += 1
        self.counts.finished_games += 1
        self._save()

    def end_visit(self, people: int, seconds: float, stage: str) -> None:
        hour, stay = self._visit_hour, next(name for name, most in STAYS.items() if seconds < most)
        hour.seconds += round(seconds)
        for table, key in ((hour.groups, str(people)), (hour.stays, stay), (hour.left_at, stage)):
            table[key] = table.get(key, 0) + 1
        self._save()

    def makes_the_board(self, points: int) -> bool:
        return points > 0 and sum(each.points >= points for each in self.today.best) < BOARD_LENGTH

    def add_score(self, score: BoardScore) -> None:
        self.today.best = sorted([*self.today.best, score], key=lambda each: -each.points)[:BOARD_LENGTH]
        self._save()

    def clear_board(self) -> None:
        self.today.best = []
        self._save()

    def set_volume(self, volume: int) -> None:
        self.today.volume = volume
        self._save()

    def _save(self) -> None:
        if self._may_write:
            try:
                write_toml(self.path, msgspec.to_builtins(self.counts))
            except FileProblem as problem:
                self._report(f"The counts are not being kept. {problem}")

    def _set_aside(self, problem: FileProblem) -> None:
        names = (self.path.with_stem(f"{self.path.stem}-broken-{number}") for number in count(1))
        try:
            kept = self.path.rename(next(name for name in names if not name.exists()))
        except OSError:
            self._give_up(problem)
        else:
            self._report(f"Counting began afresh, and the old file is now {kept.name}. {problem}")

    def _give_up(self, problem: FileProblem) -> None:
        self._may_write = False
        self._report(f"The counts are not being kept. {problem}")

    def _report(self, problem: str) -> None:
        if problem != self.problem:
            log.warning("%s", problem)
        self.problem = problem
