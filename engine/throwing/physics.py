"""Dice in the physics world.

A die meets the felt, the rail, chips and other dice as its true shape. Once it has slowed, it also gains a
spacer: a slippery ball that just holds its footprint. So dice slide off whatever they lean on, and stop
apart, in plain view and off the captions.
"""

import math
from functools import cache

import numpy as np
import rapier3d as rapier

from engine.felt.die_kinds import DieKind
from engine.felt.pieces import Box, Die
from engine.throwing.hand import HAND_HEIGHT
from engine.throwing.launch import FELT_TO_WORLD, Launch, PassingDice
from engine.throwing.measures import REACH
from engine.throwing.placing import keep_off, resting_dice, walls
from engine.throwing.quaternions import Floats
from engine.throwing.solids import solid_of
from engine.throwing.throw import ThrowRequest
from engine.throwing.world import GROUPS, RapierWorld, slippery

_FELT_FRICTION = 0.5
_DIE_FRICTION = 0.1
_FELT_BOUNCE = 0.58
_RAIL_BOUNCE = 0.7
_DIE_BOUNCE = 0.55
_BLOCK_BOUNCE = 0.45
_SPACER_BOUNCE = 0.1
_LINEAR_DAMPING = 0.1
_ANGULAR_DAMPING = 0.4
_HIGHEST_BOUNCE = 80
_W_FIRST = np.array([0, 1, 2, 6, 3, 4, 5])
"""Rapier gives a quaternion's w last."""


class Tray:
    """The dice of one throw. What goes in and comes out is in felt pixels."""

    def __init__(self, request: ThrowRequest, start: Launch, passing: list[PassingDice]) -> None:
        size = self._size = request.dice[0].size
        world = self.world = RapierWorld(size, start.gravity)
        self._to_felt = np.concatenate([size / FELT_TO_WORLD, np.ones(4)])
        self._fastest_rise = math.sqrt(2 * start.gravity * _HIGHEST_BOUNCE) / size
        # Two throws can meet head on, at twice the speed of one.
        world.set_steps(4 if passing else 2)
        self._add_felt_and_rail(walls(request.tray, size))
        for die in resting_dice(request):
            add_resting_die(world, die)
        for block in request.blocks:
            world.add_roofed(block, HAND_HEIGHT - size * REACH - 1, _BLOCK_BOUNCE)
        for box in keep_off(request):
            world.add_pillar(box, "keep-off", 0)
        self._frame = len(start.motion) - 1
        self._passing = [self._add_passing(other) for other in passing]
        self._damping = [solid_of(die.kind).damping for die in request.dice]
        dice = zip(request.dice, start.motion[-1], start.velocity / size, start.spin, strict=True)
        self._dice = [self._add_die(die.kind, *motion) for die, *motion in dice]
        self._unspaced = set(range(len(self._dice)))
        self._recorded: list[float] = []

    def advance(self) -> None:
        """Step on by a frame, and record it."""
        for step in range(1, self.world.steps + 1):
            if self._passing:
                self._move_passing(step / self.world.steps)
            self.world.rapier.step()
        self._frame += 1
        for body in self._dice:
            if (velocity := body.linvel).z > self._fastest_rise:
                # A dome, or a die that cannot give way, would otherwise fling it out of the picture.
                body.linvel = rapier.Vec3(velocity.x, velocity.y, self._fastest_rise)
            self._recorded += body.translation.to_tuple()
            self._recorded += body.rotation.to_tuple()

    def take_motion(self) -> Floats:
        """The frames recorded since the last call, as in a track."""
        poses, self._recorded = np.array(self._recorded).reshape(-1, len(self._dice), 7), []
        return np.asarray(poses.take(_W_FIRST, axis=2) * self._to_felt)

    def space(self, dice: list[int]) -> bool:
        """Give these dice their spacers. Gives whether any had none."""
        bare = self._unspaced.intersection(dice)
        for die in sorted(bare):
            hull, *_, spacer = (self.world.rapier.colliders[each] for each in self._dice[die].colliders)
            # The spacer meets everything else first, and far more cheaply.
            hull.collision_groups, spacer.is_enabled = GROUPS["corners"], True
            self._dice[die].wake_up(True)
        self._unspaced -= bare
        return bool(bare)

    def send(self, die: int, vx: float, vy: float, upward: float) -> None:
        """Give a die a new velocity, rolling forwards."""
        x, y, z = self.world.point(vx, vy, upward)
        body = self._dice[die]
        body.wake_up(True)
        body.linvel = rapier.Vec3(x, y, z)
        body.angvel = rapier.Vec3(-y, x, 0)

    def topple(self, die: int, upward: float, spin: Floats) -> None:
        body = self._dice[die]
        body.wake_up(True)
        body.linvel = rapier.Vec3(0, 0, upward / self._size)
        body.angvel = rapier.Vec3(*spin.tolist())

    def damp(self, extra: float) -> None:
        for body, damping in zip(self._dice, self._damping, strict=True):
            body.linear_damping = _LINEAR_DAMPING + extra / 2
            body.angular_damping = _ANGULAR_DAMPING + damping + extra

    def _add_felt_and_rail(self, box: Box) -> None:
        world = self.world
        felt = rapier.Collider.halfspace((0, 0, 1)).friction(_FELT_FRICTION).restitution(_FELT_BOUNCE)
        felt = felt.friction_combine_rule(rapier.CoefficientCombineRule.MAX)
        world.rapier.add_collider(felt.collision_groups(GROUPS["floor"]))
        world.add_walls(box, "wall", _RAIL_BOUNCE)

    def _add_die(self, kind: DieKind, pose: Floats, velocity: Floats, spin: Floats) -> rapier.RigidBody:
        body = rapier.RigidBody.dynamic().position(_placed(self.world, pose.tolist()))
        body = body.linvel(velocity.tolist()).angvel(spin.tolist()).linear_damping(_LINEAR_DAMPING)
        colliders = [_hull(kind, 1).mass(1), _spacer(1).enabled(False)]
        if kind == "d12":
            # Rapier knows only four corners of a face, so the fifth would sink in and the die rock for ever.
            solid = solid_of(kind)
            ball = rapier.SharedShape.ball(solid.rounding)
            corners = [(rapier.Isometry3.from_translation(*corner), ball) for corner in solid.core.tolist()]
            colliders.insert(
                1, slippery(rapier.Collider.compound([*corners]).density(0), "corners", _FELT_BOUNCE)
            )
        return self.world.add(body.angular_damping(_ANGULAR_DAMPING + solid_of(kind).damping), colliders)

    def _add_passing(self, other: PassingDice) -> tuple[list[rapier.RigidBody], Floats]:
        """Dice of an earlier throw keep to their track: they push, and cannot be pushed."""
        share = other.size / self._size
        poses = other.motion[min(self._frame, len(other.motion) - 1)].tolist()
        bodies = [
            self.world.add(
                rapier.RigidBody.kinematic_position_based().position(_placed(self.world, pose)),
                [_hull(kind, share), _spacer(share)],
            )
            for kind, pose in zip(other.kinds, poses, strict=True)
        ]
        return bodies, other.motion

    def _move_passing(self, share: float) -> None:
        for bodies, path in self._passing:
            if self._frame + 1 < len(path):
                before, after = path[self._frame], path[self._frame + 1]
                for body, pose in zip(bodies, (before + (after - before) * share).tolist(), strict=True):
                    body.set_next_kinematic_position(_placed(self.world, pose))


