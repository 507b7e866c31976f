"""Animating chips from where they were to where the table now has them.

No caller asks for an animation. When stacks or held chips change, the chips that one place lost travel to
the place that gained them. That covers drops, payouts, refusals and take-backs alike.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pygame import Vector2

from engine.chips import BANK, ChipsMoved, kind_of
from engine.felt.pieces import CHIP_THICKNESS, TALLEST_STACK, Point
from engine.felt.state import Felt
from engine.throwing.throw import FRAMES_PER_SECOND
from game.art.rack import rack_rows
from game.felt.animation.clock import Clock, eased
from game.felt.animation.effects import Effects
from game.felt.animation.held import HELD_LIFT, Held, HeldChips
from game.sound import SoundName

TO_DIE_SECONDS = 0.3
ON_THE_DIE = 60
"""Chips let go this near to a die are on it already."""
_ABOVE_DIE = 26
_TOUCH_DOWN_FRAMES = 4
_FAN_CLOSES_IN = 0.22
_MOST_IN_A_STREAM = 12
_STREAM_GAP = 0.07
_STREAM_SECONDS = 0.55
_SLIDE_REACH = 90
_SLIDE_KEPT_SECONDS = 1.0

StackKey = tuple[str, int, int]
"""A stack's pile and position. Its id may change while chips are on their way to it."""


class Position(NamedTuple):
    """A point of the felt, and how far above it the lowest chip is drawn."""

    at: Vector2
    lift: float = 0.0


class Leg(NamedTuple):
    """One stretch of a flight."""

    seconds: float
    end: Position
    arc: float = 0.0
    steady: bool = False
    sound: tuple[SoundName, float] | None = None
    """Heard at its end."""


@dataclass(eq=False)
class Flight:
    """Chips travelling together along a list of legs, to a stack or to the rack."""

    pile: str
    count: int
    origin: Position
    legs: list[Leg]
    start: float
    key: StackKey | None
    """None for the rack."""
    fan: Sequence[Vector2] = ()
    """How far each chip trailed the lowest as they left a hand."""

    def __post_init__(self) -> None:
        self._launched = self.start

    def trailing(self, now: float) -> list[Vector2]:
        """The fan as it closes; nothing once the chips are a stack."""
        share = 1 - (now - self._launched) / _FAN_CLOSES_IN
        return [offset * share**2 for offset in self.fan[: self.count]] if share > 0 else []

    def position(self, now: float) -> Position:
        if not self.legs:
            return self.origin
        leg = self.legs[0]
        progress = min(max((now - self.start) / leg.seconds, 0.0), 1.0)
        share = progress if leg.steady else eased(progress)
        lift = self.origin.lift + (leg.end.lift - self.origin.lift) * share
        return Position(
            self.origin.at.lerp(leg.end.at, share), lift + leg.arc * 4 * progress * (1 - progress)
        )

    def finished_legs(self, now: float) -> list[Leg]:
        finished = []
        while self.legs and now >= self.start + self.legs[0].seconds:
            finished.append(leg := self.legs.pop(0))
            self.origin, self.start = leg.end, self.start + leg.seconds
        return finished


def on_top_of(at: Point, count: int) -> Position:
    return Position(Vector2(at), min(count, TALLEST_STACK - 1) * CHIP_THICKNESS)


def landing_sound(count: int, end: Position) -> tuple[SoundName, float]:
    if count > 1:
        return "stack", min(0.55 + count / 20, 1.0)
    return "chip", 0.9 if end.lift else 0.55


def hop(origin: Position, end: Position, sound: tuple[SoundName, float]) -> list[Leg]:
    distance = origin.at.distance_to(end.at)
    return [Leg(min(0.08 + distance**0.5 / 62, 0.5), end, min(distance / 9, 30), sound=sound)]


def by_way_of(origin: Position, die: Point, end: Position) -> list[Leg]:
    above = Position(Vector2(die), _ABOVE_DIE)
    if origin.at.distance_to(die) < ON_THE_DIE:
        # It leaves at once, so as not to hide the die that it tips.
        return [Leg(0.04, above, sound=("chip", 0.7)), *hop(above, end, ("payout", 0.9))]
    arrival = Leg(TO_DIE_SECONDS, above, arc=18, sound=("chip", 0.5))
    return [arrival, Leg(0.08, above, arc=5), *hop(above, end, ("payout", 0.9))]


