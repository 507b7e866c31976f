"""One step of the tutorial, and the state from which the script chooses it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Literal

from engine.chips import pile
from engine.felt.pieces import Point
from engine.prophets.bumps import Bumped, Rolled
from engine.prophets.deck import ProphetsScene
from engine.prophets.ending import EpilogueTold
from engine.prophets.lore import Lore, lore_of
from engine.prophets.state import ChipKind, ProphetsTable, find_prophet, plot, prophet
from engine.prophets.turn import Turn, TurnEnded
from engine.prophets.turns.bid import BidPlaced
from engine.prophets.turns.narration import Narrated
from engine.prophets.turns.plan import PlanStated, TurnPassed
from engine.prophets.turns.twist import TwistTold
from engine.prophets.votes.facts import FactStated
from engine.prophets.votes.vote import VoteFlipped
from engine.records import NOBODY, Command, Event, SeatId
from game.prompts.forms.decks import prophets_deck

Skill = Literal["Bid", "Throw", "Bump", "Narrate", "Twist", "Buy a vote"]
SKILLS: tuple[Skill, ...] = ("Bid", "Throw", "Bump", "Narrate", "Twist", "Buy a vote")
Note = str
"""In place of a command: the name of an explanation, which then counts as told."""


@dataclass(frozen=True)
class StepChoice:
    label: str
    seat: SeatId
    command: Command | Note
    kind: Literal["line", "instead", "decline"] = "instead"
    """A line of the story; the button that stands in for a gesture; or a way of saying no."""
    detail: str = ""


@dataclass(frozen=True)
class ScriptedMove:
    """A move of the rival's, or one that is made for a visitor, after so many seconds to read the step."""

    seat: SeatId
    command: Command | Note
    seconds: float = 0


@dataclass(frozen=True)
class Step:
    """What is shown at one moment: a few words, and either things to do or a scripted move."""

    headline: str = ""
    """Without one, the words of the last step stay."""
    line: str = ""
    skill: Skill | None = None
    choices: tuple[StepChoice, ...] = ()
    gesture: tuple[Point, Point] | None = None
    move: ScriptedMove | None = None
    invented: Callable[[str], Command] | None = field(default=None, compare=False)
    """The move for a line that the player types."""
    topic: str = "overview"
    """Of the help."""


def at_once(seat: SeatId, command: Command) -> Step:
    return Step(move=ScriptedMove(seat, command))


def reading_time(text: str) -> float:
    return min(1.2 + len(text) / 28, 4.5)


def quoted(text: str) -> str:
    return f"“{text}”" if text else ""


_SKILLS: dict[type[Event], Skill] = {
    BidPlaced: "Bid",
    Rolled: "Throw",
    Bumped: "Bump",
    Narrated: "Narrate",
    EpilogueTold: "Narrate",
    TwistTold: "Twist",
    VoteFlipped: "Buy a vote",
}
_SPOKEN = ("plan", "twist", "answer", "narration", "result", "fact", "epilogue")


@dataclass
class Progress:
    """What the visitors have done so far, gathered from events."""

    rival: SeatId
    seed: int
    in_depth: bool = False
    told: set[Note] = field(default_factory=set)
    done: dict[Skill, set[SeatId]] = field(default_factory=dict)
    """Who has done each thing. The rival does not count."""
    made_a_six: set[SeatId] = field(default_factory=set)
    planned: set[SeatId] = field(default_factory=set)
    """Who has had a turn, the rival included."""
    narrations: Counter[SeatId] = field(default_factory=Counter)
    bumps: Counter[SeatId] = field(default_factory=Counter)
    turns: int = 0
    fact_stated: bool = False
    best_throw: tuple[int, ...] = ()

    def witness(self, event: Event) -> None:
        self.turns += isinstance(event, TurnEnded)
        seat: SeatId = getattr(event, "seat", self.rival)
        if isinstance(event, PlanStated | TurnPassed):
            self.planned.add(seat)
        if seat == self.rival:
            return
        if skill := _SKILLS.get(type(event)):
            self.done.setdefault(skill, set()).add(seat)
        match event:
            case Bumped():
                self.bumps[seat] += 1
                self.made_a_six |= {seat} if event.now == 6 else set()
            case Narrated():
                self.narrations[seat] += 1
            case FactStated():
                self.fact_stated = True
            case Rolled(faces=faces):
                self.best_throw = max(self.best_throw, tuple(sorted(faces, reverse=True)))

    def has(self, seat: SeatId, skill: Skill) -> bool:
        return seat in self.done.get(skill, ())


@dataclass(frozen=True)
class StepContext:
    """The table and the progress, with the helpers that the script words its steps with."""

    table: ProphetsTable
    progress: Progress

    @property
    def rival(self) -> SeatId:
        return self.progress.rival

    @property
    def people(self) -> list[SeatId]:
        return [seat for seat in self.table.present if seat != self.rival and find_prophet(self.table, seat)]

    @property
    def in_company(self) -> bool:
        """Whether friends are playing each other, so that the rival stays out of the turns."""
        return len(self.table.present) > 2

    @property
    def turn(self) -> Turn:
        return self.table.frame(Turn)

    @property
    def random(self) -> Random:
        """It holds still for as long as the prompt does."""
        return Random(f"{self.progress.seed}/{self.table.prompt_opened}")

    @property
    def last_said(self) -> str:
        return quoted(next((entry.text for entry in reversed(self.table.story) if entry.kind in _SPOKEN), ""))

    def name(self, seat: SeatId) -> str:
        return self.table.name(seat)

    def god(self, seat: SeatId) -> str:
        return prophet(self.table, seat).sheet.god

    def is_you(self, seat: SeatId) -> bool:
        return self.people == [seat]

    def order(self, seats: SeatId | list[SeatId], words: str) -> str:
        """An instruction. Friends are called by their Gods, which they picked, and so remember."""
        meant = [seats] if isinstance(seats, int) else seats
        if meant == self.people[:1] and len(self.people) == 1:
            return words[0].upper() + words[1:]
        return f"{' and '.join(map(self.god, meant))}: {words}"

    def explanation(self, note: Note, headline: str, line: str, topic: str = "overview") -> Step | None:
        """Shown once. Learn waits for it to be read, and a kiosk moves on by itself."""
        if note in self.progress.told:
            return None
        pause = None if self.progress.in_depth else ScriptedMove(NOBODY, note, reading_time(line) + 1)
        return Step(headline, line, choices=(StepChoice("Go on", NOBODY, note),), move=pause, topic=topic)

    def scene(self, hero: SeatId | None = None, against: SeatId | None = None) -> ProphetsScene:
        """Only an exhibitor's world draws on its own names: a ready one has lines written for it."""
        table, turn = self.table, self.table.find_frame(Turn)
        hero = hero or self.turn.protagonist
        opponent = find_prophet(table, against or (turn.antagonist if turn else self.rival))
        return ProphetsScene(
            table.rules.world,
            prophet(table, hero).sheet,
            opponent.sheet if opponent else None,
            turn.goal if turn else "",
            (turn.twist or "") if turn else "",
            [entry.text for entry in table.story if entry.kind in _SPOKEN],
            Lore() if prophets_deck(grown_up=True).ready_world(table.rules.world) else lore_of(table),
        )

    def handiest_kind(self, seat: SeatId) -> ChipKind:
        return "plot" if plot(self.table, seat) else "rewards"

    def chip_at(self, seat: SeatId, kind: ChipKind) -> Point:
        felt, name = self.table.felt, pile(kind, seat)
        return next((stack.top for stack in felt.stacks_of(name)), felt.layout.home(name))
