"""What drawing needs to know of a kind of die: its edges, and where its pips or numerals lie."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import permutations
from typing import NamedTuple

import numpy as np

from engine.felt.die_kinds import FACES, DieKind
from engine.throwing.quaternions import normalised
from engine.throwing.solids import Solid, solid_of
from game.art.pixels import Field

PIP, ACE = "pip", "ace"

_CUBE_BEVEL, _BEVEL, _SHARP_BEVEL = 0.14, 0.075, 0.04
_PILLOW = 0.15
"""Normals lean outwards by this much, so that light slides across a face and does not just switch on."""
_OUT = 0.23
_CORNERS = [(a, b) for a in (-_OUT, _OUT) for b in (-_OUT, _OUT)]
_PIPS = (
    [(0.0, 0.0)],
    [(-_OUT, -_OUT), (_OUT, _OUT)],
    [(-_OUT, _OUT), (0.0, 0.0), (_OUT, -_OUT)],
    _CORNERS,
    [*_CORNERS, (0.0, 0.0)],
    [(a, b) for a in (-0.215, 0.215) for b in (-0.245, 0.0, 0.245)],
)
_NUMERALS: dict[DieKind, tuple[float, float]] = {
    "d4": (0.19, 0.3),
    "d8": (0.27, 0.02),
    "d10": (0.24, -0.04),
    "d%": (0.235, -0.05),
    "d12": (0.26, 0.0),
    "d20": (0.205, 0.005),
    "dF": (0.33, 0.0),
}
"""The radius of the circle that a numeral fills, and how far up its face it stands."""


class _Mark(NamedTuple):
    glyph: str
    radius: float
    centre: Field
    normal: Field
    up: Field
    read_from: Field


@dataclass(frozen=True, eq=False)
class DieModel:
    """A die of size 1: a ball of radius `bevel` rolled over a sharp core."""

    bevel: float
    rest_height: float
    core: Field
    edges: Field
    """Eight vectors for each edge, once from each side: see `_edges`."""
    marks: Field
    """For each pip or numeral: centre, right and down by a radius, normal, and what is up when it counts."""
    mark_facts: Field
    """For each mark: its place in `glyphs`, its radius, whether it is a pip, and whether it stands alone."""
    glyphs: tuple[tuple[str, float], ...]
    """Each different mark, with its radius."""

    @cached_property
    def far_side(self) -> "DieModel":
        """Seen through a clear die its far edges are blurred, which also lets them be drawn coarsely."""
        edges = self.edges.copy()
        edges[:, :2] *= (self.rest_height - _BEVEL) / (self.rest_height - self.bevel)
        return replace(self, bevel=_BEVEL, edges=edges)


@cache
def model_of(kind: DieKind, sharp: bool = False, alone: bool = False) -> DieModel:
    """With `alone`, only the numeral that counts is shown, and large."""
    solid = solid_of(kind)
    bevel = _SHARP_BEVEL if sharp else _CUBE_BEVEL if solid is solid_of("d6") else _BEVEL
    # Sharp corners reach further, and must still fit the footprint.
    shrink = 0.96 if sharp else 1.0
    core = solid.corners * (shrink - bevel / solid.rest_height)
    marks = _pips(solid, sharp) if kind == "d6" else _numerals(solid, kind, alone)
    glyphs = tuple(dict.fromkeys((mark.glyph, mark.radius) for mark in marks))
    vectors = [
        (centre * shrink, np.cross(up, normal) * radius, -up * radius, normal, read_from)
        for _, radius, centre, normal, up, read_from in marks
    ]
    return DieModel(
        bevel,
        solid.rest_height * shrink,
        core,
        _edges(solid, core, _PILLOW / (2 if sharp else 1)),
        np.array(vectors),
        np.array(
            [(glyphs.index((mark.glyph, mark.radius)), mark.radius, kind == "d6", alone) for mark in marks]
        ),
        glyphs,
    )


def _edges(solid: Solid, core: Field, pillow: float) -> Field:
    """An edge's two ends; this face's normal at each; the other face's at each; and both faces' true ones."""

    def leaning(normal: Field, ends: Field) -> Field:
        return normalised(normal + pillow * (ends - np.outer(ends @ normal, normal)))

    faces = [(normal, set(solid.face_corners(normal))) for normal in solid.normals]
    rows = []
    for (near, corners), (far, others) in permutations(faces, 2):
        if len(shared := corners & others) == 2:
            ends = core[sorted(shared)]
            rows += [*ends, *leaning(near, ends), *leaning(far, ends), near, far]
    return np.reshape(rows, (-1, 8, 3))


def _pips(solid: Solid, sharp: bool) -> list[_Mark]:
    """A casino die's spots are all of one size, and spread over its wider faces."""
    spread, radius = (1.17, 0.108) if sharp else (1.0, 0.094)
    return [
        _Mark(*((PIP, radius) if sharp or len(spots) > 1 else (ACE, 0.135)), centre, normal, up, normal)
        for (right, up, normal), spots in zip(solid.frames, _PIPS, strict=True)
        for across, along in spots
        for centre in [normal / 2 + (right * across + up * along) * spread]
    ]


def _numerals(solid: Solid, kind: DieKind, alone: bool) -> list[_Mark]:
    radius, rise = _NUMERALS[kind] if not alone else (0.36, 0.06) if kind == "d4" else (0.46, 0.0)
    labels = [face.label for face in FACES[kind]]
    if kind == "d4":
        # Each face has a number at every corner, and the one at the top counts.
        places = [
            (label, normal, normalised(corner - normal * (corner @ normal)), corner)
            for label, corner in zip(labels, solid.ups, strict=True)
            for normal in solid.normals
            if corner @ normal > 0
        ]
    else:
        places = [
            (label, normal, up, normal) for label, (_, up, normal) in zip(labels, solid.frames, strict=True)
        ]
    return [
        _Mark(
            label + "_" * (label in ("6", "9")),
            radius,
            normal * solid.rest_height + up * rise,
            normal,
            up,
            top,
        )
        for label, normal, up, top in places
        if label != "0"
    ]
