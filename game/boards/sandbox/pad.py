"""The score pad as a sheet of paper on the felt. Tapping a box writes in it."""

from dataclasses import dataclass
from functools import partial

from engine.felt.pieces import Box
from engine.sandbox import pad
from engine.sandbox.layout import PAD_LABELS, pad_box
from game.art.palette import INK
from game.art.props import card
from game.boards.painter import FeltPen, painted
from game.felt.scene import Prop
from game.prompts.context import Context
from game.prompts.sandbox.drafts import SandboxDrafts
from game.prompts.sandbox.pad import open_box

_MARGIN = 10
_ROUND_LABELS = 72
_LEAST_LINE, _TALLEST_LINE = 20, 34
"""A pad with more rows than fit shows its last ones."""
_WORDS, _NUMBERS = 14.5, 19
_SMALLEST_NAME, _SMALLEST_NUMBER = 12, 7
_RULING = (124, 82, 36, 110)
_OWN_COLUMN = (196, 140, 40, 54)
_PEN = (24, 44, 110)


@dataclass(frozen=True)
class _Sheet:
    """Every line of the pad, from the players' names to their totals."""

    box: Box
    lines: tuple[tuple[str, ...], ...]
    own: int
    """The column of the seat that is acting, or 0."""
    labels: int
    """The width of the rows' names."""

    def cell(self, line: int, column: int) -> Box:
        inner = self.box.inset(_MARGIN)
        height = min(inner.height // len(self.lines), _TALLEST_LINE)
        width = (inner.width - self.labels) // max(len(self.lines[0]) - 1, 1)
        y = inner.bottom - height if line == len(self.lines) - 1 else inner.y + line * height
        return (
            Box(inner.x + self.labels + (column - 1) * width, y, width, height)
            if column
            else Box(inner.x, y, self.labels, height)
        )


def pad_props(at: Context, drafts: SandboxDrafts) -> list[Prop]:
    table, seats, labels = at.table, at.table.playing, pad.rows(at.table)
    shown = range(len(labels))[2 - (pad_box(table).height - 2 * _MARGIN) // _LEAST_LINE :]

    def written(row: int, seat: int) -> str:
        points = pad.points(table, row, seat)
        return "" if points is None else str(points)

    lines = (
        ("", *map(table.name, seats)),
        *((labels[row], *(written(row, seat) for seat in seats)) for row in shown),
        ("Total", *(str(pad.total(table, seat)) for seat in seats)),
    )
    own = seats.index(drafts.seat(at)) + 1 if at.seats else 0
    sheet = _Sheet(pad_box(table), lines, own, PAD_LABELS if table.rules.setup.pad else _ROUND_LABELS)
    boxes = [
        Prop(
            f"pad:{row}:{seat}",
            sheet.cell(line, column),
            label=f"{labels[row]}: {table.name(seat)}",
            on_tap=partial(open_box, at, drafts, row, seat),
        )
        for line, row in enumerate(shown, 1)
        for column, seat in enumerate(seats, 1)
        if seat in at.seats
    ]
    return [painted("pad", sheet.box, partial(_paint, sheet), sheet), *boxes]


def _paint(sheet: _Sheet, pen: FeltPen) -> None:
    box, inner, last = sheet.box, sheet.box.inset(_MARGIN), len(sheet.lines) - 1
    pen.sprite(card(box.width, box.height, pen.scale), (box.x, box.y))
    for column in range(1, len(sheet.lines[0])):
        head = sheet.cell(0, column)
        if column == sheet.own:
            pen.plate(Box(head.x, inner.y, head.width, inner.height), _OWN_COLUMN, None, 0)
        pen.plate(Box(head.x, inner.y, 1, inner.height), _RULING, None, 0)
    for line, cells in enumerate(sheet.lines):
        first, edge = sheet.cell(line, 0), line in (0, last)
        pen.plate(
            Box(inner.x, first.y if line == last else first.bottom, inner.width, 1 + edge), _RULING, None, 0
        )
        for column, text in enumerate(cells):
            cell = sheet.cell(line, column)
            if not column:
                size = min(cell.height * 0.62, _WORDS)
                pen.text(text, (cell.x + 4, cell.centre[1]), size, INK, width=cell.width - 4, bold=edge)
            elif text:
                text, size = _fitted(pen, text, cell, is_name=not line, bold=edge)
                pen.text(text, cell.centre, size, INK if edge else _PEN, anchor="centre", bold=edge)


def _fitted(pen: FeltPen, text: str, cell: Box, is_name: bool, bold: bool) -> tuple[str, float]:
    """A number shrinks until it is whole. A name shrinks a little, and then loses its end."""
    size, room = min(cell.height * 0.62, _WORDS if is_name else _NUMBERS), cell.width - 3
    while pen.width_of(text, size, bold=bold) > room and len(text) > 1:
        if size > (_SMALLEST_NAME if is_name else _SMALLEST_NUMBER):
            size -= 1
        elif is_name:
            text = text[:-1]
        else:
            break
    return text, size
