"""The ways in which chips travel: set down, slid along the cloth, or flown by way of a die."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pygame import Vector2

from engine.felt.pieces import CHIP_THICKNESS, TALLEST_STACK, Point
from engine.felt.throw import FRAMES_PER_SECOND
from game.felt.tempo import eased
from game.sound import SoundName

TO_DIE_SECONDS = 0.3
ON_THE_DIE = 60
"""Chips let go this near to a die are on it already."""
_ABOVE_DIE = 26
_TOUCH_DOWN_FRAMES = 4
_FAN_CLOSES_IN = 0.22

Site = tuple[str, int, int]
"""A stack's pile and position. Its id may change while chips are on their way to it."""


class Perch(NamedTuple):
    """A point of the felt, and how far above it the lowest chip is drawn."""

    at: Vector2
    lift: float = 0.0


class Leg(NamedTuple):
    seconds: float
    end: Perch
    arc: float = 0.0
    steady: bool = False
    sound: tuple[SoundName, float] | None = None
    """Heard at its end."""


@dataclass(eq=False)
class Flight:
    pile: str
    count: int
    origin: Perch
    legs: list[Leg]
    start: float
    site: Site | None
    """None for the rack."""
    fan: Sequence[Vector2] = ()
    """How far each chip trailed the lowest as they left a hand."""

    def __post_init__(self) -> None:
        self._launched = self.start

    def trailing(self, now: float) -> list[Vector2]:
        """The fan as it closes; nothing once the chips are a stack."""
        share = 1 - (now - self._launched) / _FAN_CLOSES_IN
        return [offset * share**2 for offset in self.fan[: self.count]] if share > 0 else []

    def perch(self, now: float) -> Perch:
        if not self.legs:
            return self.origin
        leg = self.legs[0]
        progress = min(max((now - self.start) / leg.seconds, 0.0), 1.0)
        share = progress if leg.steady else eased(progress)
        lift = self.origin.lift + (leg.end.lift - self.origin.lift) * share
        return Perch(self.origin.at.lerp(leg.end.at, share), lift + leg.arc * 4 * progress * (1 - progress))

    def finished_legs(self, now: float) -> list[Leg]:
        finished = []
        while self.legs and now >= self.start + self.legs[0].seconds:
            finished.append(leg := self.legs.pop(0))
            self.origin, self.start = leg.end, self.start + leg.seconds
        return finished


def on_top_of(at: Point, count: int) -> Perch:
    return Perch(Vector2(at), min(count, TALLEST_STACK - 1) * CHIP_THICKNESS)


def landing_sound(count: int, end: Perch) -> tuple[SoundName, float]:
    if count > 1:
        return "stack", min(0.55 + count / 20, 1.0)
    return "chip", 0.9 if end.lift else 0.55


def hop(origin: Perch, end: Perch, sound: tuple[SoundName, float]) -> list[Leg]:
    distance = origin.at.distance_to(end.at)
    return [Leg(min(0.08 + distance**0.5 / 62, 0.5), end, min(distance / 9, 30), sound=sound)]


def by_way_of(origin: Perch, die: Point, end: Perch) -> list[Leg]:
    above = Perch(Vector2(die), _ABOVE_DIE)
    if origin.at.distance_to(die) < ON_THE_DIE:
        # It leaves at once, so as not to hide the die that it tips.
        return [Leg(0.04, above, sound=("chip", 0.7)), *hop(above, end, ("payout", 0.9))]
    arrival = Leg(TO_DIE_SECONDS, above, arc=18, sound=("chip", 0.5))
    return [arrival, Leg(0.08, above, arc=5), *hop(above, end, ("payout", 0.9))]


def sliding(origin: Perch, path: Sequence[Point], end: Perch, count: int) -> list[Leg]:
    """Along a path of `engine.felt.room.slide`, and on to wherever there was room."""
    legs = []
    points = [Vector2(point) for point in path]
    for frame in range(1, len(points)):
        airborne = max(1 - frame / _TOUCH_DOWN_FRAMES, 0)
        at = points[frame] + (origin.at - points[0]) * airborne
        knock = _knock(*points[frame - 1 : frame + 2]) if frame + 1 < len(points) else None
        legs.append(Leg(1 / FRAMES_PER_SECOND, Perch(at, origin.lift * airborne), steady=True, sound=knock))
    speed = points[-1].distance_to(points[-2]) if legs else 0
    if end.lift or not legs or points[-1].distance_to(end.at) > 2:
        return legs + hop(legs[-1].end if legs else origin, end, landing_sound(count, end))
    # It stops short only when it runs into something.
    legs[-1] = legs[-1]._replace(end=end, sound=("chips", min(speed / 14, 1.0)) if speed > 2 else None)
    return legs


def _knock(before: Vector2, at: Vector2, after: Vector2) -> tuple[SoundName, float] | None:
    inward, outward = at - before, after - at
    rebounds = inward.x * outward.x < 0 or inward.y * outward.y < 0
    return ("rail", min(0.2 + outward.length() / 20, 0.8)) if rebounds else None
