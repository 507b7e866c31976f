"""What stays the same from frame to frame about some dice that are drawn together.

A frame's time goes on numpy's calls more than on its pixels. So all dice share each call, and whatever does
not depend on their poses is put into arrays once, here. Sums with one number a die are quicker without numpy.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.art.dice import resin
from game.art.dice.glyphs import GlyphSheet, glyph_sheet
from game.art.dice.model import DieModel
from game.art.palette import DieStyle
from game.art.pixels import Field

Points = NDArray[np.complex128]
"""On the screen, as x + yj."""

_CROWD = 6
"""Among so many tumbling dice, the eye follows none closely enough to see half a pixel."""


class DieLook(NamedTuple):
    """All that decides how a die is drawn, besides its pose."""

    model: DieModel
    style: DieStyle
    edge: int
    """The size in window pixels that its marks are prepared for."""
    fineness: int
    """It is drawn so many times too large, and reduced."""

    @property
    def far_side(self) -> "DieLook":
        return self._replace(model=self.model.far_side, style=resin.far_side(self.style))

    @property
    def table(self) -> resin.Table:
        """With an outline that fades over one pixel, roughly, so that few tables are needed."""
        cells = 1.1 * resin.OUTLINE / max(self.model.bevel * self.edge * self.fineness - 0.55, 1)
        return resin.body_table(self.style, round(1.4 ** round(math.log(cells, 1.4))))

    @property
    def sheet(self) -> GlyphSheet:
        return glyph_sheet(self.model.glyphs, self.edge * self.fineness, self.style.clear)


class Rows:
    """One of the models' arrays of vectors, for every layer. Layers of one model are turned together."""

    def __init__(self, models: list[DieModel], part: Callable[[DieModel], Field]) -> None:
        self._groups = [
            (part(kind), np.flatnonzero([model is kind for model in models]))
            for kind in dict.fromkeys(models)
        ]
        self.layers = np.concatenate([layers.repeat(len(rows)) for rows, layers in self._groups])
        """The layer that each row belongs to."""
        self.order: list[int] = list(dict.fromkeys(self.layers.tolist()))

    def turned(self, views: Field) -> Field:
        if len(self._groups) == 1:
            return _turned(self._groups[0][0], views)
        return np.concatenate([_turned(rows, views.take(layers, 0)) for rows, layers in self._groups])


def _turned(rows: Field, views: Field) -> Field:
    return (rows.reshape(-1, 3) @ views.mT).reshape(-1, *rows.shape[1:])


class Batch:
    """Each die is one layer. After them come the far sides of the clear ones, as seen from within."""

    def __init__(self, looks: tuple[DieLook, ...]) -> None:
        self.looks = looks
        self.crowded = len(looks) >= _CROWD
        most = max(len(look.model.core) for look in looks)
        self.cores = np.array([np.resize(look.model.core, (most, 3)).T for look in looks])
        """Corners are repeated, so that dice of all kinds go into one array."""
        self.bevels, self.rest_heights = np.array([(m.bevel, m.rest_height) for m, *_ in looks]).T.copy()
        self.tints = np.array([[resin.shadow_tint(look.style)] for look in looks], np.uint32)

        self.clear = [die for die, look in enumerate(looks) if look.style.clear]
        layers = self.layers = [*looks, *(looks[die].far_side for die in self.clear)]
        self.tables = [layer.table for layer in layers]
        models = [layer.model for layer in layers]
        self.edges, self.marks = (
            Rows(models, lambda model: model.edges),
            Rows(models, lambda model: model.marks),
        )

        palette = tuple(dict.fromkeys(layer.style for layer in layers))
        self.inks = _inks(palette)
        sheets = [layer.sheet for layer in layers]
        self.sheets = list({id(sheet): sheet for sheet in sheets}.values())
        numbers = {id(sheet): number for number, sheet in enumerate(self.sheets)}
        facts = [
            (numbers[id(sheet)], sheet.shape[1], palette.index(layer.style))
            for sheet, layer in zip(sheets, layers, strict=True)
        ]
        own = [kind.mark_facts for kind in dict.fromkeys(models) for _ in range(models.count(kind))]
        *drawn, alone = np.concatenate(own).T
        self.mark_facts = np.vstack([*drawn, np.array(facts)[self.marks.layers].T])
        """For each mark: its glyph, radius, whether it is a pip, its sheet, that sheet's side and its ink."""
        self.lone_marks = alone > 0
        self.only_pips = bool(self.mark_facts[2].all())


batch_of = lru_cache(maxsize=48)(Batch)


@lru_cache(maxsize=32)
def _inks(styles: tuple[DieStyle, ...]) -> resin.Table:
    return np.concatenate([resin.ink_table(style) for style in styles])


class Placement(NamedTuple):
    """Where a layer lies in its own image, in that image's pixels."""

    centre: complex
    edge: float
    width: int
    height: int