def sliding(origin: Position, path: Sequence[Point], end: Position, count: int) -> list[Leg]:
    """Along a path of `engine.felt.room.slide`, and on to wherever there was room."""
    legs = []
    points = [Vector2(point) for point in path]
    for frame in range(1, len(points)):
        airborne = max(1 - frame / _TOUCH_DOWN_FRAMES, 0)
        at = points[frame] + (origin.at - points[0]) * airborne
        knock = _knock(*points[frame - 1 : frame + 2]) if frame + 1 < len(points) else None
        legs.append(
            Leg(1 / FRAMES_PER_SECOND, Position(at, origin.lift * airborne), steady=True, sound=knock)
        )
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


_Holder = StackKey | HeldChips


@dataclass
class _Spare:
    """Chips that have left one place and have yet to be given another."""

    pile: str
    count: int
    position: Position
    fan: Sequence[Vector2] = ()
    """Only if they left a hand."""


class ChipMotion:
    """Compares each arrangement of chips with the last, and starts flights for the differences."""

    def __init__(self, felt: Felt, clock: Clock, effects: Effects) -> None:
        self._clock, self._effects = clock, effects
        self._felt = felt
        self._counts = _wanted(felt, ())
        self._hands: dict[HeldChips, Held] = {}
        self._slides: list[tuple[float, Sequence[Point]]] = []
        self.flights: list[Flight] = []
        self.rack: tuple[str, ...] = ()

    def resting(self) -> dict[StackKey, int]:
        """The chips that lie still: not those in a hand, nor those that have yet to arrive."""
        counts = Counter({key: count for key, count in self._counts.items() if isinstance(key, tuple)})
        for flight in self.flights:
            if flight.key:
                counts[flight.key] -= flight.count
        return +counts

    def expect_slide(self, path: Sequence[Point]) -> None:
        self._slides.append((self._clock.now, path))

    def arrange(self, felt: Felt, in_hands: Sequence[Held], paid: ChipsMoved | None = None) -> None:
        wanted = _wanted(felt, in_hands)
        self._felt = felt
        self._hands |= {column: held for held in in_hands for column in held.columns}
        if wanted != self._counts:
            spares = [spare for holder in self._counts for spare in self._lost(holder, wanted.get(holder, 0))]
            gains = {holder: count - self._counts.get(holder, 0) for holder, count in wanted.items()}
            self._counts = wanted
            self._deal(spares, {holder: gain for holder, gain in gains.items() if gain > 0}, paid)
        self._hands = {column: held for held in in_hands for column in held.columns}

    def update(self, dt: float) -> bool:
        now = self._clock.now
        moving = [
            column.follow(held.drawn_at, dt, self._clock.reduced_motion)
            for column, held in self._hands.items()
        ]
        for flight in self.flights:
            for leg in flight.finished_legs(now):
                self._sound(leg)
                if leg.sound and flight.key:
                    flight.pile = flight.key[0]
        self.flights = [flight for flight in self.flights if flight.legs]
        self._slides = [slide for slide in self._slides if now < slide[0] + _SLIDE_KEPT_SECONDS]
        return any(moving) or bool(self.flights)

    def _lost(self, holder: _Holder, left: int) -> Iterator[_Spare]:
        count = self._counts[holder] - left
        if count <= 0:
            return
        if isinstance(holder, HeldChips):
            at = holder.positions[0].copy() if holder.positions else self._hands[holder].at.copy()
            fan = [chip - at for chip in holder.positions] or [Vector2()]
            holder.fill(left, at, at)
            yield _Spare(holder.pile, count, Position(at, HELD_LIFT), fan)
            return
        # Chips that were still on their way here turn round in the air.
        for flight in [flight for flight in self.flights if flight.key == holder]:
            if turned := min(count, flight.count):
                flight.count, count = flight.count - turned, count - turned
                yield _Spare(holder[0], turned, flight.position(self._clock.now))
        self.flights = [flight for flight in self.flights if flight.count]
        if count:
            yield _Spare(holder[0], count, on_top_of(holder[1:], left))

    def _deal(self, spares: list[_Spare], gains: dict[_Holder, int], paid: ChipsMoved | None) -> None:
        for holder in gains:
            gains[holder] = self._supply(holder, gains[holder], spares, _pile(holder), None)
        for holder, count in gains.items():
            if count and paid and paid.source != BANK:
                count = self._supply(holder, count, spares, paid.source, paid)
            if count:
                drawn = _Spare(_pile(holder), count, self._in_rack(_pile(holder)))
                self._send(drawn, count, holder, self._counts[holder] - count, paid)
        for spare in spares:
            if spare.count:
                self._send(spare, spare.count, None, 0, paid)

    def _supply(
        self, holder: _Holder, count: int, spares: list[_Spare], pile: str, paid: ChipsMoved | None
    ) -> int:
        """Send the nearest spare chips of a pile, and give how many more are needed."""
        goal = (
            self._hands[holder].at + holder.offset if isinstance(holder, HeldChips) else Vector2(holder[1:])
        )
        suitable = [spare for spare in spares if spare.pile == pile and spare.count]
        for spare in sorted(
            suitable, key=lambda each: (each.count != count, each.position.at.distance_to(goal))
        ):
            if sent := min(count, spare.count):
                self._send(spare, sent, holder, self._counts[holder] - count, paid)
                spare.count, count = spare.count - sent, count - sent
        return count

    def _send(
        self, spare: _Spare, count: int, to: _Holder | None, below: int, paid: ChipsMoved | None
    ) -> None:
        if isinstance(to, HeldChips):
            hand = self._hands[to].at
            source = (
                hand
                if self._hands[to].fresh
                else spare.position.at + Vector2(0, HELD_LIFT - spare.position.lift)
            )
            to.fill(below + count, source, hand)
            self._effects.sound("stack" if count > 1 else "chip", 0.35, hand.x)
            return
        batches = _batches(count) if paid and not spare.fan else [count]
        gap = min(_STREAM_GAP, _STREAM_SECONDS / len(batches))
        for number, batch in enumerate(batches):
            count -= batch
            origin = Position(spare.position.at, spare.position.lift + on_top_of((0, 0), count).lift)
            end = on_top_of(to[1:], below) if to else self._in_rack(spare.pile)
            legs = self._route(origin, end, batch, paid)
            below += batch
            if self._clock.reduced_motion:
                self._sound(legs[-1])
            else:
                start = self._clock.now + number * gap
                self.flights.append(Flight(spare.pile, batch, origin, legs, start, to, spare.fan))

    def _route(self, origin: Position, end: Position, count: int, paid: ChipsMoved | None) -> list[Leg]:
        if paid and (die := self._felt.die(paid.die)):
            return by_way_of(origin, die.at, end)
        for slide in self._slides:
            path = slide[1]
            if origin.at.distance_to(path[0]) < _SLIDE_REACH > end.at.distance_to(path[-1]):
                self._slides.remove(slide)
                self._effects.sound("slide", min(0.3 + len(path) / 60, 1.0), origin.at.x)
                return sliding(origin, path, end, count)
        return hop(origin, end, landing_sound(count, end))

    def _in_rack(self, pile: str) -> Position:
        box, kind = self._felt.layout.rack, kind_of(pile)
        if kind not in self.rack:
            return Position(Vector2(box.centre))
        row = rack_rows(len(self.rack), box.width, box.height)[self.rack.index(kind)]
        return Position(Vector2(row.centre) + Vector2(box.x, box.y))

    def _sound(self, leg: Leg) -> None:
        if leg.sound:
            self._effects.sound(*leg.sound, leg.end.at.x)


def _wanted(felt: Felt, in_hands: Sequence[Held]) -> dict[_Holder, int]:
    left = {stack.id: stack.count for stack in felt.stacks}
    wanted: dict[_Holder, int] = {}
    for column in (column for held in in_hands for column in held.columns):
        wanted[column] = min(column.count, left.get(column.stack, 0)) if column.stack else column.count
        left[column.stack] = left.get(column.stack, 0) - wanted[column]
    for stack in felt.stacks:
        key = stack.pile, stack.x, stack.y
        wanted[key] = wanted.get(key, 0) + left[stack.id]
    return wanted


def _pile(holder: _Holder) -> str:
    return holder.pile if isinstance(holder, HeldChips) else holder[0]


def _batches(count: int) -> list[int]:
    """One by one, or in small heaps when there are many."""
    size, larger = divmod(count, batches := min(count, _MOST_IN_A_STREAM))
    return [size + (number < larger) for number in range(batches)]
