"""Chips as they are seen: stacked, tilted in the air or on edge, and the rake that draws them in."""

import math
import random
from functools import lru_cache

import pygame

from engine.felt.pieces import CHIP_THICKNESS, TALLEST_STACK
from engine.throwing.measures import COS_TILT, SIN_TILT
from game.art.cache import cached
from game.art.camera import SHADOW_SLANT
from game.art.clay import TURNS, chip
from game.art.palette import GOLD, SHADOW, chip_style
from game.art.pixels import (
    blank,
    centred_grid,
    grid,
    image,
    inside,
    layered,
    length,
    mix,
    ramp,
    segment_distance,
    shaded,
)
from game.art.sprite import Blit, Piece, Sprite
from game.colours import Rgb

MOST_FANNED = 4
"""So few chips lie fanned out sideways, each in plain view."""
_FAN_STEP, _FAN_WIDTH = 12, 18
_GROUP = 5
"""A stack steps aside after every so many chips, so that it is counted in fives."""
_ARRANGEMENTS = 12
"""Seeds share this many ways to stack chips, which the eye does not notice and the cache does."""
_SHADOW_REACH = 1.0
"""The height that casts a shadow, for each pixel that a chip is drawn above the felt."""
_TILT_STEP, _HEADING_STEP = 10, 45
_ON_EDGE = 50
WIDEST_WOBBLE = 40
_WALNUT = (104, 56, 30)


def stack(kinds: tuple[str, ...], scale: float, seed: int = 0, lift: float = 0.0) -> Piece:
    """A stack anchored at the centre of its footprint, and drawn `lift` felt pixels above it."""
    shown = kinds[-TALLEST_STACK:]
    body = _column(shown, scale, seed % _ARRANGEMENTS)
    raised = Sprite(body.image, body.left, body.top - round(lift * scale))
    return Piece(_shadow(len(shown), chip_style(shown[0]).radius, scale, _shadow_lift(lift)), raised)


def tilted(kind: str, scale: float, tilt: float, heading: float, lift: float = 0.0) -> Piece:
    """One chip whose face leans `tilt` degrees towards `heading`, `lift` above the felt."""
    tilt = round(tilt / _TILT_STEP) * _TILT_STEP
    body = _tilted(kind, scale, tilt, round(heading / _HEADING_STEP) * _HEADING_STEP % 360)
    radius = chip_style(kind).radius
    rise = lift + CHIP_THICKNESS + abs(math.sin(math.radians(tilt))) * radius * SIN_TILT
    # On edge it hides little cloth, and its shadow is faint.
    return Piece(
        _shadow(1, radius, scale, _shadow_lift(lift), tilt > _ON_EDGE),
        Sprite(body.image, body.left, body.top - round(rise * scale)),
    )


@lru_cache(maxsize=16)
def prepare(kind: str, scale: float) -> None:
    """Make the pictures of a chip that falls and wobbles, which spares the frames of the first spill."""
    for tilt in range(_TILT_STEP, WIDEST_WOBBLE + 1, _TILT_STEP):
        for heading in range(0, 360, _HEADING_STEP):
            _tilted(kind, scale, tilt, heading)
    for lift in range(round(TALLEST_STACK * CHIP_THICKNESS)):
        tilted(kind, scale, _TILT_STEP, 0, lift)
        stack((kind,), scale, lift, lift)


def marked(piece: Piece, kind: str, colour: Rgb, scale: float) -> Piece:
    """A stack with a ring of its owner's colour on the cloth about its foot."""
    ring = _owners_ring(colour, chip_style(kind).radius, scale)
    return piece._replace(shadow=_joined([piece.shadow.placed((0, 0)), ring.placed((0, 0))]))


