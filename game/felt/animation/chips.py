"""Animating chips from where they were to where the table now has them.

No caller asks for an animation. When stacks or held chips change, the chips that one place lost travel to
the place that gained them. That covers drops, payouts, refusals and take-backs alike.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from pygame import Vector2

from engine.chips import BANK, ChipsMoved, kind_of, owner_of
from engine.felt.pieces import CHIP_THICKNESS, TALLEST_STACK, Point, Stack
from engine.felt.piles import kinds_of
from engine.felt.state import Felt
from engine.throwing.hand import HELD_LIFT
from game.art.rack import rack_rows
from game.felt.animation import flights
from game.felt.animation.clock import Clock
from game.felt.animation.effects import Effects
from game.felt.animation.flights import Flight, Kinds, Leg, MovingChips, Position, Rake, Spilling, on_top_of
from game.felt.animation.flourishes import Flourish
from game.felt.animation.held import Held, HeldChips
from game.felt.animation.spills import SpillPlayer, TimedSound
from game.sound import chips_sound

_MOST_IN_A_STREAM = 12
_STREAM_LANDS_IN = 0.35
_STREAM_GAP = 0.07
_STREAM_SECONDS = 0.55

_Holder = Point | HeldChips
"""A stack is known by where it stands, since its id may change while chips are on their way to it."""


@dataclass(eq=False)
class _Spare:
    """Chips that have left one place and have yet to be given another."""

    kinds: list[str]
    position: Position
    fan: Sequence[Vector2] = ()
    """Only if they left a hand."""


@dataclass(frozen=True, eq=False)
class _Trip:
    """Some spare chips, and where they go."""

    spare: _Spare
    kinds: Kinds
    becomes: Kinds
    to: _Holder | None
    below: int


class ChipMotion:
    """Compares each arrangement of chips with the last, and starts flights for the differences."""

    def __init__(self, felt: Felt, clock: Clock, effects: Effects) -> None:
        self._clock, self._effects = clock, effects
        self._felt = felt
        self._chips = _wanted(felt, ())
        self._hands: dict[HeldChips, Held] = {}
        self._flights: list[Flight] = []
        self._flourishes: dict[Point, Flourish] = {}
        self._sounds: list[TimedSound] = []
        self._lying: tuple[object, object, dict[Point, Kinds]] = None, None, {}
        self.rakes: list[Rake] = []
        self.rack: Kinds = ()

    def resting(self) -> dict[Point, Kinds]:
        """The chips that lie still: not those in a hand, nor those that have yet to arrive."""
        now = self._clock.now
        astir = [(each.goal, each.kinds, now < each.start) for each in self._flights], [*self._flourishes]
        if self._lying[0] is not self._chips or self._lying[1] != astir:
            self._lying = self._chips, astir, self._lying_still()
        return self._lying[2]

    def _lying_still(self) -> dict[Point, Kinds]:
        lying = {at: kinds for at, kinds in self._chips.items() if isinstance(at, tuple)}
        for flight in self._flights:
            if flight.goal in lying:
                lying[flight.goal] = lying[flight.goal][: -len(flight.kinds)]
        for flight in self._flights:
            if isinstance(flight, Spilling) and flight.lay and self._clock.now < flight.start:
                lying[flight.lay] = lying.get(flight.lay, ()) + flight.kinds
        return {at: kinds for at, kinds in lying.items() if kinds and at not in self._flourishes}

    def moving(self) -> list[MovingChips]:
        moving = [chips for flight in self._flights for chips in flight.moving(self._clock.now)]
        moving += [chips for each in self._flourishes.values() for chips in each.moving(self._clock.now)]
        for column in self._hands:
            if not column.sliding:
                moving += flights.fanned(kinds_of(column.chips), column.positions, HELD_LIFT, 2)
            elif column.positions:
                x, y = column.positions[0]
                moving.append(MovingChips(kinds_of(column.chips), x, y, seed=column.seed))
        return moving

    def spill(self, player: SpillPlayer, animated: bool) -> None:
        """Stacks, with whatever was lifted from them, come apart along a track and not by flights."""
        lying = set(self._felt.stacks)
        spilled = [each for each in player.stacks(animated) if each.stack in lying]
        ids, points = {each.stack.id for each in spilled}, {each.stack.at for each in spilled}
        self._flights = [flight for flight in self._flights if flight.goal not in points]
        self._chips = {
            holder: kinds
            for holder, kinds in self._chips.items()
            if (holder.stack not in ids if isinstance(holder, HeldChips) else holder not in points)
        }
        for _, parts, moving in spilled:
            self._flights += moving
            for point, kinds in parts:
                self._chips[point] = self._chips.get(point, ()) + kinds
        self._sounds = sorted(self._sounds + player.sounds(animated))

    def flourish(self, stack: Stack) -> None:
        flourish = Flourish(stack.at, stack.kinds, self._clock.now)
        self._effects.sound(flourish.sound, min(0.6 + stack.count / 25, 1.0), stack.x)
        if not self._clock.reduced_motion:
            self._flourishes[stack.at] = flourish

    def arrange(self, felt: Felt, in_hands: Sequence[Held], paid: ChipsMoved | None = None) -> None:
        hands = {column: held for held in in_hands for column in held.columns}
        if hands or self._hands or felt.stacks is not self._felt.stacks:
            wanted, self._felt = _wanted(felt, in_hands), felt
            self._hands |= hands
            if wanted != self._chips:
                self._rearrange(wanted, paid)
        self._felt, self._hands = felt, hands

    def update(self, dt: float) -> bool:
        now, reduced = self._clock.now, self._clock.reduced_motion
        following = [column.follow(held.drawn_at, dt, reduced) for column, held in self._hands.items()]
        for flight in self._flights:
            for leg in flight.finished_legs(now):
                self._sound(leg)
        while self._sounds and self._sounds[0].at <= now:
            self._effects.sound(*self._sounds.pop(0)[1:])
        self._flourishes = {
            at: each
            for at, each in self._flourishes.items()
            if now < each.end and self._chips.get(at) == each.kinds
        }
        self._flights = [
            flight for flight in self._flights if flight.legs and flight.goal not in self._flourishes
        ]
        seconds = flights.RAKE_REACHES_IN + flights.RAKE_PULLS_FOR + 0.1
        self.rakes = [rake for rake in self.rakes if now < rake.start + seconds]
        return any(following) or bool(self._flights or self.rakes or self._flourishes or self._sounds)

    def _rearrange(self, wanted: dict[_Holder, Kinds], paid: ChipsMoved | None) -> None:
        kept = {holder: _in_common(kinds, wanted.get(holder, ())) for holder, kinds in self._chips.items()}
        spares = [spare for holder, left in kept.items() for spare in self._lost(holder, left)]
        self._chips = wanted
        trips = list(self._matched(spares, kept, paid))
        trips += [_Trip(spare, (*spare.kinds,), (), None, 0) for spare in spares if spare.kinds]
        raked = self._rake(trips, paid)
        streaming = sum(len(trip.kinds) for trip in trips) if paid and not raked else 0
        if streaming > TALLEST_STACK:
            poured = TimedSound(
                self._clock.now + _STREAM_LANDS_IN, "heap", streaming / 60, trips[0].spare.position.at.x
            )
            self._sounds = sorted([*self._sounds, poured])
        sent = 0
        for trip in trips:
            if isinstance(trip.to, HeldChips):
                self._take_up(trip, trip.to)
            else:
                self._send(trip, paid, raked.get(trip), sent, 0 if trip.spare.fan else streaming)
                sent += len(trip.kinds)

    def _lost(self, holder: _Holder, left: int) -> Iterator[_Spare]:
        kinds = list(self._chips[holder][left:])
        if not kinds:
            return
        if isinstance(holder, HeldChips):
            at = holder.positions[0].copy() if holder.positions else self._hands[holder].at.copy()
            fan = [chip - at for chip in holder.positions] or [Vector2()]
            holder.fill(left, at, at)
            yield _Spare(kinds, Position(at, 0 if holder.sliding else HELD_LIFT), fan)
            return
        # Chips that were still on their way here turn round in the air.
        for flight in [flight for flight in reversed(self._flights) if flight.goal == holder]:
            if turned := min(len(kinds), len(flight.kinds)):
                yield _Spare(kinds[-turned:], flight.position(self._clock.now))
                flight.kinds, kinds = flight.kinds[:-turned], kinds[:-turned]
        self._flights = [flight for flight in self._flights if flight.kinds]
        if kinds:
            yield _Spare(kinds, on_top_of(holder, left))

    def _matched(
        self, spares: list[_Spare], kept: dict[_Holder, int], paid: ChipsMoved | None
    ) -> Iterator[_Trip]:
        """Give each gained chip the nearest spare of its kind, else a paid one, else one from the rack."""
        gains = {holder: kinds[kept.get(holder, 0) :] for holder, kinds in self._chips.items()}
        gains = {holder: kinds for holder, kinds in gains.items() if kinds}
        # Chips that some place gains as they are must not be paid to another as something else.
        claimed = Counter(kind for kinds in gains.values() for kind in kinds)
        racked: dict[str, _Spare] = {}
        for holder, kinds in gains.items():
            goal = (
                self._hands[holder].at + holder.offset if isinstance(holder, HeldChips) else Vector2(holder)
            )
            near = sorted(
                spares, key=lambda each: (each.kinds != [*kinds], each.position.at.distance_to(goal))
            )
            sources = []
            for kind in kinds:
                was, spare = kind, next((each for each in near if kind in each.kinds), None)
                if spare is None and paid and paid.source != BANK:
                    was = kind_of(paid.source)
                    if sum(each.kinds.count(was) for each in near) > claimed[was]:
                        spare = next(each for each in near if was in each.kinds)
                if spare:
                    spare.kinds.remove(was)
                else:
                    was, spare = kind, racked.setdefault(kind, _Spare([], self._in_rack(kind)))
                claimed[kind] -= 1
                sources.append((spare, was, kind))
            below = kept.get(holder, 0)
            for spare, run in groupby(sources, key=lambda source: source[0]):
                _, were, become = zip(*run, strict=True)
                yield _Trip(spare, were, become, holder, below)
                below += len(were)

    def _rake(self, trips: list[_Trip], paid: ChipsMoved | None) -> dict[_Trip, Vector2]:
        """Start a rake for each winner of a pot, and give how far it draws each lot of chips."""
        if not paid or paid.source == BANK or owner_of(paid.source) or self._clock.reduced_motion:
            return {}
        raked: dict[_Trip, Vector2] = {}
        for place in self._felt.layout.places:
            drawn = [
                each
                for each in trips
                if isinstance(each.to, tuple) and place.box.holds(each.to) and not each.spare.fan
            ]
            points, goals = (
                [trip.spare.position.at for trip in drawn],
                [t.to for t in drawn if isinstance(t.to, tuple)],
            )
            if drawn and (rake := Rake.behind_chips(points, Vector2(goals[0]), self._clock.now)):
                self.rakes.append(rake)
                self._effects.sound("rake", min(0.5 + len(drawn) / 12, 1.0), rake.behind.x)
                raked |= dict.fromkeys(drawn, rake.travel)
        return raked

    def _take_up(self, trip: _Trip, column: HeldChips) -> None:
        held, (at, lift) = self._hands[column], trip.spare.position
        source = held.at if held.fresh else at + Vector2(0, (0 if column.sliding else HELD_LIFT) - lift)
        column.fill(trip.below + len(trip.kinds), source, held.at)
        self._effects.sound(chips_sound(min(len(trip.kinds), 2), on_chips=lift > 0), 0.3, held.at.x)

    def _send(
        self, trip: _Trip, paid: ChipsMoved | None, travel: Vector2 | None, sent: int, stream: int
    ) -> None:
        """Of a `stream` of chips, `sent` have gone ahead. They go one by one, or in small heaps."""
        spare, goal = trip.spare, trip.to if isinstance(trip.to, tuple) else None
        size = -(-stream // _MOST_IN_A_STREAM) or len(trip.kinds)
        gap = min(_STREAM_GAP, _STREAM_SECONDS * size / stream) if stream else 0.0
        for done in range(0, len(trip.kinds), size):
            kinds, becomes = trip.kinds[done : done + size], trip.becomes[done : done + size]
            above = max(len(trip.kinds) - done - size, 0)
            origin = Position(spare.position.at, spare.position.lift + min(above, 10) * CHIP_THICKNESS)
            end = on_top_of(goal, trip.below + done) if goal else self._in_rack(kinds[0])
            if travel:
                legs = flights.raked(origin, travel, end, len(kinds))
            elif paid and (die := self._felt.die(paid.die)):
                legs = flights.by_way_of(origin, die.at, end)
            else:
                legs = flights.set_down(origin, end, len(kinds))
            if self._clock.reduced_motion:
                self._sound(legs[-1])
            else:
                start = self._clock.now + (sent + done) / size * gap
                self._flights.append(Flight(kinds, origin, legs, start, goal, spare.fan, becomes))

    def _in_rack(self, kind: str) -> Position:
        box = self._felt.layout.rack
        if kind not in self.rack:
            return Position(Vector2(box.centre), 1)
        row = rack_rows(len(self.rack), box.width, box.height)[self.rack.index(kind)]
        return Position(Vector2(row.centre) + Vector2(box.x, box.y), 1)

    def _sound(self, leg: Leg) -> None:
        if leg.sound:
            self._effects.sound(*leg.sound, leg.end.at.x)


def _wanted(felt: Felt, in_hands: Sequence[Held]) -> dict[_Holder, Kinds]:
    left = {stack.id: stack.kinds for stack in felt.stacks}
    wanted: dict[_Holder, Kinds] = {}
    for column in (column for held in in_hands for column in held.columns):
        there = left.get(column.stack, ())
        cut = max(len(there) - column.count, 0)
        wanted[column], left[column.stack] = (
            there[cut:] if column.stack else kinds_of(column.chips),
            there[:cut],
        )
    for stack in felt.stacks:
        wanted[stack.at] = wanted.get(stack.at, ()) + left[stack.id]
    return wanted


def _in_common(had: Kinds, has: Kinds) -> int:
    """How many chips, from the bottom, stay as they are."""
    unlike = (level for level, (old, new) in enumerate(zip(had, has, strict=False)) if old != new)
    return len(had) if had == has else next(unlike, min(len(had), len(has)))
