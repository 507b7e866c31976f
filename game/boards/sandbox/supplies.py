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
from game.art.palette import GOLD, PARCHMENT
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
    if not seat:
        return [dice_box]
    troughs = rack_rows(len(setup.colours), RACK.width, RACK.height)
    chips = [
        supply(
            colour,
            Box(RACK.x + row.x, RACK.y + row.y, row.width, row.height),
            f"Take {colour} chips, worth {setup.value(colour):,} each",
            DrawChips(colour, TAPPED_CHIPS),
        )
        for colour, row in zip(setup.colours, troughs, strict=True)
    ]
    dice = [
        supply(f"{look} {kind}", _slot(index), f"Take a {kind}", AddDice(1, look, kind=kind))
        for index, kind in enumerate(DIE_KINDS)
    ]
    recolour = partial(setattr, drafts, "colour", LOOKS[(LOOKS.index(look) + 1) % len(LOOKS)])
    return [dice_box, Prop("dice-colour", _COLOUR, label="Another colour", on_tap=recolour), *dice, *chips]


def _slot(index: int) -> Box:
    return Box(DICE_BOX.x + 5 + _SLOT * index, DICE_BOX.y + 28, _SLOT, 62)


def _paint_dice_box(look: str, pen: FeltPen) -> None:
    pen.plate(DICE_BOX, WELL, EDGE)
    pen.text("Take a die", (DICE_BOX.x + 12, _COLOUR.centre[1]), 14, GOLD, face="heading")
    pen.text(f"{look_name(look)} ›", (_COLOUR.right - 8, _COLOUR.centre[1]), 13, PARCHMENT, anchor="right")
    for index, kind in enumerate(DIE_KINDS):
        x, y = _slot(index).centre
        pen.sprite(die_icon(len(FACES[kind]), 30, look, pen.scale, kind), (x, y - 10))
        pen.text(kind, (x, y + 20), 12, PARCHMENT, anchor="centre")
