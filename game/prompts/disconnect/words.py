"""Phrases that several prompts share."""

from engine.disconnect.state import Aspect
from engine.disconnect.successes import RATING_NAMES, average_successes, chance_of_fifteen
from engine.records import SeatId
from game.prompts.context import Context
from game.prompts.wording import name, percent


def bonus(rating: int) -> str:
    return f"{RATING_NAMES[rating]} +{rating}"


def worth(aspect: Aspect, seat: SeatId) -> str:
    """What an Aspect gives this Agent, as in "Social +4" or, if it suits any skill, "Strong +3"."""
    return f"{aspect.skill.title()} +{aspect.dice(seat)}" if aspect.skill else bonus(aspect.rating)


def aspect_text(at: Context, aspect: Aspect) -> str:
    told = (
        entry for entry in reversed(at.table.story) if entry.kind == "aspect" and entry.ref == aspect.number
    )
    return (
        aspect.text
        or next((entry.caption for entry in told), "")
        or f"What {name(at, aspect.seat)} said aloud"
    )


def prospects(dice: int) -> str:
    """Six dice or more nearly always reach 15, so the average is what tells large hands apart."""
    return f"{percent(chance_of_fifteen(dice))} to reach 15, about {float(average_successes(dice)):.1f} pegs"
