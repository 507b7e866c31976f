"""Collect each player's epilogue and finish the story, which can be picked up again later."""

from typing import Literal, assert_never

from engine.procedure import Events, Procedure
from engine.prophets.state import ProphetsFrame, ProphetsTable, present_players
from engine.records import Command, Event, Refusal, SeatId


class Ending(ProphetsFrame, frozen=True, tag="ending"):
    step: Literal["epilogues", "finished"] = "epilogues"
    told: tuple[SeatId, ...] = ()


class TellEpilogue(Command, frozen=True, tag="tell-epilogue"):
    text: str


class PickUpStory(Command, frozen=True, tag="pick-up-story"):
    pass


class EpiloguesSought(Event, frozen=True, tag="epilogues-sought"):
    pass


class EpilogueTold(Event, frozen=True, tag="epilogue-told"):
    seat: SeatId
    text: str


class StoryFinished(Event, frozen=True, tag="story-finished"):
    pass


class StoryPickedUp(Event, frozen=True, tag="story-picked-up"):
    seat: SeatId


EndingEvent = EpiloguesSought | EpilogueTold | StoryFinished | StoryPickedUp


def is_finished(table: ProphetsTable) -> bool:
    return isinstance(table.top, Ending) and table.top.step == "finished"


def waiting_on(table: ProphetsTable) -> list[SeatId]:
    told = table.frame(Ending).told
    return [] if is_finished(table) else [seat for seat in present_players(table) if seat not in told]


def check(table: ProphetsTable, seat: SeatId, command: TellEpilogue | PickUpStory) -> Refusal | None:
    if isinstance(command, TellEpilogue):
        return None if seat in waiting_on(table) else "You have no epilogue to tell now."
    if seat not in table.playing:
        return "Only seated players can pick the story up."
    return None if is_finished(table) else "The epilogues are still being told."


def decide(table: ProphetsTable, seat: SeatId, command: TellEpilogue | PickUpStory) -> Events:
    return [EpilogueTold(seat, command.text) if isinstance(command, TellEpilogue) else StoryPickedUp(seat)]


def advance(table: ProphetsTable) -> Events:
    awaited = waiting_on(table)
    if not awaited:
        return [] if is_finished(table) else [StoryFinished()]
    # At a table that talks, people tell theirs aloud as the finale calls on each in turn.
    return [EpilogueTold(seat, "") for seat in awaited if table.speaks(seat)]


def evolve(table: ProphetsTable, event: EndingEvent) -> ProphetsTable:
    match event:
        case EpiloguesSought():
            return table.pushed(Ending()).with_rules(finish_agreed=False)
        case EpilogueTold():
            return table.with_frame(Ending, told=(*table.frame(Ending).told, event.seat))
        case StoryFinished():
            return table.with_frame(Ending, step="finished")
        case StoryPickedUp():
            return table.popped()
        case _:
            assert_never(event)


PROCEDURE = Procedure(
    Ending, TellEpilogue | PickUpStory, EndingEvent, waiting_on, check, decide, evolve, advance
)
