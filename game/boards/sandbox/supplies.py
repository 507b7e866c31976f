"""The sandbox's far edge: the box of dice, the rack's troughs, and the plaque with the last throw."""

from functools import partial

import pygame

from engine.felt.pieces import Box
from engine.records import Command, SeatId
from engine.sandbox.flow import DICE_BOX, PLAQUE
from engine.sandbox.moves import CHIP_COLOURS, DIE_COLOURS, AddDice, DrawChips, LastThrow
from game.art.dice import die_icon
from game.art.palette import GOLD, PARCHMENT
from game.art.rack import rack_rows
from game.boards.painter import FeltPen
from game.felt.scene import Prop
from game.prompts.context import Context

_WELL = (6, 14, 12, 150)
_EDGE = (*GOLD, 150)
_SLOT = 48
_TAPPED_CHIPS = 5


def supplies(at: Context, seat: SeatId) -> list[Prop]:
    """Each gives a new piece to a drag, and puts some on the felt for a tap."""

    def supply(colour: str, box: Box, label: str, command: Command) -> Prop:
        def tap() -> None:
            at.send(seat, command)

        return Prop(f"supply:{colour}", box, label=label, on_tap=tap, dragged_by=seat, supplies=colour)

    dice_box = Prop("dice-box", DICE_BOX, _paint_dice_box)
    if not seat:
        return [dice_box]
    rack = at.table.felt.layout.rack
    rows = (Box(rack.x + r.x, rack.y + r.y, r.width, r.height) for r in rack_rows(6, rack.width, rack.height))
    chips = [
        supply(colour, row, f"Take {colour} chips", DrawChips(colour, _TAPPED_CHIPS))
        for colour, row in zip(CHIP_COLOURS, rows, strict=True)
    ]
    dice = [
        supply(colour, _slot(colour), f"Take a die: {colour}", AddDice(1, colour)) for colour in DIE_COLOURS
    ]
    return [dice_box, *dice, *chips]


def plaque(at: Context) -> Prop:
    last: LastThrow = at.table.rules
    who = "You" if at.is_you(last.seat) else at.table.name(last.seat)
    return Prop("plaque", PLAQUE, partial(_paint_plaque, who, last.faces), (who, last.faces))


def _slot(colour: str) -> Box:
    return Box(DICE_BOX.x + 9 + _SLOT * DIE_COLOURS.index(colour), DICE_BOX.y + 32, _SLOT, _SLOT + 4)


def _paint_dice_box(surface: pygame.Surface, rect: pygame.Rect, scale: float) -> None:
    pen = FeltPen(surface, rect, DICE_BOX, scale)
    pen.plate(DICE_BOX, _WELL, _EDGE)
    pen.text("Take a die", (DICE_BOX.centre[0], DICE_BOX.y + 18), 14, GOLD, anchor="centre", face="heading")
    for face, colour in enumerate(DIE_COLOURS, 1):
        pen.sprite(die_icon(face, 38, colour, scale), _slot(colour).centre)


def _paint_plaque(
    who: str, faces: tuple[int, ...], surface: pygame.Surface, rect: pygame.Rect, scale: float
) -> None:
    pen, (x, y) = FeltPen(surface, rect, PLAQUE, scale), PLAQUE.centre
    pen.plate(PLAQUE, _WELL, _EDGE)
    if not faces:
        pen.text("The total of a throw", (x, y - 10), 14, GOLD, anchor="centre", face="heading")
        pen.text("shows here when the dice stop", (x, y + 12), 13, PARCHMENT, anchor="centre", italic=True)
        return
    left, width = PLAQUE.x + 14, PLAQUE.width - 124
    pen.text(f"{who} threw", (left, PLAQUE.y + 18), 14, GOLD, width=width, face="heading")
    pen.text(str(sum(faces)), (PLAQUE.right - 56, y), 50, PARCHMENT, anchor="centre", bold=True)
    pitch, across = (30, 6) if len(faces) <= 6 else (25, 7) if len(faces) <= 14 else (18, 10)
    top = y + 12 - (len(faces) - 1) // across * pitch / 2
    for index, face in enumerate(sorted(faces, reverse=True)):
        row, column = divmod(index, across)
        pen.sprite(
            die_icon(face, pitch - 4, "ivory", scale), (left + (column + 0.5) * pitch, top + row * pitch)
        )
