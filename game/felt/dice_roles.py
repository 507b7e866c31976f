"""What a die can be doing, besides tumbling. Each role gives the poses of its dice at a moment."""

from dataclasses import dataclass
from typing import Protocol

from engine.dice import Throw
from engine.felt.hand import HAND_RISE, fly_on, held_poses
from engine.felt.orientation import Pose, rest_pose, tipping_pose
from engine.felt.pieces import Box, Die
from game.felt.loads import Load

TIP_SECONDS = 0.34
_CARRIED_HEIGHT = 22


class Role(Protocol):
    def poses(self, now: float) -> dict[int, Pose]: ...


@dataclass(frozen=True)
class Resting:
    die: Die

    def poses(self, now: float) -> dict[int, Pose]:
        return {self.die.id: rest_pose(self.die)}


@dataclass(frozen=True)
class Tipping:
    die: Die
    """As it lay before."""
    start: float

    def poses(self, now: float) -> dict[int, Pose]:
        return {self.die.id: tipping_pose(self.die, (now - self.start) / TIP_SECONDS)}


@dataclass(frozen=True)
class Carried:
    load: Load

    def poses(self, now: float) -> dict[int, Pose]:
        return {die.id: self._pose(die) for die in self.load.dice}

    def _pose(self, die: Die) -> Pose:
        at, resting = self.load.carried_to(die), rest_pose(die)
        return Pose(at.x, at.y, resting.height + _CARRIED_HEIGHT, resting.rotation)


@dataclass(frozen=True)
class Scooped:
    load: Load
    calm: bool = False

    def poses(self, now: float) -> dict[int, Pose]:
        load, at = self.load, self.load.drawn_at
        held = held_poses(
            len(load.dice), load.dice[0].size, at.x, at.y + HAND_RISE, 0 if self.calm else load.spin
        )
        return {die.id: pose for die, pose in zip(load.dice, held, strict=True)}


@dataclass(frozen=True, eq=False)
class Flying:
    """This window's own throw, from the hand until the host's track arrives."""

    dice: tuple[Die, ...]
    throw: Throw
    spin: float
    tray: Box
    start: float

    def poses(self, now: float) -> dict[int, Pose]:
        throw, size = self.throw, self.dice[0].size
        held = held_poses(len(self.dice), size, throw.x, throw.y, self.spin)
        flown = fly_on(held, size, throw.x, throw.y, throw.vx, throw.vy, self.tray, now - self.start)
        return {die.id: pose for die, pose in zip(self.dice, flown, strict=True)}
