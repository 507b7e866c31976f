"""Each die plays one role at a time, and eases from one into the next without losing its speed."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

import numpy as np

from engine.dice import Throw
from engine.felt.pieces import Box, Die
from engine.throwing import quaternions
from engine.throwing.hand import HAND_RISE, fly_on, held_poses
from engine.throwing.orientation import Pose, rest_pose, tipping_pose
from engine.throwing.throw import FRAMES_PER_SECOND
from engine.throwing.track import Impact, Track, decode
from game.felt.animation.clock import Tempo, eased
from game.felt.animation.effects import Cues
from game.felt.animation.held import Load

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


_IDENTITY = np.eye(3)


class Gap:
    def __init__(self, pose: Pose, goal: Pose) -> None:
        self.x, self.y, self.height = pose.x - goal.x, pose.y - goal.y, pose.height - goal.height
        self.distance = math.hypot(self.x, self.y, self.height)
        w, *axis = quaternions.from_matrix(pose.rotation @ goal.rotation.T).tolist()
        sine = math.hypot(*axis)
        self.angle = 2 * math.atan2(sine, abs(w))
        x, y, z = (part / math.copysign(max(sine, 1e-9), w) for part in axis)
        self._across = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
        self._inwards = self._across @ self._across

    def added_to(self, pose: Pose, share: float) -> Pose:
        # Rodrigues' formula: with the axis known, it costs a tenth of a slerp.
        angle = self.angle * share
        turn = _IDENTITY + math.sin(angle) * self._across + (1 - math.cos(angle)) * self._inwards
        x, y, height = pose.x + self.x * share, pose.y + self.y * share, pose.height + self.height * share
        return Pose(x, y, height, turn @ pose.rotation)


_STILL = (0.3, 0.3, 0.3, 0.004, 0.004, 0.004, 0.004)
"""A die this close to its last position and rotation has stopped, as far as the eye can tell."""


class Tumble:
    def __init__(self, dice: tuple[Die, ...], track: bytes, lead: float = 0.0) -> None:
        """`lead` is how much of the flight the thrower has seen already."""
        self.dice = dice
        """As they come to rest."""
        self.start: float | None = None
        decoded = decode(track)
        self._track = decoded if decoded and decoded.count == len(dice) else None
        self._stops = dict(zip((die.id for die in dice), _stops(self._track), strict=False))
        self._lead = lead
        self._heard = 0.0

    @property
    def has_track(self) -> bool:
        return self._track is not None

    @property
    def end(self) -> float:
        return (self.start or 0.0) + max(self._stops.values(), default=self._lead)

    def begin(self, now: float, skip: bool) -> None:
        self.start = now - self._lead
        if skip:
            self._track, self._stops = None, {}

    def rolling(self, now: float) -> list[int]:
        """The dice that have yet to stop."""
        start = now if self.start is None else self.start
        return [die for die, stop in self._stops.items() if now < start + stop]

    def poses(self, now: float) -> dict[int, Pose]:
        if self._track is None or self.start is None:
            return {}
        return dict(zip(self._stops, self._track.poses(now - self.start), strict=True))

    def new_impacts(self, now: float) -> list[Impact]:
        if self._track is None or self.start is None:
            return []
        heard, self._heard = self._heard, now - self.start
        return self._track.impacts_between(heard, self._heard)


def _stops(track: Track | None) -> list[float]:
    if track is None:
        return []
    astir = (np.abs(track.motion - track.motion[-1]) > _STILL).any(axis=2)
    frames = (astir * np.arange(1, len(astir) + 1)[:, None]).max(axis=0)
    return [frame / FRAMES_PER_SECOND for frame in frames.tolist()]


_FADE_SECONDS = 0.22
_DEALT_FROM = 34
_JOIN_SECONDS = 0.13
_LONGEST_GLIDE = 0.42
_MOST_IMPACTS = 5


class MovingDie(NamedTuple):
    pose: Pose
    size: float
    colour: str


class FadingDie(NamedTuple):
    die: Die
    opacity: float


@dataclass
class _Actor:
    die: Die
    role: Role
    gap: Gap | None = None
    """How far it was from its role's pose when it took the role on."""
    size_gap: float = 0.0
    since: float = 0.0
    seconds: float = 0.0
    tips: list[Tipping] = field(default_factory=list)