@lru_cache(maxsize=256)
def leans(count: int, seed: int) -> tuple[float, ...]:
    """How far to the side each chip of a stack lies, from the bottom up."""
    if count <= MOST_FANNED:
        step = min(_FAN_WIDTH / max(count - 1, 1), _FAN_STEP)
        return tuple((level - (count - 1) / 2) * step for level in range(count))
    chance = random.Random(seed % _ARRANGEMENTS)
    return tuple((level // _GROUP % 2 - 0.3) * 5 + chance.uniform(-1.2, 1.2) for level in range(count))


def chip_icon(kind: str, radius: float, scale: float) -> Sprite:
    """One chip from straight above, anchored at its centre."""
    return chip(chip_style(kind), TURNS // 2, max(radius * scale, 1), 0, 1)


@cached
def cutting_line(radius: int, scale: float) -> Sprite:
    """A bright line along the near edge of a chip, anchored at the centre of its underside."""
    x, y = centred_grid((radius + 5) * scale)
    away, near = (
        abs(length(x, y / COS_TILT) - (radius + 1) * scale),
        ramp(-3 * scale, 2 * scale, y + 0 * x),
    )
    return Sprite.centred(
        layered(
            image(SHADOW, inside(away - 2 * scale) * near),
            image((255, 232, 150), inside(away - 1.1 * scale) * near),
        )
    )


@cached
def rake(half_width: int, heading: int, scale: float) -> Piece:
    """A croupier's rake, anchored at the middle of its blade. Its handle points `heading` degrees."""
    along = pygame.Vector2(1, 0).rotate(heading)
    across, grip = along.rotate(90) * half_width, along * 150 - (0, 34)
    ends = [across, -across, grip, across - (0, 12), -across - (0, 12)]
    left, top = (math.floor((min(axis) - 16) * scale) for axis in zip(*ends, strict=True))
    right, bottom = (math.ceil((max(axis) + 28) * scale) for axis in zip(*ends, strict=True))
    x, y = grid(left, top, right - left, bottom - top, 1 / scale)
    foot, crown = (segment_distance(x, y + rise, tuple(across), tuple(-across)) for rise in (0, 9))
    side = segment_distance(x, y + 4.5, tuple(across), tuple(-across))
    shaft = segment_distance(x, y, (0, -10), tuple(grip))
    fading = ramp(150, 70, length(x, y))
    blade = image(
        shaded(_WALNUT, 0.55 + 0.6 * ramp(4.5, 3, crown)),
        inside((side.clip(None, foot).clip(None, crown) - 4) * scale),
    )
    brass = image(GOLD, inside((crown - 1) * scale) * 0.9)
    wood = mix(shaded(_WALNUT, 1.5 - 0.3 * shaft), GOLD, ramp(30, 28, length(x, y + 10)))
    handle = image(wood, inside((shaft - 2.6) * scale) * fading)
    cast = segment_distance(x - 3, y - 4, (0, 0), tuple(along * 150 + (10, 8))).clip(None, foot - 3)
    shadow = image(SHADOW, ramp(8, 0, cast) * 0.4 * fading)
    return Piece(Sprite(shadow, left, top), Sprite(layered(blade, brass, handle), left, top))


def _shadow_lift(lift: float) -> int:
    step = 2 if lift < 12 else 8
    return step * round(max(lift, 0) / step)


@cached
def _column(kinds: tuple[str, ...], scale: float, seed: int) -> Sprite:
    # Chips are drawn from the bottom up, so adding one leaves those beneath it as they were.
    chance = random.Random(seed)
    blits, turn = [], chance.randrange(TURNS)
    for level, (kind, lean) in enumerate(zip(kinds, leans(len(kinds), seed), strict=True), 1):
        style = chip_style(kind)
        one = chip(style, turn, style.radius * scale, CHIP_THICKNESS * scale, COS_TILT)
        if level == 1 or len(kinds) <= MOST_FANNED:
            beneath = lean * scale, (1 - level) * CHIP_THICKNESS * scale
            blits.append(_contact(style.radius, scale).placed(beneath))
        blits.append(one.placed((lean * scale, -level * CHIP_THICKNESS * scale)))
        turn = (turn + chance.randrange(1, TURNS)) % TURNS
    return _joined(blits)


@cached
def _owners_ring(colour: Rgb, radius: int, scale: float) -> Sprite:
    x, y = centred_grid((radius + 8) * scale)
    out = length(x, y / COS_TILT) - (radius + 4.5) * scale
    return Sprite.centred(image(colour, 0.9 * inside(abs(out) - 1.1 * scale)))


@cached
def _contact(radius: int, scale: float) -> Sprite:
    """The shade that a chip casts on whatever it lies on."""
    x, y = centred_grid((radius + 3) * scale)
    return Sprite.centred(
        image(SHADOW, 0.55 * ramp(radius + 2.5, radius - 1, length(x, y / COS_TILT) / scale))
    )


@cached
def _tilted(kind: str, scale: float, tilt: float, heading: int) -> Sprite:
    normal = (
        pygame.Vector3(0, 0, 1).rotate_y(tilt).rotate_z(heading).rotate_x(math.degrees(math.asin(SIN_TILT)))
    )
    normal *= math.copysign(1, normal.z)
    # The face is an ellipse, flattened along the way that its normal points on screen.
    away = pygame.Vector2(-normal.x, -normal.y)
    degrees, face = away.angle_to((0, 1)), chip_icon(kind, chip_style(kind).radius, scale).image
    # Turning and squashing roughen a small picture, so they are done at twice its size.
    fineness = 2 if scale < 2 else 1
    face = pygame.transform.smoothscale_by(face, fineness)
    size, upright = face.get_rect(), pygame.transform.rotate(face, -degrees)
    upright = upright.subsurface(size.move_to(center=upright.get_rect().center).clip(upright.get_rect()))
    flat = pygame.transform.scale_by(upright, (1, max(normal.z, 0.1)))
    face = pygame.transform.rotate(flat, degrees)
    face = face.subsurface(size.move_to(center=face.get_rect().center).clip(face.get_rect()))
    face = pygame.transform.smoothscale_by(face, 1 / fineness)
    edge = face.copy()
    edge.fill((135, 135, 135), special_flags=pygame.BLEND_RGB_MULT)
    depth = (away * CHIP_THICKNESS / SIN_TILT).clamp_magnitude(CHIP_THICKNESS) * scale if away else away
    steps = max(math.ceil(depth.length()), 1)
    blits = [
        Sprite.centred(edge).placed((depth.x * n / steps, depth.y * n / steps)) for n in range(steps, 0, -1)
    ]
    return _joined([*blits, Sprite.centred(face).placed((0, 0))])


def _joined(blits: list[Blit]) -> Sprite:
    first, *others = (pygame.Rect(corner, picture.get_size()) for picture, corner in blits)
    bounds = first.unionall(others)
    joined = blank(*bounds.size)
    joined.fblits([(picture, (x - bounds.x, y - bounds.y)) for picture, (x, y) in blits])
    return Sprite(joined, bounds.x, bounds.y)


@cached
def _shadow(count: int, radius: int, scale: float, lift: int, faint: bool = False) -> Sprite:
    if scale > 1 and lift:
        # It is soft, and each height has its own, so a small one is enlarged.
        small, left, top = _shadow(count, radius, 1, lift, faint)
        return Sprite(pygame.transform.smoothscale_by(small, scale), round(left * scale), round(top * scale))
    low, high = lift * _SHADOW_REACH, (lift + count * CHIP_THICKNESS) * _SHADOW_REACH
    run, fall = SHADOW_SLANT[0], SHADOW_SLANT[1] / COS_TILT
    margin = math.ceil((radius + 6 + 0.15 * high) * scale)
    width, height = (2 * margin + math.ceil(slant * high * scale) for slant in SHADOW_SLANT)
    x, y = grid(-margin, -margin, width, height, 1 / scale)
    y = y / COS_TILT
    level = ((x * run + y * fall) / (run * run + fall * fall)).clip(low, high)
    outside = length(x - level * run, y - level * fall) - radius
    cast = ramp(1, -1, outside / (2 + 0.14 * level)) * 0.6 / (1 + level / 90)
    contact = ramp(5, -2, length(x, y) - radius) * 0.7 * math.exp(-lift / 3)
    picture = image(SHADOW, cast * 0.45 if faint else 1 - (1 - cast) * (1 - contact))
    shown = picture.get_bounding_rect(2)
    return Sprite(picture.subsurface(shown).copy(), shown.x - margin, shown.y - margin)
