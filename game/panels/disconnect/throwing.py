"""What every prompt for a roll has: a button for each seat that owes one, and the gesture."""

from functools import partial

from engine.records import SeatId
from engine.rolls import owed_roll
from game.panels.context import Context
from game.panels.disconnect.words import dice
from game.panels.view import Choices, Tip
from game.widgets import Button


def throwers(at: Context) -> list[SeatId]:
    """The seats at this device that throw their own dice now."""
    return [seat for seat in at.awaited if (roll := owed_roll(at.table, seat)) and not roll.automatic]


def throw_choices(at: Context) -> list[Choices]:
    def button(seat: SeatId) -> Button:
        label, first = f"Throw {dice(len(at.table.felt.loose_dice(seat)))}", seat == throwers(at)[0]
        return Button(
            label, partial(at.throw, seat), primary=True, hotkey="r" if first else None, key=f"{seat}:throw"
        )

    return [Choices(seat, [button(seat)]) for seat in throwers(at)]


def throw_tip(at: Context, key: str, line: str) -> Tip | None:
    lying = [die for seat in throwers(at)[:1] for die in at.table.felt.loose_dice(seat)]
    if not lying:
        return None
    (x, y), (middle_x, middle_y) = lying[0].at, at.table.felt.layout.tray.centre
    return Tip(f"disconnect:{key}", line, ((x, y), (x + (170 if x <= middle_x else -170), middle_y)))
