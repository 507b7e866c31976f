"""The plaque: the last throw with its total, a count of the faces in lifted cups, or the setup."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from engine.felt.pieces import Box, Die
from engine.sandbox.cups import cup_dice
from engine.sandbox.layout import PLAQUE
from engine.sandbox.setup import Setup
from engine.sandbox.state import Result
from game.art.chips import chip_icon
from game.art.dice import die_icon
from game.art.palette import GOLD, PARCHMENT
from game.boards.painter import FeltPen, painted
from game.boards.sandbox.supplies import EDGE, WELL
from game.felt.scene import Prop
from game.prompts.context import Context
from game.prompts.wording import capital, dice, whom

_LEFT = PLAQUE.x + 14
_MOST_TALLIED = 8
_GRIDS = (4, 50, 4), (5, 40, 5), (6, 33, 6), (14, 27, 7)
"""For up to so many dice in a result: how far apart they are shown, and how many to a row."""
_TIGHTEST = 19, 10


def plaque(at: Context) -> Prop:
    rules = at.table.rules
    if result := rules.result:
        heading = (
            f"{capital(whom(at, result.seat))} {f'rolled {result.notation}' if result.notation else 'threw'}"
        )
        heading += f" (throw {rules.throws})" if rules.setup.markers and rules.throws else ""
        return painted("plaque", PLAQUE, partial(_paint_result, heading, result), (heading, result))
    if lifted := [die for seat in rules.lifted for die in cup_dice(at.table, seat)]:
        return painted("plaque", PLAQUE, partial(_paint_tally, lifted), lifted)
    return painted("plaque", PLAQUE, partial(_paint_setup, rules.setup), rules.setup)


def _headed(pen: FeltPen, heading: str, width: int = PLAQUE.width - 28) -> None:
    pen.plate(PLAQUE, WELL, EDGE)
    pen.text(heading, (_LEFT, PLAQUE.y + 15), 14, GOLD, width=width, bold=True)


def _paint_result(heading: str, result: Result, pen: FeltPen) -> None:
    """Kept dice are framed, and those that a roll drops are faded and struck."""
    total, y = str(result.total).replace("-", "−"), PLAQUE.centre[1]
    _headed(pen, heading)
    pen.text(
        total, (PLAQUE.right - 50, y + 8), 48 if len(total) < 4 else 30, PARCHMENT, anchor="centre", bold=True
    )
    count = len(result.dice)
    pitch, across = next(((pitch, across) for most, pitch, across in _GRIDS if count <= most), _TIGHTEST)
    top = y + 13 - (count - 1) // across * pitch / 2
    shown = (
        result.dice if result.notation else sorted(result.dice, key=lambda die: (not die.kept, -die.value))
    )
    for index, die in enumerate(shown):
        row, column = divmod(index, across)
        x, y = round(_LEFT - 4 + (column + 0.5) * pitch), round(top + row * pitch)
        if die.kept:
            pen.plate(Box(x - pitch // 2, y - pitch // 2 - 1, pitch, pitch + 2), (*GOLD, 90), (*GOLD, 255), 4)
        icon = die_icon(die.face, pitch - 6, die.colour, pen.scale, die.kind)
        icon.draw(pen.surface, pen.at((x, y)), 0.4 if die.id in result.dropped else 1)
        if die.id in result.dropped:
            pen.plate(Box(x - pitch // 2 + 1, y - 1, pitch - 2, 2), (*PARCHMENT, 255), None, 1)


def _paint_tally(lifted: Sequence[Die], pen: FeltPen) -> None:
    _headed(pen, f"{capital(dice(len(lifted)))} lifted")
    counts = Counter(
        {(kind, face): 0 for kind in {die.kind for die in lifted} & {"d6"} for face in range(1, 7)}
    )
    counts.update((die.kind, die.face) for die in lifted)
    tallied = sorted(counts.most_common(_MOST_TALLIED))
    for index, ((kind, face), count) in enumerate(tallied):
        x = _LEFT + (index + 0.5) * (PLAQUE.width - 28) / len(tallied)
        pen.sprite(die_icon(face, 26, "ivory", pen.scale, kind), (x, PLAQUE.y + 44))
        pen.text(f"× {count}", (x, PLAQUE.y + 74), 18, PARCHMENT, anchor="centre", bold=True)


def _paint_setup(setup: Setup, pen: FeltPen) -> None:
    _headed(pen, setup.name)
    if not setup.places:
        blurb = setup.blurb or "The total of a throw shows here."
        words = pen.render(blurb, 14, PARCHMENT, PLAQUE.width - 28, italic=True, max_lines=3)
        pen.surface.blit(words, pen.at((_LEFT, PLAQUE.y + 30)))
        return
    for index, colour in enumerate(setup.colours):
        x = _LEFT + (index + 0.5) * (PLAQUE.width - 28) / len(setup.colours)
        pen.sprite(chip_icon(colour, 17, pen.scale), (x, PLAQUE.y + 46))
        pen.text(f"{setup.value(colour):,}", (x, PLAQUE.y + 77), 16, PARCHMENT, anchor="centre", bold=True)
