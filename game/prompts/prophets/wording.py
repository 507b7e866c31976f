"""Small phrases that the prompts share."""

from collections.abc import Sequence

from engine.odds import chance_of_sixes
from engine.prophets.state import ChipKind
from engine.prophets.turn import Turn
from game.prompts.context import Context
from game.prompts.wording import dice, percent, shortened

_LONGEST_OF_THREE = 72
_LETTERS_A_BUTTON = 12


def that_fit(at: Context, lines: Sequence[str], more_buttons: int = 0) -> list[str]:
    """Three suggestions, or two when they are too long to share the prompt's row."""
    longest = _LONGEST_OF_THREE - (5 if len(at.seats) > 1 else 0) - _LETTERS_A_BUTTON * more_buttons
    return list(lines[: 3 if all(len(line) <= longest for line in lines[:3]) else 2])


def dice_odds(count: int) -> str:
    return f"{dice(count)}, {percent(chance_of_sixes(count))} for a 6"


def one_chip(kind: ChipKind) -> str:
    return "1 Plot" if kind == "plot" else "1 Reward"


def step_text(turn: Turn) -> str:
    """The step of the plan that is being played, as in "step 2 of 3, “Swoop”"."""
    words = f", “{shortened(turn.steps_left[0], 36)}”" if turn.steps_left[0] else ""
    return f"step {turn.twists + 1} of {len(turn.steps)}{words}"
