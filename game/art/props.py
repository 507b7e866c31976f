"""Cards, vote markers, pegs and the window's icon."""

from pygame import Surface

from game.art.cache import cached
from game.art.ink import box_field, disc, drop_shadow
from game.art.palette import GOLD, PARCHMENT, SHADOW
from game.art.pen import Mark, arc, inked
from game.art.pixels import (
    Field,
    blank,
    box_distance,
    centred_grid,
    image,
    inside,
    layered,
    length,
    mix,
    noise,
    ramp,
    segment_distance,
    shaded,
)
from game.art.sigils import sigil
from game.art.sprite import Sprite
from game.colours import Mood, Rgb

_CARD_MARGIN = 8
_TICK = (Mark((-0.72 + 0.05j, -0.22 + 0.55j, 0.72 - 0.5j), 0.32),)
_CROSS = (Mark((-0.56 - 0.56j, 0.56 + 0.56j), 0.32), Mark((0.56 - 0.56j, -0.56 + 0.56j), 0.32))
_DASHES = tuple(Mark(arc(0, 0.92, turn + 9, turn + 36), 0.11, 0.8) for turn in range(0, 360, 45))


@cached
def card(width: float, height: float, scale: float, mood: Mood = "occult") -> Sprite:
    """A blank card with its shadow, anchored at its top left."""
    distance, margin = box_field(width, height, scale, 3, _CARD_MARGIN)
    paper = _index_card(distance, scale, margin) if mood == "corporate" else _parchment(distance, scale)
    shadow = drop_shadow(width, height, scale, 3, _CARD_MARGIN, depth=2.5)
    return Sprite(layered(shadow, paper), -margin, -margin)


def _parchment(distance: Field, scale: float) -> Surface:
    rows, columns = distance.shape
    stains = noise(1, columns, rows, 34 * scale, 26 * scale) + 0.5 * noise(
        2, columns, rows, 9 * scale, 8 * scale
    )
    fibres = noise(3, columns, rows, 2.6 * scale, 1.1 * scale)
    worn = distance + scale * (0.4 + 0.3 * noise(4, columns, rows, 5 * scale, 5 * scale))
    age = 0.5 * ramp(-13 * scale, 3 * scale, worn + 2 * scale * stains) ** 2 + 0.045 * (stains + 1)
    paper = shaded(mix(PARCHMENT, (168, 122, 64), age), 1 + 0.011 * fibres)
    rule = 0.4 * inside(abs(distance + 3.5 * scale) - 0.35 * scale)
    return image(mix(paper, (124, 82, 36), rule), inside(worn))


def _index_card(distance: Field, scale: float, margin: int) -> Surface:
    rows, columns = distance.shape
    light = 1 + 0.006 * noise(3, columns, rows, scale, scale) - 0.12 * ramp(-2 * scale, 0, distance)
    paper = shaded((226, 233, 240), light)
    paper[: margin + round(3 * scale)] = (70, 124, 168)
    return image(paper, inside(distance))


@cached
def vote_marker(vote: bool | None, scale: float, radius: float = 14) -> Sprite:
    """A pale round tick, a dark square cross or an empty ring, so that colour is never needed."""
    size = radius * scale
    if vote is None:
        return Sprite.centred(inked(_DASHES, size, PARCHMENT))
    x, y = centred_grid(size * 1.45)
    half, rounding = (size, size) if vote else (size * 0.9, size * 0.2)
    distance, fallen = (
        box_distance(x + half - shift, y + half - shift, 2 * half, 2 * half, rounding)
        for shift in (0, size * 0.14)
    )
    enamel, sign, colour = (
        ((196, 232, 190), _TICK, (14, 78, 40)) if vote else ((140, 22, 32), _CROSS, PARCHMENT)
    )
    face = mix(enamel, GOLD, inside(-distance - size * 0.13))
    light = 0.95 - (x + y) / size * (0.07 + 0.18 * ramp(-size * 0.2, 0, distance))
    shadow = image(SHADOW, 0.65 * ramp(size * 0.25, -size * 0.2, fallen))
    marker = layered(shadow, image(shaded(face, light), inside(distance)))
    Sprite.centred(inked(sign, size * 0.62, colour)).draw(marker, marker.get_rect().center)
    return Sprite.centred(marker)


@cached
def peg(colour: Rgb, scale: float, radius: float = 4) -> Sprite:
    """A cribbage peg, anchored at the hole that it stands in."""
    size = radius * scale
    x, y = centred_grid(size * 3)
    fallen = segment_distance(x, y, (0, 0), (size * 1.2, size * 0.7))
    shadow = image(SHADOW, 0.6 * ramp(size * 1.2, size * 0.2, fallen))
    stem_edge = segment_distance(x, y, (0, 0), (0, -size)) - size * 0.55
    stem = image(shaded(colour, 0.55 - 0.35 * x / size), inside(stem_edge))
    y = y + size * 1.3
    from_lamp = length(x + size * 0.35, y + size * 0.4) / size
    head = shaded(colour, 1.1 - 0.42 * from_lamp) + shaded((130, 130, 130), ramp(0.45, 0, from_lamp))
    return Sprite.centred(layered(shadow, stem, image(head, inside(length(x, y) - size))))


def window_icon(size: int = 64) -> Surface:
    """A gold eye in a ring of green cloth."""
    icon, centre, scale = blank(size, size), (size / 2, size / 2), size / 64
    disc(31, scale, (12, 66, 46, 255), (*GOLD, 255), 3).draw(icon, centre)
    disc(25.5, scale, None, (*GOLD, 110), 1).draw(icon, centre)
    sigil("eye", 22, scale).draw(icon, centre)
    return icon
