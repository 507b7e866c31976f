"""A tray of dice in Rapier. No other module imports it.

Lengths inside the world are in die edges. A die meets the felt as its true shape, and everything else as a
slippery ball that just holds its footprint. So dice slide off whatever they land on, and stop apart.
"""

import math

import numpy as np
import rapier3d as rapier

from engine.felt.pieces import Box, stack_height
from engine.throwing.hand import HAND_HEIGHT
from engine.throwing.launch import FELT_TO_WORLD, Launch, PassingDice
from engine.throwing.measures import COS_TILT, REACH
from engine.throwing.placing import Disc, die_disc, resting_dice, stack_disc, walls
from engine.throwing.quaternions import Floats
from engine.throwing.solids import Solid, solid_of
from engine.throwing.throw import FRAMES_PER_SECOND, ThrowRequest

_FELT_FRICTION = 0.5
_FELT_BOUNCE = 0.58
_RAIL_BOUNCE = 0.7
_DIE_BOUNCE = 0.55
_CHIP_BOUNCE = 0.45
_LINEAR_DAMPING = 0.1
_ANGULAR_DAMPING = 0.4
_HIGHEST_BOUNCE = 80

_MEETS_PIECES = rapier.InteractionGroups(rapier.Group.GROUP_1, rapier.Group.GROUP_1)
_CUBE = rapier.InteractionGroups(rapier.Group.GROUP_2, rapier.Group.GROUP_0)
_FELT = rapier.InteractionGroups(rapier.Group.GROUP_0, rapier.Group.GROUP_2)

Vector = tuple[float, float, float]


