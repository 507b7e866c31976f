"""The ways in which chips travel: set down, flown by way of a die, raked in, or spilled along a track."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pygame import Vector2

from engine.felt.pieces import CHIP_RADIUS, CHIP_THICKNESS, TALLEST_STACK, Point
from engine.throwing.chip_track import TICKS_PER_SECOND, ChipPath
from game.art.chips import WIDEST_WOBBLE
from game.felt.animation.clock import eased
from game.sound import SoundName, chips_sound

TO_DIE_SECONDS = 0.3
ON_THE_DIE = 60
"""Chips let go this near to a die are on it already."""
RAKE_REACHES_IN = 0.22
RAKE_PULLS_FOR = 0.6
_RAKE_STOPS_SHORT = 70
_ABOVE_DIE = 26
_FAN_CLOSES_IN = 0.22
_WOBBLE_SECONDS = 0.55

Kinds = tuple[str, ...]
"""The kind of each chip, from the bottom up."""


class Position(NamedTuple):
    """A point of the felt, and how far above it the lowest chip is drawn."""

    at: Vector2
    lift: float = 0.0


class MovingChips(NamedTuple):
    """Chips that move as one, where this frame has them."""

    kinds: Kinds
    x: float
    y: float
    lift: float = 0.0
    seed: int = 0
    layer: int = 0
    """0 among the pieces on the felt, 1 flying over them, 2 in a hand."""
    shadow: bool = True
    tilt: float = 0.0
    heading: float = 0.0
    foot: float | None = None
    """The y by which it is sorted, if not its own."""


class Leg(NamedTuple):
    """One stretch of a flight."""

    seconds: float
    end: Position
    arc: float = 0.0
    sound: tuple[SoundName, float] | None = None
    """Heard at its end."""


@dataclass(eq=False)
class Flight:
    """Chips travelling together along a list of legs, to a stack or to the rack."""

    kinds: Kinds
    origin: Position
    legs: list[Leg]
    start: float
    goal: Point | None
    """The stack that they are part of already, as far as the table knows. None for the rack."""
    fan: Sequence[Vector2] = ()
    """How far each chip trailed the lowest as they left a hand."""
    becomes: Kinds = ()
    """What they turn into at the first sound, as Plot turns into Stakes."""

    def __post_init__(self) -> None:
        self._launched = self.start

    def position(self, now: float) -> Position:
        if not self.legs:
            return self.origin
        leg = self.legs[0]
        progress = min(max((now - self.start) / leg.seconds, 0.0), 1.0)
        share = eased(progress)
        lift = self.origin.lift + (leg.end.lift - self.origin.lift) * share
        return Position(
            self.origin.at.lerp(leg.end.at, share), lift + leg.arc * 4 * progress * (1 - progress)
        )

    def moving(self, now: float) -> list[MovingChips]:
        at, lift = self.position(now)
        share = 1 - (now - self._launched) / _FAN_CLOSES_IN
        if share > 0 and min(len(self.fan), len(self.kinds)) > 1:
            return fanned(self.kinds, [at + offset * share**2 for offset in self.fan], lift, 1)
        seed, waiting = sum(self.goal or ()), now < self._launched
        return [MovingChips(self.kinds, at.x, at.y, lift, seed, int(lift > 2 and not waiting), not waiting)]

    def finished_legs(self, now: float) -> list[Leg]:
        finished = []
        while self.legs and now >= self.start + self.legs[0].seconds:
            finished.append(leg := self.legs.pop(0))
            self.origin, self.start = leg.end, self.start + leg.seconds
            if leg.sound and self.becomes:
                self.kinds, self.becomes = self.becomes[: len(self.kinds)], ()
        return finished


class Spilling(Flight):
    """Chips that follow the host's track, with a point for each tick. A lone chip wobbles as it settles."""

    def __init__(
        self,
        kinds: Kinds,
        path: ChipPath,
        start: float,
        goal: Point,
        lay: Point | None,
    ) -> None:
        """Until `start` they are still part of the stack at `lay`, unless a hand has tossed them."""
        self.lay, self._steps, self._seed = lay, path, sum(goal)
        self._lands = path.ticks_aloft
        seconds = max(len(path.x) - 1, 1) / TICKS_PER_SECOND
        if self._lands and len(kinds) == 1:
            seconds = max(seconds, self._lands / TICKS_PER_SECOND + _WOBBLE_SECONDS)
        end = Position(Vector2(goal))
        super().__init__(kinds, end, [Leg(seconds, end)], start, goal)

    @cached_property
    def _path(self) -> list[tuple[float, float, float]]:
        """Unpacked only when it is needed, since a track's first frame is its dearest."""
        return self._steps.points()

    def position(self, now: float) -> Position:
        x, y, lift = self._point((now - self.start) * TICKS_PER_SECOND)
        return Position(Vector2(x, y), lift)

    def moving(self, now: float) -> list[MovingChips]:
        if now < self.start and self.lay:
            return []
        tick = (now - self.start) * TICKS_PER_SECOND
        x, y, lift = self._point(tick)
        tilt, heading = self._wobble(tick) if self._lands and len(self.kinds) == 1 else (0.0, 0.0)
        # In the air only some have one, or their shadows would add up to black.
        shadow = lift < 8 or self._seed % 4 == 0
        return [MovingChips(self.kinds, x, y, lift, self._seed, 0, shadow, tilt, heading)]

    def _point(self, tick: float) -> tuple[float, float, float]:
        whole = min(max(int(tick), 0), len(self._path) - 1)
        (x, y, lift), (x2, y2, lift2) = self._path[whole], self._path[min(whole + 1, len(self._path) - 1)]
        share = max(tick - whole, 0.0)
        return x + (x2 - x) * share, y + (y2 - y) * share, lift + (lift2 - lift) * share

    def _wobble(self, tick: float) -> tuple[float, float]:
        """It tips as it falls, and then circles on its rim, lower and faster, as a coin does."""
        most, way = WIDEST_WOBBLE - 1 - self._seed % 4 * 7, 1 if self._seed % 2 else -1
        if tick < self._lands:
            return most * max(tick, 0) / self._lands, self._seed * 47
        settled = min((tick - self._lands) / TICKS_PER_SECOND / _WOBBLE_SECONDS, 1.0)
        return most * (1 - settled) ** 1.5, self._seed * 47 + way * 700 * settled * (1 + settled)


