"""A few honours for the end of a story, drawn from what its players did."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.records import SeatId
from engine.story.entries import BEATS, StoryEntry
from engine.text import counted, listed, mid_sentence

MOST_HONOURS = 4
_MOST_NAMED = 3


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
            cards = [
                mid_sentence(e.title) for e in tale if e.seat == seat and e.kind == "card" and deed.counts(e)
            ]
            what = listed(cards) if len(cards) == most <= _MOST_NAMED else counted(most, deed.one, deed.many)
            given.append(Honour(deed.title, seat, names[seat], f"{deed.verb} {what}."))
    return given[:MOST_HONOURS]


def _applause(line: StoryEntry) -> str:
    words = line.words.partition("\n")[0]
    return f"The loudest applause, for “{words}”" if words else "The loudest applause of the evening."