class Tray:
    """One throw's Rapier world. What goes in and comes out is in felt pixels."""

    def __init__(self, request: ThrowRequest, start: Launch, passing: list[PassingDice]) -> None:
        self._size = request.dice[0].size
        self._scale = FELT_TO_WORLD / self._size
        self._to_felt = np.concatenate([1 / self._scale, np.ones(4)])
        self._fastest_rise = math.sqrt(2 * start.gravity * _HIGHEST_BOUNCE) / self._size
        self._world = rapier.PhysicsWorld(gravity=(0, 0, -start.gravity / self._size))
        # Two throws can meet head on, at twice the speed of one.
        self._set_steps(4 if passing else 2)
        self._add_felt_and_rail(walls(request.tray, self._size))
        self._add_obstacles(request)
        self._frame = len(start.motion) - 1
        self._passing = [self._add_passing(other) for other in passing]
        self._solids = [solid_of(die.kind) for die in request.dice]
        dice = zip(self._solids, start.motion[-1], start.velocity / self._size, start.spin, strict=True)
        self._dice = [self._add_die(*die) for die in dice]

    def advance(self) -> Floats:
        """The next frame of the motion."""
        for step in range(1, self._steps + 1):
            self._move_passing(step / self._steps)
            self._world.step()
        self._frame += 1
        rows = []
        for body in self._dice:
            self._curb(body)
            turn = body.rotation
            rows.append((*body.translation.to_tuple(), turn.w, turn.i, turn.j, turn.k))
        poses: Floats = np.array(rows) * self._to_felt
        return poses

    def slow(self, is_slow: bool) -> None:
        """Dice that only roll and rock need one step a frame, unless another throw may still hit them."""
        if not self._passing:
            self._set_steps(1 if is_slow else 2)

    def send(self, die: int, vx: float, vy: float, upward: float) -> None:
        """Give a die a new velocity, rolling forwards."""
        x, y, z = self._point(vx, vy, upward)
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
        for body, solid in zip(self._dice, self._solids, strict=True):
            body.linear_damping = _LINEAR_DAMPING + extra / 2
            body.angular_damping = _ANGULAR_DAMPING + solid.damping + extra

    def _set_steps(self, steps: int) -> None:
        self._steps = steps
        self._world.integration_parameters.dt = 1 / FRAMES_PER_SECOND / steps

    def _curb(self, body: rapier.RigidBody) -> None:
        """A dome, or a die that cannot give way, would otherwise fling a fast die out of the picture."""
        x, y, upward = body.linvel.to_tuple()
        if upward > self._fastest_rise:
            body.linvel = rapier.Vec3(x, y, self._fastest_rise)

    def _point(self, x: float, y: float, height: float = 0.0) -> Vector:
        return x / self._size, -y / COS_TILT / self._size, height / self._size

    def _add_felt_and_rail(self, box: Box) -> None:
        felt = rapier.Collider.halfspace((0, 0, 1)).friction(_FELT_FRICTION).restitution(_FELT_BOUNCE)
        self._world.add_collider(felt.collision_groups(_FELT))
        far, near = self._point(box.x, box.y), self._point(box.right, box.bottom)
        for normal, corner in (((1, 0, 0), far), ((0, -1, 0), far), ((-1, 0, 0), near), ((0, 1, 0), near)):
            wall = rapier.Collider.halfspace(normal).translation(corner)
            self._world.add_collider(_slippery(wall, _RAIL_BOUNCE))

    def _add_obstacles(self, request: ThrowRequest) -> None:
        for die in resting_dice(request):
            self._add_post(die_disc(die), die.size / 2, _DIE_BOUNCE)
        for stack in request.stacks:
            self._add_post(stack_disc(stack, self._size), stack_height(stack.count) / 2, _CHIP_BOUNCE)
        for block in request.blocks:
            self._add_block(block)

    def _add_post(self, disc: Disc, height: float, bounce: float) -> None:
        """Upright as far as a die's centre, so that it stops one, and domed above, so that it sheds one."""
        top = self._point(disc.x, disc.y, max(height, self._size / 2))
        post = rapier.Collider.capsule_from_endpoints(
            self._point(disc.x, disc.y), top, disc.radius / self._size
        )
        self._world.add_collider(_slippery(post, bounce))

    def _add_block(self, box: Box) -> None:
        """A box with a hipped roof, which sheds dice and stays below the hand."""
        if min(box.width, box.height) <= 0:
            return
        corners = [(x, y) for x in (box.x, box.right) for y in (box.y, box.bottom)]
        points = [self._point(x, y, height) for x, y in corners for height in (0, self._size / 2)]
        hip, ridge = min(box.width, box.height) / 2, HAND_HEIGHT - self._size * REACH - 1
        points.append(self._point(box.x + hip, box.y + hip, ridge))
        points.append(self._point(box.right - hip, box.bottom - hip, ridge))
        roofed = rapier.Collider.convex_hull(np.array(points, dtype=np.float32))
        self._world.add_collider(_slippery(roofed, _CHIP_BOUNCE))

    def _add_die(self, solid: Solid, pose: Floats, velocity: Floats, spin: Floats) -> rapier.RigidBody:
        x, y, height, *turn = pose.tolist()
        place = rapier.Isometry3(
            rapier.Vec3(*self._point(x, y, height)), rapier.Rotation3.from_quaternion(*turn)
        )
        body = rapier.RigidBody.dynamic().position(place).linvel(velocity.tolist()).angvel(spin.tolist())
        body = body.linear_damping(_LINEAR_DAMPING).angular_damping(_ANGULAR_DAMPING + solid.damping)
        hulls = [
            hull.collision_groups(_CUBE).friction(_FELT_FRICTION).restitution(_FELT_BOUNCE)
            for hull in _die_colliders(solid)
        ]
        ball = _slippery(rapier.Collider.ball(REACH), _DIE_BOUNCE).density(0)
        return self._world.rigid_bodies[self._world.add_body(body, [*hulls, ball])]

    def _add_passing(self, other: PassingDice) -> tuple[list[rapier.RigidBody], Floats]:
        """Dice of an earlier throw keep to their track: they push, and cannot be pushed."""
        path = other.motion[..., :3] * self._scale
        bodies = []
        for centre in path[min(self._frame, len(path) - 1)].tolist():
            ball = _slippery(rapier.Collider.ball(REACH * other.size / self._size), _DIE_BOUNCE)
            body = rapier.RigidBody.kinematic_position_based().translation(centre)
            bodies.append(self._world.rigid_bodies[self._world.add_body(body, [ball])])
        return bodies, path

    def _move_passing(self, share: float) -> None:
        for bodies, path in self._passing:
            if self._frame + 1 < len(path):
                before, after = path[self._frame], path[self._frame + 1]
                for body, centre in zip(bodies, (before + (after - before) * share).tolist(), strict=True):
                    body.set_next_kinematic_translation(centre)


def _die_colliders(solid: Solid) -> list[rapier.ColliderBuilder]:
    if solid is solid_of("d6"):
        core = 0.5 - solid.rounding
        return [rapier.Collider.round_cuboid(core, core, core, solid.rounding).mass(1)]
    hull = rapier.Collider.round_convex_hull(solid.core.astype(np.float32), solid.rounding).mass(1)
    if solid is not solid_of("d12"):
        return [hull]
    # Rapier knows only four corners of a face, so the fifth would sink in and the die would rock for ever.
    ball = rapier.SharedShape.ball(solid.rounding)
    corners = [(rapier.Isometry3.from_translation(*corner), ball) for corner in solid.core.tolist()]
    return [hull, rapier.Collider.compound([*corners]).density(0)]


def _slippery(collider: rapier.ColliderBuilder, bounce: float) -> rapier.ColliderBuilder:
    return collider.friction(0).restitution(bounce).collision_groups(_MEETS_PIECES)