def add_resting_die(world: RapierWorld, die: Die) -> None:
    """It is fixed, so that it keeps its face whatever hits it."""
    solid, share = solid_of(die.kind), die.size / world.size
    pose = [die.x, die.y, die.size * solid.rest_height, *solid.rest_quaternion(die.face, die.yaw).tolist()]
    for collider in (_hull(die.kind, share), _spacer(share)):
        world.rapier.add_collider(collider.position(_placed(world, pose)))


def _placed(world: RapierWorld, pose: list[float]) -> rapier.Isometry3:
    x, y, height, *turn = pose
    return rapier.Isometry3(rapier.Vec3(*world.point(x, y, height)), rapier.Rotation3.from_quaternion(*turn))


def _hull(kind: DieKind, share: float) -> rapier.ColliderBuilder:
    return slippery(rapier.Collider.new(_shape(kind, share)), "die", _DIE_BOUNCE).friction(_DIE_FRICTION)


@cache
def _shape(kind: DieKind, share: float) -> rapier.SharedShape:
    solid = solid_of(kind)
    if solid is solid_of("d6"):
        core = (0.5 - solid.rounding) * share
        return rapier.Collider.round_cuboid(core, core, core, solid.rounding * share).build().shape
    core_points = (solid.core * share).astype(np.float32)
    return rapier.Collider.round_convex_hull(core_points, solid.rounding * share).build().shape


def _spacer(share: float) -> rapier.ColliderBuilder:
    return slippery(rapier.Collider.ball(REACH * share), "spacer", _SPACER_BOUNCE).density(0)
