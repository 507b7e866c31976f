"""What stays the same from frame to frame about some dice that are drawn together.

A frame's time goes on numpy's calls more than on its pixels. So all dice share each call, and whatever does
not depend on their poses is put into arrays once, here.
"""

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
        self.numbers = np.concatenate(
            [np.tile(range(len(rows)), len(layers)) for rows, layers in self._groups]
        )
        """Each row's place in its model."""

    def turned(self, views: Field) -> Field:
        parts = [
            (rows.reshape(-1, 3) @ views.take(layers, 0).mT).reshape(-1, *rows.shape[1:])
            for rows, layers in self._groups
        ]
        return np.concatenate(parts) if len(parts) > 1 else parts[0]


class Batch:
    """Each die is one layer. After them come the far sides of the clear ones, as seen from within."""

    def __init__(self, looks: tuple[DieLook, ...]) -> None:
        self.looks = looks
        self.cores = np.array([look.model.core.T for look in looks])
        self.bevels, self.rest_heights = np.array([(m.bevel, m.rest_height) for m, *_ in looks]).T.copy()
        self.tints = np.array([[resin.shadow_tint(look.style)] for look in looks], np.uint32)

        self.clear = [die for die, look in enumerate(looks) if look.style.clear]
        layers = [*looks, *(looks[die].far_side for die in self.clear)]
        self.dice = np.array([*range(len(looks)), *self.clear])
        """The die that each layer shows."""
        self.styles = [layer.style for layer in layers]
        self.fineness = np.array([layer.fineness for layer in layers])
        self.layer_bevels = np.array([layer.model.bevel for layer in layers])
        models = [layer.model for layer in layers]
        self.edges, self.marks = (
            Rows(models, lambda model: model.edges),
            Rows(models, lambda model: model.marks),
        )

        palette = list(dict.fromkeys(self.styles))
        self.inks = np.concatenate([resin.ink_table(style) for style in palette])
        self.sheets = list({id(layer.sheet): layer.sheet for layer in layers}.values())
        numbers = {id(sheet): number for number, sheet in enumerate(self.sheets)}
        facts = [(numbers[id(each.sheet)], each.sheet.shape[1], palette.index(each.style)) for each in layers]
        own = [models[layer].mark_facts for layer in self.marks.layers[self.marks.numbers == 0].tolist()]
        self.mark_facts = np.vstack([np.concatenate(own).T, np.array(facts)[self.marks.layers].T])
        """For each mark: its model's facts, then its sheet, that sheet's side, and its ink."""


batch_of = lru_cache(maxsize=12)(Batch)


class Placement(NamedTuple):
    """Where the layers of a batch lie in their own images."""

    views: Field
    """Body to view."""
    centres: Points
    edges: Field
    """Sizes, in pixels."""
