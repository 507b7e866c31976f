"""Story entries for events common to all games: seats, presence and take-backs."""

from engine.ownership import BotSet, OwnershipPassed, SeatGiven
from engine.presence import AwaySet
from engine.records import Event, SeatId
from engine.seats import SeatAdmitted, SeatLeft, SeatTaken
from engine.state import AnyTable
from engine.story.entries import StoryEntry
from engine.takeback import MovesTakenBack, TakeBackRefused
from engine.text import counted


def tell(before: AnyTable, event: Event, after: AnyTable) -> list[StoryEntry]:
    def note(seat: SeatId, text: str) -> list[StoryEntry]:
        name = (after if after.find_seat(seat) else before).name(seat)
        return [StoryEntry("note", f"{name} {text}.", seat=seat)] if before.started else []

    match event:
        case SeatTaken(seat=seat, waiting=True):
            return note(seat, "is waiting for a seat")
        case SeatTaken(seat=seat) | SeatAdmitted(seat=seat):
            return note(seat, "takes a seat")
        case SeatLeft(seat=seat) if seat in before.playing:
            return note(seat, "leaves the table")
        case AwaySet(seat=seat, away=away):
            return note(seat, "is away" if away else "is back")
        case BotSet(seat=seat, bot=bot):
            return note(seat, "is played by a bot for now" if bot else "takes over from the bot")
        case SeatGiven(seat=seat):
            return note(seat, "now plays from another device")
        case OwnershipPassed(seat=seat):
            return note(seat, "now owns the table")
        case MovesTakenBack(seat=seat, moves=moves):
            return note(seat, f"had {counted(moves, 'move')} taken back, and everyone agreed")
        case TakeBackRefused(seat=seat):
            return note(seat, "called off a take-back")
        case _:
            return []
