"""Animating dice. Each is in one state at a time, and blends into the next without losing speed."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

import numpy as np

from engine.dice import Throw
from engine.felt.die_kinds import DieKind
from engine.felt.pieces import Box, Die
from engine.throwing import quaternions
from engine.throwing.hand import HAND_RISE, fly_on, held_poses
from engine.throwing.orientation import Pose, rest_pose, tipping_pose
from engine.throwing.solids import solid_of
from engine.throwing.throw import FRAMES_PER_SECOND
from engine.throwing.track import Impact, Track, decode
from game.felt.animation.clock import Clock, eased
from game.felt.animation.effects import Effects
from game.felt.animation.held import Held

TIP_SECONDS = 0.34
_CARRIED_HEIGHT = 22
_STILL = (0.3, 0.3, 0.3, 0.004, 0.004, 0.004, 0.004)
"""A die this close to its last position and rotation has stopped, as far as the eye can tell."""
_FADE_SECONDS = 0.22
_DEALT_FROM = 34
_JOIN_SECONDS = 0.13
_LONGEST_GLIDE = 0.42
_MANY = 6
_MOST_IMPACTS = 5


class DieState(Protocol):
    """What some dice are doing. It gives their poses, by die id, at any moment."""

    def poses(self, now: float) -> dict[int, Pose]: ...


@dataclass(frozen=True)
class AtRest:
    """Lying still on the felt."""

    die: Die

    def poses(self, now: float) -> dict[int, Pose]:
        return {self.die.id: rest_pose(self.die)}


@dataclass(frozen=True)
class Tipping:
    """Rolling over one edge to its next face."""

    die: Die
    """As it lay before."""
    start: float

    def poses(self, now: float) -> dict[int, Pose]:
        return {self.die.id: tipping_pose(self.die, (now - self.start) / TIP_SECONDS)}


@dataclass(frozen=True)
class Carried:
    """Held level, keeping their faces."""

    held: Held

    def poses(self, now: float) -> dict[int, Pose]:
        return {die.id: self._pose(die) for die in self.held.dice}

    def _pose(self, die: Die) -> Pose:
        at, resting = self.held.carried_to(die), rest_pose(die)
        return Pose(at.x, at.y, resting.height + _CARRIED_HEIGHT, resting.rotation)


@dataclass(frozen=True)
class Scooped:
    """Turning in a closed hand, ready to be thrown."""

    held: Held
    reduced_motion: bool = False

    def poses(self, now: float) -> dict[int, Pose]:
        held, at = self.held, self.held.drawn_at
        poses = held_poses(
            len(held.dice), held.dice[0].size, at.x, at.y + HAND_RISE, 0 if self.reduced_motion else held.spin
        )
        return {die.id: pose for die, pose in zip(held.dice, poses, strict=True)}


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
        poses = held_poses(len(self.dice), size, throw.x, throw.y, self.spin)
        flown = fly_on(poses, size, throw.x, throw.y, throw.vx, throw.vy, self.tray, now - self.start)
        return {die.id: pose for die, pose in zip(self.dice, flown, strict=True)}


class PoseOffset:
    """The difference between two poses, which is faded out to hide a change of state."""

    def __init__(self, pose: Pose, goal: Pose) -> None:
        self.x, self.y, self.height = pose.x - goal.x, pose.y - goal.y, pose.height - goal.height
        self.distance = math.hypot(self.x, self.y, self.height)
        w, *axis = quaternions.from_matrix(pose.rotation.dot(goal.rotation.T)).tolist()
        sine = math.hypot(*axis)
        self.angle = 2 * math.atan2(sine, abs(w))
        self._axis = [part / math.copysign(max(sine, 1e-9), w) for part in axis]

    def added_to(self, pose: Pose, share: float) -> Pose:
        # Rodrigues' formula: with the axis known, it costs a tenth of a slerp.
        (x, y, z), cos, sin = self._axis, math.cos(self.angle * share), math.sin(self.angle * share)
        a, b, c = x * (1 - cos), y * (1 - cos), z * (1 - cos)
        turn = (
            (a * x + cos, a * y - z * sin, a * z + y * sin),
            (b * x + z * sin, b * y + cos, b * z - x * sin),
            (c * x - y * sin, c * y + x * sin, c * z + cos),
        )
        x, y, height = pose.x + self.x * share, pose.y + self.y * share, pose.height + self.height * share
        return Pose(x, y, height, np.dot(turn, pose.rotation))


class TrackPlayer:
    """Plays the track of one throw against the clock."""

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

    def new_impacts(self, now: float) -> Sequence[Impact]:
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


class MovingDie(NamedTuple):
    pose: Pose
    size: float
    colour: str
    kind: DieKind


class FadingDie(NamedTuple):
    die: Die
    opacity: float


@dataclass
class _AnimatedDie:
    die: Die
    state: DieState
    gap: PoseOffset | None = None
    """How far it was from its state's pose when it entered that state."""
    size_gap: float = 0.0
    since: float = 0.0
    seconds: float = 0.0
    thrown_from: Die | None = None
    """As it lay, if a track took it straight from the felt."""
    tips: list[Tipping] = field(default_factory=list)


