"""Pieces held in a hand. They are only drawn there: the table changes when a move is made."""

from dataclasses import dataclass, field

from pygame import Vector2

from engine.felt.die_kinds import DIE_KINDS
from engine.felt.pieces import TALLEST_STACK, Die, Stack
from engine.records import SeatId
from game.felt.animation.clock import caught_up
from game.felt.projection import whole
from game.felt.scene import Prop
from game.prompts.targets import Lift

_LEAD_LAG = 0.03
_LEAD_SLACK = 5
_FAN_LAG = 0.016
_FAN_SLACK = 11
_HOMING_LAG = 0.05
_SHAKE_SPEED = 260
_SHAKES_TO_SCOOP = 2.3
_SHAKE_FADES_IN = 0.5


@dataclass(eq=False)
class HeldChips:
    """Chips from one stack, or from a supply if `stack` is 0. Each trails the one beneath, so they fan."""

    source: tuple[str, ...]
    """The piles of the chips that there are to take, from the bottom up."""
    count: int
    stack: int = 0
    offset: Vector2 = field(default_factory=Vector2)
    positions: list[Vector2] = field(default_factory=list)
    """Where those that are drawn are, from the bottom up."""
    sliding: bool = False
    """It stays on the cloth, and is not lifted."""
    pushed: bool = False
    """It was not picked up, but was in the way of chips that slide."""
    seed: int = 0
    """How the stack that it came from is arranged."""
    _slack: float = 0.0

    @classmethod
    def of(cls, stack: Stack, count: int, offset: Vector2 | None = None) -> "HeldChips":
        return cls(stack.chips, count, stack.id, offset or Vector2(), seed=stack.x + stack.y)

    @property
    def chips(self) -> tuple[str, ...]:
        return self.source[-self.count :] if self.stack else self.source * self.count

    def fill(self, count: int, source: Vector2, hand: Vector2) -> None:
        if not self.positions:
            self._slack = source.distance_to(hand + self.offset)
        drawn = min(count, TALLEST_STACK)
        self.positions = self.positions[:drawn] + [source.copy() for _ in range(drawn - len(self.positions))]

    def follow(self, hand: Vector2, dt: float, reduced_motion: bool) -> bool:
        """Whether it is still catching up."""
        self._slack *= 1 - caught_up(dt, _LEAD_LAG)
        goal = leader = hand + self.offset
        lag, slack = _LEAD_LAG, max(self._slack, _LEAD_SLACK)
        for chip in self.positions:
            gap = (chip - leader) * (0 if reduced_motion else 1 - caught_up(dt, lag))
            chip.update(leader + gap.clamp_magnitude(slack) if gap.length() > 0.1 else leader)
            leader, lag, slack = chip, _FAN_LAG, _FAN_SLACK
        return any(chip != goal for chip in self.positions)


@dataclass(eq=False)
class Held:
    """Everything that one hand holds: chips, dice or a prop."""

    seat: SeatId
    at: Vector2
    columns: list[HeldChips] = field(default_factory=list)
    dice: tuple[Die, ...] = ()
    scooped: bool = False
    """The dice turn in a closed hand, to be thrown, rather than being carried level."""
    shaken: bool = False
    picked: int = 0
    """The die that the hand went down on, if a long press then scooped up its fellows."""
    prop: Prop | None = None
    fresh: str = ""
    pull: Vector2 = field(default_factory=Vector2)
    """Towards the target that it would snap to."""
    spin: float = 0.0

    def __post_init__(self) -> None:
        self.origin = self.at.copy()
        self.pushed_to = self.at.copy()
        self._last = self.at.copy()
        self._heading = Vector2()
        self._shakes = 0.0

    @classmethod
    def supplied(cls, seat: SeatId, at: Vector2, piece: str, count: int) -> "Held":
        """`piece` is as in `Prop.supplies`."""
        colour, _, kind = piece.partition(" ")
        if kind not in DIE_KINDS:
            return cls(seat, at, [HeldChips((colour,), count)], fresh=piece)
        held = cls(seat, at, fresh=piece)
        held.dice = (Die(-id(held), seat, *whole(at), face=1, colour=colour, kind=kind),)
        return held

    @property
    def drawn_at(self) -> Vector2:
        return self.at + self.pull

    @property
    def count(self) -> int:
        return len(self.chips)

    @property
    def chips(self) -> tuple[str, ...]:
        return tuple(chip for column in self.columns if not column.pushed for chip in column.chips)

    @property
    def stacks(self) -> tuple[tuple[int, int], ...]:
        return tuple((column.stack, column.count) for column in self.columns if column.stack)

    @property
    def sliding(self) -> bool:
        return bool(self.columns) and self.columns[0].sliding

    @property
    def die_ids(self) -> tuple[int, ...]:
        return () if self.fresh else tuple(die.id for die in self.dice)

    @property
    def lift(self) -> Lift:
        at = whole(self.at)
        if self.prop:
            return Lift(self.seat, prop=self.prop.key, at=at)
        if self.fresh:
            return Lift(self.seat, count=self.count or len(self.dice), fresh=self.fresh, at=at)
        piles, lifted = set(self.chips), self.stacks[: 1 if self.sliding else None]
        pile, stack = (piles.pop(), self.columns[0].stack) if len(piles) == 1 else ("", 0)
        return Lift(self.seat, pile, self.count, stack, self.die_ids, stacks=lifted, chips=self.chips, at=at)

    def carried_to(self, die: Die) -> Vector2:
        return self.drawn_at - self.origin + die.at

    def go_home(self, dt: float) -> bool:
        """Slide towards where it was picked up, and give whether it is still on its way."""
        self.at, self.pull = self.drawn_at.lerp(self.origin, caught_up(dt, _HOMING_LAG)), Vector2()
        return self.at.distance_to(self.origin) > 2

    def shake(self, dt: float) -> float:
        """Turn the dice with the hand's motion, and give how hard they knock together just now."""
        velocity = (self.at - self._last) / max(dt, 1e-3)
        self._last = self.at.copy()
        speed = velocity.length()
        self.spin += dt * (0.7 + min(speed / 250, 3.5))
        self._shakes *= 1 - caught_up(dt, _SHAKE_FADES_IN)
        if speed < _SHAKE_SPEED or velocity.dot(self._heading) > 0:
            return 0.0
        self._heading, self._shakes = velocity, self._shakes + 1
        if self._shakes > _SHAKES_TO_SCOOP and not (self.prop or self.fresh):
            self.scooped = self.shaken = True
        return min(0.45 + speed / 1800, 1.0) if self.scooped else 0.0