class DiceMotion:
    def __init__(self, dice: Sequence[Die], tempo: Tempo, cues: Cues) -> None:
        self._tempo, self._cues = tempo, cues
        self._actors = {die.id: _Actor(die, Resting(die)) for die in dice}
        self._poses: dict[Role, dict[int, Pose]] = {}
        self._leaving: list[tuple[Die, float]] = []
        self.moving: list[MovingDie] = []
        self.still: list[Die] = list(dice)
        self.fading: list[FadingDie] = []

    def tip(self, die: Die, delay: float) -> None:
        """Turn a die over from how it lay, once the chip that bumps it has had time to get there."""
        if (actor := self._actors.get(die.id)) and die.face < 6 and not self._tempo.calm:
            start = max([self._tempo.now + delay, *(tip.start + TIP_SECONDS for tip in actor.tips)])
            actor.tips.append(Tipping(die, start))

    def update(
        self, dice: Sequence[Die], loads: Sequence[Load], throws: Iterable[Flying], tumbles: Sequence[Tumble]
    ) -> bool:
        self._poses = {}
        cast = {die.id: die for die in dice} | {
            die.id: die for load in loads if load.fresh for die in load.dice
        }
        roles = self._roles(loads, throws, tumbles)
        self._dismiss(cast)
        self.moving, self.still = [], []
        for die in cast.values():
            actor = self._actors.get(die.id) or self._enter(die)
            tipping = self._tipping(actor)
            self._assign(actor, die, roles.get(die.id) or tipping or Resting(die))
            self._place(actor)
        self._sound_impacts(tumbles)
        return bool(self.moving or self.fading)

    def _roles(
        self, loads: Sequence[Load], throws: Iterable[Flying], tumbles: Sequence[Tumble]
    ) -> dict[int, Role]:
        roles: dict[int, Role] = {}
        for load in loads:
            held = Scooped(load, self._tempo.calm) if load.scooped else Carried(load)
            roles |= {die.id: held for die in load.dice}
        for flying in () if self._tempo.calm else throws:
            roles |= {die.id: flying for die in flying.dice}
        newest = {die.id: tumble for tumble in tumbles for die in tumble.dice}
        for tumble in tumbles:
            roles |= {die: tumble for die in tumble.rolling(self._tempo.now) if newest[die] is tumble}
        return roles

    def _tipping(self, actor: _Actor) -> Tipping | None:
        while actor.tips and self._tempo.now >= actor.tips[0].start + TIP_SECONDS:
            self._cues.sound("felt", 0.6, actor.tips.pop(0).die.x)
        return next(iter(actor.tips), None)

    def _enter(self, die: Die) -> _Actor:
        actor = self._actors[die.id] = _Actor(die, Resting(die))
        if die.id > 0 and not self._tempo.calm:
            resting = rest_pose(die)
            actor.gap = Gap(resting._replace(height=resting.height + _DEALT_FROM), resting)
            actor.since, actor.seconds = self._tempo.now, _FADE_SECONDS
        return actor

    def _dismiss(self, cast: dict[int, Die]) -> None:
        for gone in [actor for actor in self._actors.values() if actor.die.id not in cast]:
            del self._actors[gone.die.id]
            if isinstance(gone.role, Resting) and not self._tempo.calm:
                self._leaving.append((gone.die, self._tempo.now))
        faded = [(die, start, self._tempo.progress(start, _FADE_SECONDS)) for die, start in self._leaving]
        self._leaving = [(die, start) for die, start, progress in faded if progress < 1]
        self.fading = [FadingDie(die, 1 - progress) for die, _, progress in faded if progress < 1]

    def _assign(self, actor: _Actor, die: Die, role: Role) -> None:
        if role != actor.role:
            # Both poses are of this instant, so the die goes on at the new role's speed with no pause.
            was = self._moving(actor)
            gap = Gap(was.pose, self._pose(role, die))
            seamless = gap.distance < 1 and gap.angle < 0.1 and was.size == die.size
            actor.gap = None if seamless or self._tempo.calm else gap
            actor.size_gap, actor.since = was.size - die.size, self._tempo.now
            actor.seconds = _easing_seconds(role, gap.distance)
        actor.die, actor.role = die, role

    def _place(self, actor: _Actor) -> None:
        if actor.gap and self._tempo.progress(actor.since, actor.seconds) >= 1:
            if isinstance(actor.role, Resting) and actor.gap.height > 5:
                self._cues.sound("felt", 0.35, actor.die.x)
            actor.gap = None
        if actor.gap is None and isinstance(actor.role, Resting):
            self.still.append(actor.die)
        else:
            self.moving.append(self._moving(actor))

    def _moving(self, actor: _Actor) -> MovingDie:
        pose, die = self._pose(actor.role, actor.die), actor.die
        if actor.gap is None:
            return MovingDie(pose, die.size, die.colour)
        share = 1 - eased(self._tempo.progress(actor.since, actor.seconds))
        pose, size = actor.gap.added_to(pose, share), die.size + actor.size_gap * share
        return MovingDie(pose._replace(height=max(pose.height, size / 2)), size, die.colour)

    def _pose(self, role: Role, die: Die) -> Pose:
        if role not in self._poses:
            self._poses[role] = role.poses(self._tempo.now)
        return self._poses[role].get(die.id) or rest_pose(die)

    def _sound_impacts(self, tumbles: Sequence[Tumble]) -> None:
        impacts = [impact for tumble in tumbles for impact in tumble.new_impacts(self._tempo.now)]
        for impact in sorted(impacts, key=lambda each: -each.strength)[:_MOST_IMPACTS]:
            self._cues.sound(impact.surface, impact.strength, impact.x)


def _easing_seconds(role: Role, distance: float) -> float:
    if isinstance(role, Resting):
        return min(0.12 + distance / 700, _LONGEST_GLIDE)
    return _JOIN_SECONDS + min(distance / 2000, 0.12)
