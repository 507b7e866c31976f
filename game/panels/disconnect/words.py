"""Phrases that several prompts share."""

from fractions import Fraction

from engine.disconnect.state import Aspect
from engine.disconnect.successes import RATING_NAMES
from engine.records import SeatId
from engine.text import counted
from game.panels.context import Context


def to(at: Context, seat: SeatId, words: str) -> str:
    """An instruction, which names its player if several share the screen."""
    return words[0].upper() + words[1:] if at.is_you(seat) else f"{at.table.name(seat)}, {words}"


def does(at: Context, seat: SeatId, verb: str) -> str:
    """For example "You win" or "Ada wins"."""
    return f"You {verb}" if at.is_you(seat) else f"{at.table.name(seat)} {verb}s"


def dice(count: int) -> str:
    return counted(count, "die", "dice")


def percent(chance: Fraction) -> str:
    """A chance that is not a certainty is never rounded to one."""
    rounded = round(100 * chance)
    if 0 < chance < 1 and rounded in (0, 100):
        return "over 99%" if rounded else "under 1%"
    return f"{rounded}%"


def bonus(rating: int) -> str:
    return f"{RATING_NAMES[rating]} +{rating}"


def aspect_text(at: Context, aspect: Aspect) -> str:
    return aspect.text or f"What {at.table.name(aspect.seat)} said aloud"


def shortened(text: str, limit: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"
