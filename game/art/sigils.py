"""The signs of chips, seats and Gods, and the made-up script of the Stakes ring."""

import random

from game.art.cache import cached
from game.art.palette import GOLD
from game.art.pen import Drawing, Mark, arc, curve, heading, inked, mirrored, moved, polygon, star
from game.art.sprite import Sprite
from game.colours import RUNES, SEAT_COLOURS, Rgb

_LINE = 0.15
_LID = curve(-0.92 + 0j, -0.4 - 0.64j, 0.4 - 0.64j, 0.92 + 0j)
_RAY = (Mark((-0.15 - 0.58j, -1j, 0.15 - 0.58j)),)
_WAVE = curve(-0.75 + 0j, -0.2 - 0.6j, 0.2 + 0.6j, 0.75 + 0j)

SIGILS: dict[str, Drawing] = {
    "eye": (
        Mark(_LID + tuple(-point for point in _LID), 0.13),
        Mark(arc(0, 0.34)),
        Mark(mirrored(curve(-0.26j, 0.11 - 0.1j, 0.11 + 0.1j, 0.26j)), strength=0),
        *(Mark((heading(turn) * 0.72, heading(turn) * 0.93), 0.11) for turn in (-36, 0, 36, 144, 180, 216)),
    ),
    "sun": (
        Mark(arc(0, 0.4), 0.13),
        Mark(arc(0, 0.16)),
        *(ray for turn in range(0, 360, 45) for ray in moved(_RAY, 0, heading(turn))),
    ),
    "flame": (
        Mark(
            curve(0.08 - 1j, 0.1 - 0.45j, 0.66 - 0.25j, 0.64 + 0.3j)
            + arc(0.3j, 0.64, 90, 270)
            + curve(-0.64 + 0.3j, -0.64 + 0j, -0.5 - 0.2j, -0.46 - 0.42j)
            + curve(-0.28 - 0.16j, -0.36 - 0.5j, -0.2 - 0.8j, 0.08 - 1j)
        ),
        Mark(mirrored(curve(0j, 0.1 + 0.25j, 0.56 + 0.7j, 0.76j)), strength=0),
    ),
    "lattice": (
        Mark(polygon(6, 0.88), _LINE),
        *(Mark((0j, heading(turn) * 0.88), _LINE) for turn in (60, 180, 300)),
    ),
    "star": (Mark(star(5, 1, 0.42)),),
    "moon": (
        Mark(arc(0, 0.86)),
        Mark(arc(-0.34 - 0.2j, 0.7), strength=0),
        *(Mark(arc(heading(turn) * 0.78, 0.07)) for turn in (276, 300, 324)),
    ),
    "heart": (
        Mark(
            mirrored(
                curve(-0.38j, 0.2 - 0.95j, 0.86 - 0.75j, 0.82 - 0.18j)
                + curve(0.82 - 0.18j, 0.78 + 0.25j, 0.25 + 0.5j, 0.9j)
            )
        ),
    ),
    "waves": tuple(Mark(tuple(point + row * 0.46j for point in _WAVE), 0.18) for row in (-1, 0, 1)),
    "leaf": moved(
        (
            Mark(mirrored(curve(-1j, 0.5 - 0.5j, 0.9 + 0.4j, 0.66j))),
            Mark((-0.45j, 0.6j), 0.09, 0),
            *(Mark(mirrored((0.28 + (y - 0.26) * 1j, y * 1j)), 0.08, 0) for y in (0, 0.36)),
            Mark((0.64j, 0.95j), 0.13),
        ),
        0,
        heading(120),
    ),
    "key": (
        Mark(arc(-0.54j, 0.34), 0.17),
        Mark((-0.2j, 0.9j), 0.17),
        Mark((0.8j, 0.38 + 0.8j), 0.17),
        Mark((0.46j, 0.3 + 0.46j), 0.17),
        Mark((-0.2 + 0.04j, 0.2 + 0.04j), 0.12),
    ),
    "crown": (
        Mark(mirrored((-0.7j, 0.3 + 0j, 0.78 - 0.42j, 0.6 + 0.38j))),
        Mark((-0.54 + 0.6j, 0.54 + 0.6j), 0.17),
        *(Mark(arc(tip, 0.13)) for tip in (-0.76j, 0.76 - 0.46j, -0.76 - 0.46j)),
    ),
    "hourglass": (
        Mark((-0.5 - 0.74j, 0.5 - 0.74j, -0.5 + 0.74j, 0.5 + 0.74j, -0.5 - 0.74j), _LINE),
        Mark((0.32j, 0.48 + 0.74j, -0.48 + 0.74j)),
    ),
    "trident": (
        Mark((-0.6j, 0.92j), _LINE),
        Mark((0.54 - 0.5j, *arc(-0.26j, 0.54, 90, 270), -0.54 - 0.5j), _LINE),
        Mark((-0.28 + 0.6j, 0.28 + 0.6j), _LINE),
        *(Mark((tip, tip + 0.2 + 0.4j, tip - 0.2 + 0.4j)) for tip in (-1j, 0.54 - 0.8j, -0.54 - 0.8j)),
    ),
    "bolt": (Mark((0.34 - 0.95j, -0.58 + 0.16j, -0.08 + 0.16j, -0.34 + 0.95j, 0.58 - 0.2j, 0.08 - 0.2j)),),
    "spiral": (Mark(tuple(heading(turn) * (0.06 + turn / 960) for turn in range(0, 820, 10)), 0.16),),
    "chalice": (
        Mark(
            mirrored(
                curve(0.64 - 0.72j, 0.66 - 0.1j, 0.4 + 0.1j, 0.1 + 0.18j)
                + curve(0.1 + 0.4j, 0.1 + 0.66j, 0.3 + 0.7j, 0.5 + 0.84j)
            )
        ),
        Mark((-0.42 - 0.48j, 0.42 - 0.48j), 0.09, 0),
    ),
    "compass": (Mark(arc(0, 0.6), 0.1), Mark(star(4, 1, 0.28)), Mark(arc(0, 0.12), strength=0)),
    "brush": moved(
        (
            Mark(mirrored((-1j, 0.08 - 0.9j, 0.17 + 0.02j))),
            Mark((-0.13 + 0.16j, 0.13 + 0.16j), 0.1),
            Mark(mirrored(curve(0.14 + 0.28j, 0.44 + 0.55j, 0.1 + 0.75j, 1j))),
        ),
        0,
        heading(125),
    ),
    "bird": (
        Mark(
            mirrored(
                curve(-0.5j, 0.14 - 0.45j, 0.12 - 0.25j, 0.16 - 0.16j)
                + curve(0.3 - 0.2j, 0.5 - 0.6j, 0.7 - 0.6j, 0.9 - 0.5j)
                + curve(0.8 - 0.2j, 0.6 + 0.1j, 0.4 + 0.15j, 0.13 + 0.25j)
                + (0.36 + 0.88j, 0.6j)
            )
        ),
    ),
    "scales": (
        Mark((-0.8j, 0.76j), 0.13),
        Mark((-0.6 - 0.5j, 0.6 - 0.5j), 0.13),
        Mark((-0.36 + 0.78j, 0.36 + 0.78j), _LINE),
        *(Mark((x - 0.3 + 0.1j, x - 0.5j, x + 0.3 + 0.1j), 0.07) for x in (-0.6, 0.6)),
        *(Mark(arc(x + 0.08j, 0.34, 90, 270)) for x in (-0.6, 0.6)),
    ),
    "book": (
        Mark(
            mirrored(
                curve(-0.4j, 0.2 - 0.62j, 0.5 - 0.62j, 0.82 - 0.54j)
                + curve(0.82 + 0.5j, 0.5 + 0.42j, 0.2 + 0.42j, 0.64j)
            )
        ),
        Mark((-0.5j, 0.66j), 0.1, 0),
        *(Mark((x * 0.24 + y * 1j, x * 0.62 + y * 1j), 0.08, 0) for x in (-1, 1) for y in (-0.24, 0.04)),
    ),
    "bell": (
        Mark(mirrored(curve(-0.74j, 0.66 - 0.74j, 0.3 + 0.2j, 0.78 + 0.52j))),
        Mark(arc(0.72j, 0.16)),
        Mark(arc(-0.82j, 0.13)),
    ),
    "bottle": (
        Mark(
            mirrored(
                (0.13 - 0.98j, *curve(0.13 - 0.45j, 0.15 - 0.3j, 0.42 - 0.3j, 0.42 + 0.02j), 0.42 + 0.88j)
            )
        ),
        Mark((-0.24 + 0.16j, 0.24 + 0.16j, 0.24 + 0.58j, -0.24 + 0.58j), strength=0),
    ),
    "shield": (
        Mark(mirrored((-0.86j, *curve(0.72 - 0.62j, 0.76 + 0.2j, 0.5 + 0.66j, 0.96j)))),
        Mark((-0.46 + 0.2j, -0.24j, 0.46 + 0.2j), 0.17, 0),
    ),
    "gear": (
        Mark(arc(0, 0.68)),
        *(Mark((heading(turn) * 0.6, heading(turn) * 0.82), 0.27) for turn in range(0, 360, 45)),
        Mark(arc(0, 0.28), strength=0),
    ),
    "lips": (
        Mark(
            mirrored(
                curve(-0.32j, 0.3 - 0.72j, 0.6 - 0.2j, 0.98 + 0j)
                + curve(0.98 + 0j, 0.6 + 0.4j, 0.4 + 0.56j, 0.56j)
            )
        ),
        Mark(mirrored(curve(0.9 + 0j, 0.5 + 0.06j, 0.3 - 0.08j, 0.04j)), 0.1, 0),
    ),
}
SEAT_SIGILS = ("moon", "chalice", "key", "trident", "crown", "spiral", "hourglass", "bolt")


