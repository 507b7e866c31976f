"""Chips get from where they were to where they belong.

Nothing asks for an animation. Whenever stacks or loads change, the chips that one place has lost travel to
the place that has gained them: a drop, a payout, a refusal and a take-back are all this one thing.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pygame import Vector2

from engine.chips import BANK, ChipsMoved, kind_of
from engine.felt.pieces import Point
from engine.felt.state import Felt
from game.art.rack import rack_rows
from game.felt.cues import Cues
from game.felt.flights import Flight, Leg, Perch, Site, by_way_of, hop, landing_sound, on_top_of, sliding
from game.felt.loads import HELD_LIFT, Column, Load
from game.felt.tempo import Tempo

_MOST_IN_A_STREAM = 12
_STREAM_GAP = 0.07
_STREAM_SECONDS = 0.55
_SLIDE_REACH = 90
_SLIDE_KEPT_SECONDS = 1.0

_Holder = Site | Column


@dataclass
class _Spare:
    """Chips that have left one place and have yet to be given another."""

    pile: str
    count: int
    perch: Perch
    fan: Sequence[Vector2] = ()
    """Only if they left a hand."""


class ChipMotion:
    def __init__(self, felt: Felt, tempo: Tempo, cues: Cues) -> None:
        self._tempo, self._cues = tempo, cues
        self._felt = felt
        self._counts = _wanted(felt, ())
        self._hands: dict[Column, Load] = {}
        self._slides: list[tuple[float, Sequence[Point]]] = []
        self.flights: list[Flight] = []
        self.rack: tuple[str, ...] = ()

    def resting(self) -> dict[Site, int]:
        """The chips that lie still: not those in a hand, nor those that have yet to arrive."""
        counts = Counter({site: count for site, count in self._counts.items() if isinstance(site, tuple)})
        for flight in self.flights:
            if flight.site:
                counts[flight.site] -= flight.count
        return +counts

    def expect_slide(self, path: Sequence[Point]) -> None:
        self._slides.append((self._tempo.now, path))

    def arrange(self, felt: Felt, loads: Sequence[Load], paid: ChipsMoved | None = None) -> None:
        wanted = _wanted(felt, loads)
        self._felt = felt
        self._hands |= {column: load for load in loads for column in load.columns}
        if wanted != self._counts:
            spares = [spare for holder in self._counts for spare in self._lost(holder, wanted.get(holder, 0))]
            gains = {holder: count - self._counts.get(holder, 0) for holder, count in wanted.items()}
            self._counts = wanted
            self._deal(spares, {holder: gain for holder, gain in gains.items() if gain > 0}, paid)
        self._hands = {column: load for load in loads for column in load.columns}

    def update(self, dt: float) -> bool:
        now = self._tempo.now
        moving = [column.follow(load.drawn_at, dt, self._tempo.calm) for column, load in self._hands.items()]
        for flight in self.flights:
            for leg in flight.finished_legs(now):
                self._sound(leg)
                if leg.sound and flight.site:
                    flight.pile = flight.site[0]
        self.flights = [flight for flight in self.flights if flight.legs]
        self._slides = [slide for slide in self._slides if now < slide[0] + _SLIDE_KEPT_SECONDS]
        return any(moving) or bool(self.flights)

    def _lost(self, holder: _Holder, left: int) -> Iterator[_Spare]:
        count = self._counts[holder] - left
        if count <= 0:
            return
        if isinstance(holder, Column):
            at = holder.chips[0].copy() if holder.chips else self._hands[holder].at.copy()
            fan = [chip - at for chip in holder.chips] or [Vector2()]
            holder.fill(left, at, at)
            yield _Spare(holder.pile, count, Perch(at, HELD_LIFT), fan)
            return
        # Chips that were still on their way here turn round in the air.
        for flight in [flight for flight in self.flights if flight.site == holder]:
            if turned := min(count, flight.count):
                flight.count, count = flight.count - turned, count - turned
                yield _Spare(holder[0], turned, flight.perch(self._tempo.now))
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
        goal = self._hands[holder].at + holder.offset if isinstance(holder, Column) else Vector2(holder[1:])
        suitable = [spare for spare in spares if spare.pile == pile and spare.count]
        for spare in sorted(
            suitable, key=lambda each: (each.count != count, each.perch.at.distance_to(goal))
        ):
            if sent := min(count, spare.count):
                self._send(spare, sent, holder, self._counts[holder] - count, paid)
                spare.count, count = spare.count - sent, count - sent
        return count

    def _send(
        self, spare: _Spare, count: int, to: _Holder | None, below: int, paid: ChipsMoved | None
    ) -> None:
        if isinstance(to, Column):
            hand = self._hands[to].at
            source = (
                hand if self._hands[to].fresh else spare.perch.at + Vector2(0, HELD_LIFT - spare.perch.lift)
            )
            to.fill(below + count, source, hand)
            self._cues.sound("stack" if count > 1 else "chip", 0.35, hand.x)
            return
        batches = _batches(count) if paid and not spare.fan else [count]
        gap = min(_STREAM_GAP, _STREAM_SECONDS / len(batches))
        for number, batch in enumerate(batches):
            count -= batch
            origin = Perch(spare.perch.at, spare.perch.lift + on_top_of((0, 0), count).lift)
            end = on_top_of(to[1:], below) if to else self._in_rack(spare.pile)
            legs = self._route(origin, end, batch, paid)
            below += batch
            if self._tempo.calm:
                self._sound(legs[-1])
            else:
                start = self._tempo.now + number * gap
                self.flights.append(Flight(spare.pile, batch, origin, legs, start, to, spare.fan))

    def _route(self, origin: Perch, end: Perch, count: int, paid: ChipsMoved | None) -> list[Leg]:
        if paid and (die := self._felt.die(paid.die)):
            return by_way_of(origin, die.at, end)
        for slide in self._slides:
            path = slide[1]
            if origin.at.distance_to(path[0]) < _SLIDE_REACH > end.at.distance_to(path[-1]):
                self._slides.remove(slide)
                self._cues.sound("slide", min(0.3 + len(path) / 60, 1.0), origin.at.x)
                return sliding(origin, path, end, count)
        return hop(origin, end, landing_sound(count, end))

    def _in_rack(self, pile: str) -> Perch:
        box, kind = self._felt.layout.rack, kind_of(pile)
        if kind not in self.rack:
            return Perch(Vector2(box.centre))
        row = rack_rows(len(self.rack), box.width, box.height)[self.rack.index(kind)]
        return Perch(Vector2(row.centre) + Vector2(box.x, box.y))

    def _sound(self, leg: Leg) -> None:
        if leg.sound:
            self._cues.sound(*leg.sound, leg.end.at.x)


def _wanted(felt: Felt, loads: Sequence[Load]) -> dict[_Holder, int]:
    left = {stack.id: stack.count for stack in felt.stacks}
    wanted: dict[_Holder, int] = {}
    for column in (column for load in loads for column in load.columns):
        wanted[column] = min(column.count, left.get(column.stack, 0)) if column.stack else column.count
        left[column.stack] = left.get(column.stack, 0) - wanted[column]
    for stack in felt.stacks:
        site = stack.pile, stack.x, stack.y
        wanted[site] = wanted.get(site, 0) + left[stack.id]
    return wanted


def _pile(holder: _Holder) -> str:
    return holder.pile if isinstance(holder, Column) else holder[0]


def _batches(count: int) -> list[int]:
    """One by one, or in small heaps when there are many."""
    size, larger = divmod(count, batches := min(count, _MOST_IN_A_STREAM))
    return [size + (number < larger) for number in range(batches)]
