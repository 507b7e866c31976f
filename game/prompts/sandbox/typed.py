"""Acting on what was typed. A refused text stays in its field, to be mended."""

import re
import unicodedata
from collections.abc import Callable

from engine.records import Command, Refusal, SeatId
from game.prompts.context import Context

_NUMBER = re.compile(r"[+-]?(\d{1,3}([, ]\d{3})+|\d+)")
_LARGEST = 999_999


def with_number(at: Context, key: str, act: Callable[[int], str | None]) -> Callable[[str], None]:
    """Handles a field's text. `act` gives a refusal, or else the field is emptied."""

    def submit(text: str) -> None:
        text = unicodedata.normalize("NFKC", text).replace("−", "-").strip()
        if not _NUMBER.fullmatch(text):
            at.notify("Type a whole number, such as 25.")
        elif abs(number := int(re.sub("[, ]", "", text))) > _LARGEST:
            at.notify(f"Type a number up to {_LARGEST:,}.")
        elif problem := act(number):
            at.notify(problem)
        else:
            at.texts.forget(key)

    return submit


def try_send(at: Context, seat: SeatId, command: Command, close: bool = False) -> Refusal | None:
    """Send a command, and perhaps close the dialog, unless the rules would refuse it."""
    if (problem := at.why_not(seat, command)) is None:
        at.send(seat, command)
        if close:
            at.close_dialog()
    return problem
