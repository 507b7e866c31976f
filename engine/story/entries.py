"""The entries of a table's story log, and how they are numbered and trimmed."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from engine.records import NOBODY, Record, SeatId

KEPT = 300
"""A table's state keeps this many of the latest entries. The whole story comes from replaying the journal."""

Kind = Literal[
    "world",  # `who` is the world's or Mission's title
    "cast",  # `who` is the character's name
    "part",  # a game session, a break or a Mission begins
    "chapter",  # a turn or a Scenario begins
    "plan",
    "twist",
    "answer",
    "aspect",
    "narration",
    "result",
    "fact",
    "struck",  # the fact with the same `ref` did not stand
    "ascension",
    "epilogue",
    "roll",
    "vote",
    "note",  # the table's business, which is no part of the tale
]


class StoryEntry(Record, frozen=True):
    kind: Kind
    text: str
    who: str = ""
    seat: SeatId = NOBODY
    ref: int = 0
    number: int = 0
    """Its place in the whole story, from 0."""


def told(story: tuple[StoryEntry, ...]) -> int:
    """How many entries the whole story has."""
    return story[-1].number + 1 if story else 0


def extended(story: tuple[StoryEntry, ...], entries: Iterable[StoryEntry]) -> tuple[StoryEntry, ...]:
    added = tuple(replace(entry, number=number) for number, entry in enumerate(entries, told(story)))
    return (story + added)[-KEPT:] if added else story


def whole_story(tails: Iterable[tuple[StoryEntry, ...]]) -> list[StoryEntry]:
    """Join the `story` of each state of a replay. What was taken back drops out."""
    entries: list[StoryEntry] = []
    last: tuple[StoryEntry, ...] = ()
    for tail in tails:
        if tail and tail is not last:
            entries[tail[0].number :] = last = tail
    return entries
