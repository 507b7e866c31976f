"""A few honours for the end of a story, drawn from what its players did."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.records import SeatId
from engine.story.entries import BEATS, StoryEntry
from engine.text import counted, listed, mid_sentence

MOST_HONOURS = 4
_MOST_NAMED = 3
_LONGEST_QUOTE = 140


class Honour(NamedTuple):
    title: str
    seat: SeatId
    who: str
    reason: str


class _Deed(NamedTuple):
    title: str
    counts: Callable[[StoryEntry], bool]
    verb: str
    one: str
    many: str = ""


_DEEDS = (
    _Deed("The Chosen One", lambda e: e.kind == "result" and e.detail == "reached", "Reached", "goal"),
    _Deed("The Closer", lambda e: e.kind == "result" and e.detail == "won", "Won", "Scenario"),
    _Deed("The Thorn", lambda e: e.kind == "twist", "Told", "twist"),
    _Deed(
        "The Shepherd",
        lambda e: e.kind == "card" and e.detail == "flock",
        "Brought in",
        "of the Flock",
        "of the Flock",
    ),
    _Deed("The Silver Tongue", lambda e: e.kind == "bribe", "Bought", "vote"),
    _Deed(
        "The Scribe", lambda e: e.kind in ("card", "fact") and e.detail != "flock", "Gave the story", "card"
    ),
    _Deed("The Informant", lambda e: e.kind == "aspect", "Uncovered", "Aspect"),
    _Deed(
        "The Martyr",
        lambda e: e.kind == "result" and e.detail == "failed",
        "Lost",
        "plan to fate",
        "plans to fate",
    ),
    _Deed("The Voice", lambda e: e.kind == "narration", "Told", "scene"),
)


def honours(tale: Sequence[StoryEntry]) -> list[Honour]:
    """Each goes to whoever did most of something, and no player gets two."""
    names = {entry.seat: entry.who for entry in tale if entry.kind in BEATS}
    given = [
        Honour("The Crowd’s Darling", line.seat, line.who, _applause(line))
        for line in sorted((entry for entry in tale if entry.applause), key=lambda e: -len(e.applause))[:1]
    ]
    for deed in _DEEDS:
        tally = Counter(entry.seat for entry in tale if entry.seat in names and deed.counts(entry))
        most, honoured = max(tally.values(), default=0), {honour.seat for honour in given}
        if seat := next((s for s, count in tally.items() if count == most and s not in honoured), None):
            given.append(Honour(deed.title, seat, names[seat], _reason(tale, seat, deed)))
    return given[:MOST_HONOURS]


def _reason(tale: Sequence[StoryEntry], seat: SeatId, deed: _Deed) -> str:
    """It names the cards, or quotes the best liked line, or else the latest."""
    done = [entry for entry in tale if entry.seat == seat and deed.counts(entry)]
    if len(done) <= _MOST_NAMED and all(entry.kind == "card" for entry in done):
        return f"{deed.verb} {listed([mid_sentence(entry.title) for entry in done])}."
    count = f"{deed.verb} {counted(len(done), deed.one, deed.many)}"
    lines = [_plan_behind(tale, entry) if entry.kind == "result" else entry for entry in reversed(done)]
    quotable = [line for line in lines if line.kind in BEATS and 0 < len(_opening(line)) <= _LONGEST_QUOTE]
    if not quotable:
        return f"{count}."
    best = max(quotable, key=lambda line: len(line.applause))
    return f"{count}{', such as' if len(done) > 1 else ':'} {_quoted(best)}"


def _plan_behind(tale: Sequence[StoryEntry], result: StoryEntry) -> StoryEntry:
    return next((e for e in reversed(tale) if e.kind == "plan" and e.number < result.number), result)


def _opening(line: StoryEntry) -> str:
    return line.words.partition("\n")[0]


def _quoted(line: StoryEntry) -> str:
    return f"“{_opening(line).replace('“', '‘').replace('”', '’')}”"


def _applause(line: StoryEntry) -> str:
    return (
        f"The loudest applause, for {_quoted(line)}" if line.words else "The loudest applause of the evening."
    )
