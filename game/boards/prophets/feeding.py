"""The enlarged sheet whose tracks take Rewards at a break."""

from functools import partial

from engine.felt.pieces import Box
from engine.prophets.state import TRAITS, ProphetState, Score, Trait, prophet
from game.art import chips, ink, palette, props
from game.boards.card import HEADING_INK
from game.boards.painter import FeltPen, painted
from game.felt.scene import Prop
from game.prompts.context import Context
from game.prompts.prophets.break_time.feeding import SHEET, feed_one, row_box, seat_on_sheet, track_note

_PIP_RADIUS = 17


def sheet_props(at: Context) -> list[Prop]:
    seat = seat_on_sheet(at)
    if seat is None:
        return []
    character = prophet(at.table, seat)
    found = [painted("sheet", SHEET, partial(_paint_sheet, character), character.sheet)]
    for index, trait in enumerate(TRAITS):
        look = row_box(index), trait, character.score(trait), track_note(at, seat, trait)
        tap = partial(feed_one, at, seat, trait) if seat in at.awaited else None
        label = f"{trait.title()} track"
        found.append(
            painted(f"track:{trait}", look[0], partial(_paint_row, *look), look, label=label, on_tap=tap)
        )
    return found


def _paint_sheet(character: ProphetState, pen: FeltPen) -> None:
    sheet, middle = character.sheet, SHEET.centre[0]
    pen.sprite(props.card(SHEET.width, SHEET.height, pen.scale), (SHEET.x, SHEET.y))
    centred = partial(pen.text, anchor="centre", width=590)
    centred(sheet.name, (middle, SHEET.y + 26), 22, HEADING_INK, face="heading", bold=True)
    line = f"{sheet.career} and Prophet of {sheet.god}"
    centred(line, (middle, SHEET.y + 50), 14, palette.INK, italic=True)


def _paint_row(box: Box, trait: Trait, score: Score, note: str, pen: FeltPen) -> None:
    scale, y = pen.scale, box.centre[1]
    pen.plate(box, (90, 60, 20, 28), (124, 82, 36, 150))
    heading = f"{trait.title()} {score.current}/{score.maximum}"
    pen.text(heading, (box.x + 14, y - 10), 18, HEADING_INK, face="heading", bold=True)
    pen.text(note, (box.x + 14, y + 14), 13, palette.INK)
    step = min(42, 390 // score.maximum)
    for index in range(score.maximum):
        radius = min(_PIP_RADIUS, step // 2 - 1)
        empty = ink.disc(radius, scale, (60, 36, 10, 45), (*palette.INK, 170), 1.5)
        pip = chips.chip_icon("rewards", radius, scale) if index < score.current else empty
        pen.sprite(pip, (box.x + 222 + step * index, y))
