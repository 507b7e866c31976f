"""Drops and throws that have left a hand but whose move is not yet on screen."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import Vector2

from engine.chips import BANK, ChipsMoved, kind_of
from engine.dice import DiceCleared, DiceLaid, DiceThrown
from engine.handling import ChipsRestacked
from engine.records import Event
from engine.spilling import ChipsSpilled
from engine.throwing.hand import FLY_ON_SECONDS
from game.felt.animation.clock import Clock
from game.felt.animation.dice import Flying
from game.felt.animation.held import Held
from game.felt.sync.playback import PlaybackStep, Shift
from net.session import Moved

_CHIPS_FLY_ON_SECONDS = 0.06
_FASTEST_TOSS = 1500
_GRACE_SECONDS = 0.3
"""Another player's empty hand is relayed sooner than the move that emptied it."""


@dataclass(eq=False)
class _Parked:
    held: Held
    number: int = 0
    until: float = float("inf")
    moved: Moved | None = None
    toss: tuple[float, Vector2, Vector2] | None = None
    """When and where tossed chips were let go, and their velocity. They fly on until the track comes."""
    then: Callable[[Moved], None] | None = None


class Unconfirmed:
    """Keeps dropped pieces where they were let go, by command number, until the host answers."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._parked: list[_Parked] = []
        self.shifts: dict[int, Shift] = {}
        self.throws: dict[int, Flying] = {}

    @property
    def in_hands(self) -> list[Held]:
        return [parked.held for parked in self._parked]

    @property
    def awaits_track(self) -> bool:
        return bool(self.throws) or any(parked.toss for parked in self._parked)

    def await_answer(self, held: Held, number: int, then: Callable[[Moved], None] | None = None) -> None:
        self._parked.append(_Parked(held, number, then=then))

    def await_spill(self, held: Held, number: int, velocity: Vector2) -> None:
        flying = Vector2() if self._clock.reduced_motion else velocity.clamp_magnitude(_FASTEST_TOSS)
        self._parked.append(_Parked(held, number, toss=(self._clock.now, held.at.copy(), flying)))

    def await_move(self, held: Held) -> None:
        self._parked.append(_Parked(held, until=self._clock.now + _GRACE_SECONDS))

    def lead(self, number: int) -> float:
        """How far into its track an own throw or toss has flown by itself."""
        if toss := next((parked.toss for parked in self._parked if parked.number == number), None):
            return min(self._clock.now - toss[0], _CHIPS_FLY_ON_SECONDS)
        flying = self.throws.get(number)
        return min(self._clock.now - flying.start, FLY_ON_SECONDS) if flying else 0.0

    def answered(self, moved: Moved, at_once: bool) -> None:
        """Unless the move is shown `at_once`, what it pays for waits where it is until its step."""
        self.shifts.pop(moved.number, None)
        self.throws.pop(moved.number, None)
        for parked in list(self._parked):
            if parked.number == moved.number if parked.number else spends(moved, parked.held):
                parked.moved, parked.until = moved, float("inf")
                if parked.then:
                    parked.then(moved)
        if at_once or any(
            isinstance(event, ChipsRestacked | ChipsSpilled | DiceThrown) for event in moved.move.events
        ):
            self._parked = [parked for parked in self._parked if parked.moved is not moved]

    def played(self, step: PlaybackStep) -> None:
        source = step.event.source if isinstance(step.event, ChipsMoved) else None
        self._parked = [
            parked
            for parked in self._parked
            if parked.moved is not step.moved or not (step.last or source in parked.held.chips)
        ]

    def declined(self, number: int) -> None:
        self.shifts.pop(number, None)
        self.throws.pop(number, None)
        self._parked = [parked for parked in self._parked if parked.number != number]

    def clear(self) -> None:
        self.shifts.clear()
        self.throws.clear()
        self._parked.clear()

    def update(self) -> bool:
        """Whether anything is waiting."""
        self._parked = [parked for parked in self._parked if self._clock.now < parked.until]
        for parked in self._parked:
            if parked.toss:
                since, start, velocity = parked.toss
                parked.held.at = start + velocity * min(self._clock.now - since, _CHIPS_FLY_ON_SECONDS)
        return bool(self._parked or self.throws)


def spends(moved: Moved, held: Held) -> bool:
    """Whether this move is what another player did with the pieces they held."""
    return moved.move.seat == held.seat and any(_uses(event, held) for event in moved.move.events)


def _uses(event: Event, held: Held) -> bool:
    if isinstance(event, ChipsMoved) and event.source == BANK:
        return kind_of(event.target) == held.fresh
    if isinstance(event, ChipsMoved | ChipsRestacked):
        return event.stack in dict(held.stacks)
    if isinstance(event, ChipsSpilled):
        return bool(dict(event.stacks).keys() & dict(held.stacks).keys())
    if isinstance(event, DiceThrown | DiceLaid):
        return any(die.id in held.die_ids or f"{die.colour} {die.kind}" == held.fresh for die in event.dice)
    return isinstance(event, DiceCleared) and any(die in held.die_ids for die in event.dice)
