"""The designs of the Stakes ring and the Kitty's, in a unit circle. Their middles are faint, for text."""

from functools import cache

from game.art.pen import Drawing, Mark, arc, heading, moved, polygon
from game.art.sigils import SIGILS, rune

_STATIONS = ("eye", "moon", "key", "flame", "hourglass", "chalice", "sun")
_RUNES_BETWEEN = 4


@cache
def occult_circle() -> Drawing:
    marks = [
        Mark(polygon(7, 0.745, skip=2), 0.008, 0.3),
        Mark(polygon(7, 0.745, skip=3), 0.008, 0.2),
        Mark(arc(0, 0.465), 0.008, 0.22),
        Mark(arc(0, 0.99), 0.02, 0.92),
        Mark(arc(0, 0.955), 0.007, 0.7),
        Mark(arc(0, 0.775), 0.012, 0.85),
        *(Mark(arc(heading(turn * 360 / 84) * 0.745, 0.007), strength=0.6) for turn in range(84)),
    ]
    sector = 360 / len(_STATIONS)
    for station, name in enumerate(_STATIONS):
        for place in range(_RUNES_BETWEEN):
            way = heading(sector * (station + 0.255 + 0.163 * place))
            marks += moved(rune(station * _RUNES_BETWEEN + place), way * 0.865, way * 0.066j, 0.85)
        seat = heading(sector * station) * 0.865
        marks += [Mark(arc(seat, 0.125), strength=0), Mark(arc(seat, 0.125), 0.012, 0.92)]
        marks += moved(SIGILS[name], seat, 0.092, 0.95)
    return tuple(marks)


@cache
def cold_circle() -> Drawing:
    marks = [
        Mark(polygon(6, 0.74), 0.008, 0.24),
        Mark(arc(0, 0.46), 0.008, 0.16),
        Mark(arc(0, 0.99), 0.014, 0.85),
        Mark(arc(0, 0.78), 0.008, 0.55),
    ]
    for turn in range(0, 360, 5):
        inner, strength = (0.87, 0.9) if turn % 30 == 0 else (0.92, 0.55)
        marks.append(Mark((heading(turn) * inner, heading(turn) * 0.96), 0.011, strength))
    marks += [Mark(arc(0, 0.825, turn + 8, turn + 52), 0.028, 0.6) for turn in range(0, 360, 60)]
    marks += [Mark(arc(heading(turn) * 0.825, 0.022), strength=0.9) for turn in range(0, 360, 60)]
    return tuple(marks)
