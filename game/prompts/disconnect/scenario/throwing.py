"""What every prompt for a roll has: a button for each seat that owes one, and the gesture."""

from functools import partial

from engine.records import NOBODY, SeatId
from engine.rolls import owed_roll
from game.prompts.context import Context
from game.prompts.nodes import Button
from game.prompts.prompt import Choices, Tip
from game.prompts.wording import dice


def throwers(at: Context) -> list[SeatId]:
    """The seats at this device that have yet to throw. The table as shown waits for their dice to stop."""
    latest = at.session.table
    if latest.prompt_opened != at.table.prompt_opened:
        return []
    return [seat for seat in at.awaited if (roll := owed_roll(latest, seat)) and not roll.automatic]


def throw_choices(at: Context) -> list[Choices]:
    seats = throwers(at)
    crowded = len(seats) > 2

    def button(seat: SeatId) -> Button:
        label = "Throw" if crowded else f"Throw {dice(len(at.table.felt.loose_dice(seat)))}"
        key = "r" if seat == seats[0] else None
        return Button(label, partial(at.throw, seat), primary=True, hotkey=key, key=f"{seat}:throw")

    def throw_all() -> None:
        for seat in seats:
            at.throw(seat)

    together = [Choices(NOBODY, [Button("All at once", throw_all, hotkey="t")])] if len(seats) > 1 else []
    return [*(Choices(seat, [button(seat)]) for seat in seats), *together]


def throw_tip(at: Context, key: str, line: str) -> Tip | None:
    lying = [die for seat in throwers(at)[:1] for die in at.table.felt.loose_dice(seat)]
    if not lying:
        return None
    (x, y), (middle_x, middle_y) = lying[0].at, at.table.felt.layout.tray.centre
    return Tip(
        f"disconnect:{key}", line, ((x, y), (x + (170 if x <= middle_x else -170), middle_y)), flick=True
    )