class DiceMotion:
    """Assigns each die its state, and sorts the dice into moving, still and fading for the renderer."""

    def __init__(self, dice: Sequence[Die], clock: Clock, effects: Effects) -> None:
        self._clock, self._effects = clock, effects
        self._dice = {die.id: _AnimatedDie(die, AtRest(die)) for die in dice}
        self._poses: dict[DieState, dict[int, Pose]] = {}
        self._leaving: list[tuple[Die, float]] = []
        self.moving: list[MovingDie] = []
        self.still: list[Die] = list(dice)
        self.fading: list[FadingDie] = []
        self.next_to_settle: Die | None = None
        """It joins the still ones in the next frame, so its picture can be made in this."""

    def tip(self, die: Die, delay: float) -> None:
        """Turn a die over from how it lay, once the chip that bumps it has had time to get there."""
        if (animated := self._dice.get(die.id)) and die.face < 6 and not self._clock.reduced_motion:
            start = max([self._clock.now + delay, *(tip.start + TIP_SECONDS for tip in animated.tips)])
            animated.tips.append(Tipping(die, start))

    def update(
        self,
        dice: Sequence[Die],
        in_hands: Sequence[Held],
        throws: Iterable[Flying],
        players: Sequence[TrackPlayer],
    ) -> bool:
        self._poses = {}
        cast = {die.id: die for die in dice} | {
            die.id: die for held in in_hands if held.fresh for die in held.dice
        }
        states = self._states(in_hands, throws, players)
        self._dismiss(cast)
        settling, stopped = self.next_to_settle, []
        self.moving, self.still = [], []
        for die in cast.values():
            animated = self._dice.get(die.id) or self._enter(die)
            tipping = self._tipping(animated) if animated.tips else None
            state = states.get(die.id) or tipping or AtRest(die)
            if (
                players
                and isinstance(animated.state, TrackPlayer)
                and isinstance(state, AtRest)
                and die != settling
            ):
                state = animated.state
                stopped.append(die)
            self._assign(animated, die, state)
            self._place(animated)
        # Drawing a die at rest costs as much as ten tumbling ones. So dice that have stopped settle in turn,
        # and wait while many others roll, unless many are waiting.
        is_time = stopped and not settling and (len(states) <= _MANY or len(stopped) > _MANY)
        self.next_to_settle = stopped[0] if is_time else None
        self._sound_impacts(players)
        return bool(self.moving or self.fading)

    def _states(
        self, in_hands: Sequence[Held], throws: Iterable[Flying], players: Sequence[TrackPlayer]
    ) -> dict[int, DieState]:
        states: dict[int, DieState] = {}
        for held in in_hands:
            state = Scooped(held, self._clock.reduced_motion) if held.scooped else Carried(held)
            states |= {die.id: state for die in held.dice}
        for flying in () if self._clock.reduced_motion else throws:
            states |= {die.id: flying for die in flying.dice}
        newest = {die.id: player for player in players for die in player.dice}
        for player in players:
            states |= {die: player for die in player.rolling(self._clock.now) if newest[die] is player}
        return states

    def _tipping(self, animated: _AnimatedDie) -> Tipping | None:
        while animated.tips and self._clock.now >= animated.tips[0].start + TIP_SECONDS:
            self._effects.sound("felt", 0.6, animated.tips.pop(0).die.x)
        return next(iter(animated.tips), None)

    def _enter(self, die: Die) -> _AnimatedDie:
        animated = self._dice[die.id] = _AnimatedDie(die, AtRest(die))
        if die.id > 0 and not self._clock.reduced_motion:
            resting = rest_pose(die)
            animated.gap = PoseOffset(resting._replace(height=resting.height + _DEALT_FROM), resting)
            animated.since, animated.seconds = self._clock.now, _FADE_SECONDS
        return animated

    def _dismiss(self, cast: dict[int, Die]) -> None:
        for gone in [animated for animated in self._dice.values() if animated.die.id not in cast]:
            del self._dice[gone.die.id]
            if isinstance(gone.state, AtRest) and not self._clock.reduced_motion:
                self._leaving.append((gone.die, self._clock.now))
        faded = [(die, start, self._clock.progress(start, _FADE_SECONDS)) for die, start in self._leaving]
        self._leaving = [(die, start) for die, start, progress in faded if progress < 1]
        self.fading = [FadingDie(die, 1 - progress) for die, _, progress in faded if progress < 1]

    def _assign(self, animated: _AnimatedDie, die: Die, state: DieState) -> None:
        if state != animated.state:
            # Both poses are of this instant, so the die goes on at the new state's speed with no pause.
            was = self._moving(animated)
            lay = animated.gap is None and isinstance(animated.state, AtRest)
            animated.thrown_from = animated.die if lay and isinstance(state, TrackPlayer) else None
            gap = PoseOffset(was.pose, self._pose(state, die))
            seamless = gap.distance < 1 and gap.angle < 0.1 and was.size == die.size
            animated.gap = None if seamless or self._clock.reduced_motion else gap
            animated.size_gap, animated.since = was.size - die.size, self._clock.now
            animated.seconds = _easing_seconds(state, gap.distance)
        animated.die, animated.state = die, state

    def _place(self, animated: _AnimatedDie) -> None:
        if animated.gap and self._clock.progress(animated.since, animated.seconds) >= 1:
            if isinstance(animated.state, AtRest) and animated.gap.height > 5:
                self._effects.sound("felt", 0.35, animated.die.x)
            animated.gap = None
        if animated.gap is None and isinstance(animated.state, AtRest):
            self.still.append(animated.die)
        elif animated.gap and animated.thrown_from and animated.since == self._clock.now:
            self.still.append(animated.thrown_from)
        else:
            self.moving.append(self._moving(animated))

    def _moving(self, animated: _AnimatedDie) -> MovingDie:
        pose, die = self._pose(animated.state, animated.die), animated.die
        if animated.gap is None:
            return MovingDie(pose, die.size, die.colour, die.kind)
        share = 1 - eased(self._clock.progress(animated.since, animated.seconds))
        pose, size = animated.gap.added_to(pose, share), die.size + animated.size_gap * share
        lowest = size * solid_of(die.kind).rest_height
        return MovingDie(pose._replace(height=max(pose.height, lowest)), size, die.colour, die.kind)

    def _pose(self, state: DieState, die: Die) -> Pose:
        if (poses := self._poses.get(state)) is None:
            poses = self._poses[state] = state.poses(self._clock.now)
        return poses.get(die.id) or rest_pose(die)

    def _sound_impacts(self, players: Sequence[TrackPlayer]) -> None:
        impacts = [impact for player in players for impact in player.new_impacts(self._clock.now)]
        for impact in sorted(impacts, key=lambda each: -each.strength)[:_MOST_IMPACTS]:
            self._effects.sound(impact.surface, impact.strength, impact.x)


def _easing_seconds(state: DieState, distance: float) -> float:
    if isinstance(state, AtRest):
        return min(0.12 + distance / 700, _LONGEST_GLIDE)
    return _JOIN_SECONDS + min(distance / 2000, 0.12)
