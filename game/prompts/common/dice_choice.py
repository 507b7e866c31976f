"""The dialog in which a player chooses their dice."""

from functools import partial

from engine.dice_looks import CASINO_LOOKS, RESIN_LOOKS, ChooseDice, look_name, look_of
from engine.records import SeatId
from game.prompts.context import Context
from game.prompts.nodes import Button, Column, Dialog, Grow, Node, Picture, Row, Text


def dice_button(at: Context, seat: SeatId, compact: bool = False) -> Button:
    label = "Dice" if compact else "Choose my dice…" if at.is_you(seat) else f"{at.table.name(seat)}’s dice…"
    choose = partial(at.open_dialog, partial(_dialog, seat))
    return Button(label, choose, compact=compact, hint="Choose how these dice look", key=f"Dice {seat}")


def _dialog(seat: SeatId, at: Context) -> Dialog | None:
    if seat not in at.seats:
        return None
    rows = [
        Row([Grow(_offer(at, seat, look), minimum=130) for look in looks])
        for looks in (RESIN_LOOKS[:4], RESIN_LOOKS[4:], CASINO_LOOKS)
    ]
    note = Text("They stay yours all game, and every kind is equally fair.", "small", "dim")
    title = "Your dice" if at.is_you(seat) else f"{at.table.name(seat)}’s dice"
    return at.dialog(title, Column([note, *rows], gap=4), back="Done")


def _offer(at: Context, seat: SeatId, look: str) -> Node:
    choose, taken = partial(at.send, seat, ChooseDice(look)), at.why_not(seat, ChooseDice(look))
    picture = Picture("die", 0, 72, (look, 42), None if taken else choose, key=f"Picture of {look}")
    chosen = look == look_of(at.table, seat)
    return Column(
        [picture, Button(look_name(look), choose, selected=chosen, disabled=taken, compact=True)], gap=0
    )
