"""Where new pieces come from: the box of dice, and the rack's troughs."""

from functools import partial

from engine.dice_looks import LOOKS, look_name
from engine.felt.die_kinds import DIE_KINDS, FACES
from engine.felt.pieces import Box
from engine.records import Command
from engine.sandbox.dice import AddDice
from engine.sandbox.layout import DICE_BOX, RACK
from engine.sandbox.rack import DrawChips
from game.art.dice import die_icon
from game.art.palette import GOLD, INK, PARCHMENT
from game.art.rack import rack_rows
from game.boards.painter import FeltPen, painted
from game.felt.scene import Prop
from game.prompts.context import Context
from game.prompts.sandbox.chips import TAPPED_CHIPS
from game.prompts.sandbox.drafts import SandboxDrafts

WELL = (6, 14, 12, 150)
EDGE = (*GOLD, 150)
_SLOT = 37
_COLOUR = Box(DICE_BOX.right - 130, DICE_BOX.y + 3, 126, 24)


def supplies(at: Context, drafts: SandboxDrafts) -> list[Prop]:
    """Each gives a new piece to a drag, and puts some on the felt for a tap."""
    seat, look, setup = drafts.seat(at), drafts.dice_colour(at), at.table.rules.setup

    def supply(piece: str, box: Box, label: str, command: Command) -> Prop:
        def tap() -> None:
            at.send(seat, command)

        return Prop(f"supply:{piece}", box, label=label, on_tap=tap, dragged_by=seat, supplies=piece)

    dice_box = painted("dice-box", DICE_BOX, partial(_paint_dice_box, look), look)
    rows = rack_rows(len(setup.colours), RACK.width, RACK.height)
    troughs = {
        colour: Box(RACK.x + row.x, RACK.y + row.y, row.width, row.height)
        for colour, row in zip(setup.colours, rows, strict=True)
    }
    prices = [(box, f"{setup.value(colour):,}") for colour, box in troughs.items()]
    fittings = [dice_box, painted("prices", RACK, partial(_paint_prices, prices), prices)]
    if not seat:
        return fittings
    chips = [
        supply(colour, box, f"Take {colour} chips", DrawChips(colour, TAPPED_CHIPS))
        for colour, box in troughs.items()
    ]
    dice = [
        supply(f"{look} {kind}", _slot(index), f"Take a {kind}", AddDice(1, look, kind=kind))
        for index, kind in enumerate(DIE_KINDS)
    ]
    recolour = partial(setattr, drafts, "colour", LOOKS[(LOOKS.index(look) + 1) % len(LOOKS)])
    return [*fittings, Prop("dice-colour", _COLOUR, label="Another colour", on_tap=recolour), *dice, *chips]


def _slot(index: int) -> Box:
    return Box(DICE_BOX.x + 5 + _SLOT * index, DICE_BOX.y + 28, _SLOT, 62)


def _paint_prices(prices: list[tuple[Box, str]], pen: FeltPen) -> None:
    for trough, price in prices:
        width = round(pen.width_of(price, 13, bold=True)) + 12
        tag = Box(trough.centre[0] - width // 2, trough.bottom - 16, width, 18)
        pen.plate(tag, (*INK, 235), EDGE, 5)
        pen.text(price, tag.centre, 13, PARCHMENT, anchor="centre", bold=True)


def _paint_dice_box(look: str, pen: FeltPen) -> None:
    pen.plate(DICE_BOX, WELL, EDGE)
    pen.text("Take a die", (DICE_BOX.x + 12, _COLOUR.centre[1]), 14, GOLD, face="heading")
    pen.text(f"{look_name(look)} ›", (_COLOUR.right - 8, _COLOUR.centre[1]), 13, PARCHMENT, anchor="right")
    for index, kind in enumerate(DIE_KINDS):
        x, y = _slot(index).centre
        pen.sprite(die_icon(len(FACES[kind]), 30, look, pen.scale, kind), (x, y - 10))
        pen.text(kind, (x, y + 20), 12, PARCHMENT, anchor="centre")
