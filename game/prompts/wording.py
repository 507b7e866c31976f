"""Words for prompts: numbers, shortened texts, and players as “you” or by name."""

from collections.abc import Sequence
from fractions import Fraction

from engine.records import SeatId
from engine.table import waiting_on
from engine.text import counted, listed
from game.prompts.context import Context

_LONGEST_NAME = 18
_MOST_NAMED = 3
_IRREGULAR = {"are": "is", "have": "has"}


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def shortened(text: str, limit: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def dice(count: int) -> str:
    return counted(count, "die", "dice")


def percent(chance: Fraction) -> str:
    """A chance that is not a certainty is never rounded to one."""
    rounded = round(100 * chance)
    if 0 < chance < 1 and rounded in (0, 100):
        return "over 99%" if rounded else "under 1%"
    return f"{rounded}%"


def name(at: Context, seat: SeatId) -> str:
    return shortened(at.table.name(seat), _LONGEST_NAME)


def whom(at: Context, seat: SeatId) -> str:
    return "you" if at.is_you(seat) else name(at, seat)


def whose(at: Context, seat: SeatId) -> str:
    return "your" if at.is_you(seat) else f"{name(at, seat)}’s"


def does(at: Context, seat: SeatId, verb: str) -> str:
    """For example "you bid" or "Ada bids"."""
    return f"you {verb}" if at.is_you(seat) else f"{name(at, seat)} {_IRREGULAR.get(verb, verb + 's')}"


def told(at: Context, seat: SeatId, order: str) -> str:
    """An instruction, with the name in front when several people share this screen."""
    return capital(order) if at.is_you(seat) else f"{name(at, seat)}, {order}"


def several(at: Context, seats: Sequence[SeatId]) -> str:
    """For example "you and Bo" or "5 players"."""
    return f"{len(seats)} players" if len(seats) > _MOST_NAMED else listed([whom(at, seat) for seat in seats])


def waiting(at: Context, seats: Sequence[SeatId] | None = None) -> str:
    seats = waiting_on(at.table) if seats is None else seats
    return f"Waiting for {several(at, seats)}." if seats else ""


def hotkey(at: Context, seat: SeatId, key: str) -> str | None:
    """In hot-seat play the keys answer for the first seat that is awaited."""
    return key if seat in (at.awaited or at.seats)[:1] else None