@dataclass(frozen=True)
class Rake:
    """A croupier's rake, which reaches behind a pot and draws it towards the winner."""

    behind: Vector2
    travel: Vector2
    half_width: int
    start: float

    @classmethod
    def behind_chips(cls, points: Sequence[Vector2], goal: Vector2, now: float) -> "Rake | None":
        """None if the chips are too near their goal to need one."""
        middle = sum(points, Vector2()) / len(points)
        if middle.distance_to(goal) < 1.5 * _RAKE_STOPS_SHORT:
            return None
        along = (goal - middle).normalize()
        back = min((point - middle).dot(along) for point in points) - CHIP_RADIUS - 5
        reach = max(abs((point - middle).cross(along)) for point in points) + CHIP_RADIUS + 4
        travel = goal - middle - along * _RAKE_STOPS_SHORT
        return cls(middle + along * back, travel, min(round(reach / 8) * 8, 160), now)

    def blade(self, now: float) -> Position:
        reached = eased(min((now - self.start) / RAKE_REACHES_IN, 1.0))
        pulled = min(max((now - self.start - RAKE_REACHES_IN) / RAKE_PULLS_FOR, 0.0), 1.0)
        return Position(
            self.behind + self.travel * (eased(pulled) + 0.35 * (1 - reached)), 40 * (1 - reached)
        )

    @property
    def heading(self) -> float:
        return math.degrees(math.atan2(self.travel.y, self.travel.x))


def fanned(kinds: Kinds, points: Sequence[Vector2], lift: float, layer: int) -> list[MovingChips]:
    """Chips one above another, each at its own point."""
    moving, shaded = [], None
    for level, (kind, point) in enumerate(zip(kinds[-TALLEST_STACK:], points, strict=False)):
        # A shadow for every chip would add up to black beneath a column that is still.
        shadow = shaded is None or point.distance_to(shaded[0]) + 2 * (level - shaded[1]) > 12
        shaded = (point, level) if shadow else shaded
        height = lift + level * CHIP_THICKNESS
        # All are sorted by the foot of the lowest, or a trailing chip would slip beneath it.
        moving.append(MovingChips((kind,), point.x, point.y, height, level, layer, shadow, foot=points[0].y))
    return moving


def on_top_of(at: Point, count: int) -> Position:
    return Position(Vector2(at), min(count, TALLEST_STACK - 1) * CHIP_THICKNESS)


def set_down(origin: Position, end: Position, count: int) -> list[Leg]:
    return _hop(origin, end, (chips_sound(count, on_chips=end.lift > 0), min(0.6 + count / 40, 1.0)))


def by_way_of(origin: Position, die: Point, end: Position) -> list[Leg]:
    above = Position(Vector2(die), _ABOVE_DIE)
    if origin.at.distance_to(die) < ON_THE_DIE:
        # It leaves at once, so as not to hide the die that it tips.
        return [Leg(0.04, above, sound=("chip", 0.7)), *_hop(above, end, ("payout", 0.9))]
    arrival = Leg(TO_DIE_SECONDS, above, arc=18, sound=("chip", 0.5))
    return [arrival, Leg(0.08, above, arc=5), *_hop(above, end, ("payout", 0.9))]


def raked(origin: Position, travel: Vector2, end: Position, count: int) -> list[Leg]:
    pulled = Position(origin.at + travel, origin.lift)
    return [Leg(RAKE_REACHES_IN, origin), Leg(RAKE_PULLS_FOR, pulled), *set_down(pulled, end, count)]


def _hop(origin: Position, end: Position, sound: tuple[SoundName, float]) -> list[Leg]:
    distance = origin.at.distance_to(end.at)
    return [Leg(min(0.08 + distance**0.5 / 62, 0.5), end, min(distance / 9, 30), sound)]
