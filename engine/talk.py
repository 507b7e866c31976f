"""Talk around the story: captions, applause, and whether lines are said aloud by default.

None of it changes the game, so a take-back leaves it alone.
"""

from typing import Any, assert_never

from msgspec.structs import replace

from engine.procedure import Events, Procedure
from engine.records import Command, Count, Event, Refusal, SeatId
from engine.seats import owner_problem
from engine.state import AnyTable
from engine.story.entries import BEATS, StoryEntry, extended, told

CAPTION_LIMIT = 400


class CaptionBeat(Command, frozen=True, tag="caption-beat"):
    timing = "free"
    entry: Count
    text: str


class Applaud(Command, frozen=True, tag="applaud"):
    timing = "free"
    entry: Count


class SetSpoken(Command, frozen=True, tag="set-spoken"):
    timing = "free"
    spoken: bool


class BeatCaptioned(Event, frozen=True, tag="beat-captioned"):
    seat: SeatId
    entry: int
    text: str


class Applauded(Event, frozen=True, tag="applauded"):
    seat: SeatId
    entry: int


class SpokenSet(Event, frozen=True, tag="spoken-set"):
    spoken: bool


TalkCommand = CaptionBeat | Applaud | SetSpoken
TalkEvent = BeatCaptioned | Applauded | SpokenSet


def check(table: AnyTable, seat: SeatId, command: TalkCommand) -> Refusal | None:
    if isinstance(command, SetSpoken):
        return owner_problem(table, seat)
    if seat not in table.playing:
        return "Only seated players can do that."
    if table.take_back:
        return "Wait until the take-back is decided."
    entry = _kept(table, command.entry)
    if command.entry >= told(table.story) or (entry and entry.kind not in BEATS):
        return "That is not a line of the story."
    if isinstance(command, CaptionBeat):
        return (
            f"A caption is at most {CAPTION_LIMIT} characters." if len(command.text) > CAPTION_LIMIT else None
        )
    if entry is None:
        return "That line is too long ago to applaud."
    if entry.seat == seat:
        return "It is your own line."
    return "You have applauded that already." if seat in entry.applause else None


def decide(table: AnyTable, seat: SeatId, command: TalkCommand) -> Events:
    match command:
        case CaptionBeat():
            return [BeatCaptioned(seat, command.entry, command.text)]
        case Applaud():
            return [Applauded(seat, command.entry)]
        case SetSpoken():
            return [SpokenSet(command.spoken)]
        case _:
            assert_never(command)


def evolve(table: AnyTable, event: TalkEvent) -> AnyTable:
    if isinstance(event, SpokenSet):
        return replace(table, spoken=event.spoken)
    entry = _kept(table, event.entry)
    if isinstance(event, Applauded):
        return _changed(table, entry, applause=(*entry.applause, event.seat)) if entry else table
    if entry:
        return _changed(table, entry, caption=event.text)
    late = StoryEntry("caption", event.text, seat=event.seat, ref=event.entry)
    return replace(table, story=extended(table.story, [late]))


def _kept(table: AnyTable, number: int) -> StoryEntry | None:
    return next((entry for entry in reversed(table.story) if entry.number == number), None)


def _changed(table: AnyTable, entry: StoryEntry, **changes: Any) -> AnyTable:
    return replace(table, story=tuple(replace(e, **changes) if e is entry else e for e in table.story))


PROCEDURE = Procedure(commands=TalkCommand, events=TalkEvent, check=check, decide=decide, evolve=evolve)
