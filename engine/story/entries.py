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
    "card",  # a person, place or thing is noted, or corrected if an earlier entry has its `ref`
    "struck",  # the latest fact or card with the same `ref` did not stand
    "ascension",
    "epilogue",
    "bribe",  # a vote is bought
    "advance",  # a character grows
    "caption",  # for the entry whose number is `ref`, which had left the state by then
    "roll",
    "vote",
    "note",  # the table's business, which is no part of the tale
]
BEATS: tuple[Kind, ...] = ("plan", "twist", "answer", "aspect", "narration", "fact", "epilogue")
"""What a player tells. One with no text was said aloud."""
CARD_KINDS = {"person": "Person", "place": "Place", "thing": "Thing", "fact": "Fact", "flock": "Of the Flock"}
BUSINESS: tuple[Kind, ...] = ("roll", "vote", "note")


class StoryEntry(Record, frozen=True):
    """One line of the story, or of the table’s bookkeeping."""

    kind: Kind
    text: str
    who: str = ""
    seat: SeatId = NOBODY
    ref: int = 0
    number: int = 0
    """Its place in the whole story, from 0."""
    title: str = ""
    """The name of a card, a Prophet's God, who won a result's chips, or what a Skill Test tries."""
    detail: str = ""
    """The outcome of a result or its telling, a card's kind, an Aspect's rating, or Commandments."""
    caption: str = ""
    applause: tuple[SeatId, ...] = ()

    @property
    def words(self) -> str:
        """Its text, or for a line said aloud its caption, if it has one."""
        return self.text or self.caption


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


def tale_of(entries: Iterable[StoryEntry]) -> list[StoryEntry]:
    """The story as it stands: captioned, corrected, and without bookkeeping or what was struck."""
    tale: dict[int, StoryEntry] = {}
    places: dict[int, int] = {}
    versions: dict[int, list[int]] = {}
    for place, entry in enumerate(entries):
        if entry.kind == "caption":
            if (captioned := places.get(entry.ref, -1)) in tale:
                tale[captioned] = replace(tale[captioned], caption=entry.text)
        elif entry.kind == "struck":
            if versions.get(entry.ref):
                del tale[versions[entry.ref].pop()]
        elif entry.kind not in BUSINESS:
            tale[place], places[entry.number] = entry, place
            if entry.kind in ("fact", "card") and entry.ref:
                versions.setdefault(entry.ref, []).append(place)
    for first, *later in filter(None, versions.values()):
        for place in later:
            correction = tale.pop(place)
            tale[first] = replace(tale[first], text=correction.text, title=correction.title)
    return list(tale.values())
