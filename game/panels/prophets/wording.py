"""Small phrases that the prompts share."""

from collections.abc import Sequence

from engine.odds import chance_of_sixes
from engine.prophets.state import ChipKind
from engine.records import SeatId
from engine.table import waiting_on
from engine.text import counted, listed
from game.panels.context import Context

_LONGEST_NAME = 18
_LONGEST_OF_THREE = 72
_IRREGULAR = {"are": "is", "have": "has"}


def shortened(text: str, limit: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def that_fit(at: Context, lines: Sequence[str]) -> list[str]:
    """Three suggestions, or two when they are too long to share the prompt's row."""
    longest = _LONGEST_OF_THREE - (5 if len(at.seats) > 1 else 0)
    return list(lines[: 3 if all(len(line) <= longest for line in lines[:3]) else 2])


def name(at: Context, seat: SeatId) -> str:
    return shortened(at.table.name(seat), _LONGEST_NAME)


def whom(at: Context, seat: SeatId) -> str:
    return "you" if at.is_you(seat) else name(at, seat)


def whose(at: Context, seat: SeatId) -> str:
    return "your" if at.is_you(seat) else f"{name(at, seat)}’s"


def does(at: Context, seat: SeatId, verb: str) -> str:
    """For example "you bid" or "Ada bids"."""
    return f"you {verb}" if at.is_you(seat) else f"{name(at, seat)} {_IRREGULAR.get(verb, verb + 's')}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def told(at: Context, seat: SeatId, order: str) -> str:
    """An instruction, with the name in front when several people share this screen."""
    return capital(order) if at.is_you(seat) else f"{name(at, seat)}, {order}"


def waiting(at: Context, seats: Sequence[SeatId] | None = None) -> str:
    seats = waiting_on(at.table) if seats is None else seats
    names = f"{len(seats)} players" if len(seats) > 3 else listed([whom(at, seat) for seat in seats])
    return f"Waiting for {names}." if seats else ""


def dice_odds(dice: int) -> str:
    return f"{counted(dice, 'die', 'dice')}, {float(chance_of_sixes(dice)):.0%} for a 6"


def one_chip(kind: ChipKind) -> str:
    return "1 Plot" if kind == "plot" else "1 Reward"