@cached
def sigil(name: str, radius: float, scale: float, colour: Rgb = GOLD) -> Sprite:
    return Sprite.centred(inked(SIGILS[name], radius * scale, colour))


def seat_sigil(index: int, radius: float, scale: float, name: str = "") -> Sprite:
    """In the seat's colour: its own sign, or the one named."""
    seat = index % len(SEAT_SIGILS)
    return sigil(name or SEAT_SIGILS[seat], radius, scale, SEAT_COLOURS[seat])


def rune(number: int) -> Drawing:
    """A letter of no real alphabet: a few strokes through a lattice, ending in small rings."""
    chance = random.Random(number)
    columns = (-0.5, 0.0, 0.5)
    top, foot = complex(chance.choice(columns), -0.72), complex(chance.choice(columns), 0.72)
    turns = chance.sample([complex(x, y) for x in (-0.5, 0.5) for y in (-0.25, 0.25)], chance.choice((1, 2)))
    marks = [Mark((top, *turns, foot), 0.16)]
    if len(turns) == 1:
        marks.append(Mark((turns[0], -turns[0].conjugate()), 0.16))
    for end in (top, foot):
        marks += [Mark(arc(end, 0.27)), Mark(arc(end, 0.1), strength=0)]
    return tuple(marks)


SIGILS |= {f"rune-{number}": rune(number) for number in range(RUNES)}
