"""Writing on the score pad."""

from collections import Counter
from functools import partial

from engine.records import SeatId
from engine.sandbox import pad
from engine.sandbox.dice import open_dice
from engine.sandbox.notation import total_of
from engine.sandbox.pad import WriteScore
from game.prompts.context import Context
from game.prompts.nodes import Button, Column, Dialog, Grow, Node, Row, Rule, Sized, TextField
from game.prompts.sandbox.dice import faces
from game.prompts.sandbox.drafts import SandboxDrafts
from game.prompts.sandbox.typed import try_send, with_number
from game.prompts.wording import name

_FIELD = "score"
_MOST_DICE_SHOWN = 10


def score_button(at: Context, drafts: SandboxDrafts, seat: SeatId) -> Button:
    """A pad of numbered rounds needs no choice of row."""
    rows = range(len(pad.rows(at.table)))
    empty = next((row for row in rows if pad.points(at.table, row, seat) is None), rows[-1])
    named = at.table.rules.setup.pad
    press = partial(open_pad, at, drafts, seat) if named else partial(open_box, at, drafts, empty, seat)
    return Button("Score…", press, hotkey="e")


def open_pad(at: Context, drafts: SandboxDrafts, column: SeatId) -> None:
    at.open_dialog(partial(_pad_dialog, drafts, column))


def open_box(at: Context, drafts: SandboxDrafts, row: int, column: SeatId) -> None:
    at.texts.forget(_FIELD)
    at.open_dialog(partial(_box_dialog, drafts, row, column))


def _pad_dialog(drafts: SandboxDrafts, column: SeatId, at: Context) -> Dialog | None:
    table = at.table
    if column not in table.playing:
        return None
    columns = [
        Button(
            f"{name(at, each)}: {pad.total(table, each):,}",
            partial(open_pad, at, drafts, each),
            selected=each == column,
            key=f"column:{each}",
        )
        for each in table.playing
    ]
    boxes = [
        Button(
            label if (points := pad.points(table, row, column)) is None else f"{label}: {points:,}",
            partial(open_box, at, drafts, row, column),
            selected=points is not None,
            key=f"row:{row}",
        )
        for row, label in enumerate(pad.rows(table))
    ]
    body = Column([_dice_to_score(at), Row(columns), Rule(), Row([Grow(box, minimum=190) for box in boxes])])
    return at.dialog("Score pad", body, back="Close")


def _box_dialog(drafts: SandboxDrafts, row: int, column: SeatId, at: Context) -> Dialog | None:
    table, seat = at.table, drafts.seat(at)
    if at.why_not(seat, WriteScore(row, 0, column)):
        return None
    written = pad.points(table, row, column)

    def write(points: int) -> str | None:
        adding = at.texts.text(_FIELD).strip().startswith("+")
        return try_send(at, seat, WriteScore(row, points + (written or 0) * adding, column), close=True)

    offered = [
        Sized(at.closing_button(f"{n:,}", seat, WriteScore(row, n, column), key=f"points:{n}"), width=72)
        for n in _likely_points(at)
    ]
    hint = "Type the points" if written is None else f"It says {written:,}. Type new points, or +50 to add"
    field = TextField(_FIELD, hint, limit=12, on_submit=with_number(at, _FIELD, write), autofocus=True)
    return at.dialog(
        f"{pad.rows(table)[row]}: {name(at, column)}",
        Column([_dice_to_score(at), Row(offered, justify="centre"), field if at.typing else None]),
        Button("Whole pad…", partial(open_pad, at, drafts, column)),
        None if written is None else at.closing_button("Rub out", seat, WriteScore(row, None, column)),
        width=600,
    )


def _dice_to_score(at: Context) -> Node | None:
    lying = open_dice(at.table)
    return faces(lying, 44) if 0 < len(lying) <= _MOST_DICE_SHOWN else None


def _likely_points(at: Context) -> list[int]:
    """The setup's own scores. Named rows are often scored by the sum of the dice, or of those alike."""
    setup, lying = at.table.rules.setup, open_dice(at.table)
    alike = Counter(die.value for die in lying)
    sums = {total_of(lying), *(value * count for value, count in alike.items())}
    return sorted({0, *setup.points, *(sums if setup.pad or not setup.points else ())})
