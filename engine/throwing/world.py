"""A Rapier world in the felt's terms: its units, who meets whom, and what stands still in it.

Lengths inside the world are in die edges. Only this module, `physics` and `pucks` import Rapier.
"""

from collections.abc import Callable
from types import SimpleNamespace

import numpy as np
import rapier3d as rapier

from engine.felt.pieces import DIE_SIZE, Box
from engine.throwing.measures import COS_TILT
from engine.throwing.throw import FRAMES_PER_SECOND

Vector = tuple[float, float, float]

_SUBSTEPS = 2
_WALL = 400
_PARTS = ("floor", "wall", "roof", "block", "keep-off", "die", "corners", "spacer", "chip", "rim")
_MEETINGS = (
    ("die", ("floor", "wall", "roof", "die", "chip")),
    ("corners", ("floor",)),
    ("spacer", ("wall", "roof", "keep-off", "spacer", "chip")),
    ("chip", ("block",)),
    ("rim", ("rim",)),
)


def _groups(part: str) -> rapier.InteractionGroups:
    met = {b for a, others in _MEETINGS for b in others if a == part} | {
        a for a, others in _MEETINGS if part in others
    }
    bits = sum(1 << _PARTS.index(each) for each in met)
    return rapier.InteractionGroups(rapier.Group(1 << _PARTS.index(part)), rapier.Group(bits))


GROUPS = {part: _groups(part) for part in _PARTS}


class RapierWorld:
    """Converts felt pixels for Rapier, and steps it a frame at a time."""

    def __init__(self, size: int = DIE_SIZE, gravity: float = 0.0) -> None:
        self.size = size
        self.rapier = rapier.PhysicsWorld(gravity=(0, 0, -gravity / size))
        self.rapier.integration_parameters.num_solver_iterations = _SUBSTEPS
        self.rapier.integration_parameters.max_ccd_substeps = 0
        self.rapier.physics_pipeline.counters.disable()
        self.steps = 0
        self.set_steps(2)

    def set_steps(self, steps: int) -> None:
        if steps != self.steps:
            self.steps = steps
            self.rapier.integration_parameters.dt = 1 / FRAMES_PER_SECOND / steps

    def point(self, x: float, y: float, height: float = 0.0) -> Vector:
        return x / self.size, -y / COS_TILT / self.size, height / self.size

    def add(self, body: rapier.RigidBodyBuilder, colliders: list[rapier.ColliderBuilder]) -> rapier.RigidBody:
        return self.rapier.rigid_bodies[self.rapier.add_body(body, list(colliders))]

    def add_walls(self, box: Box, part: str, bounce: float) -> None:
        """Boxes, since the broad phase would pair a half-space with every piece."""
        outer = box.inset(-_WALL)
        for x in (outer.x, box.right):
            self.add_pillar(Box(x, outer.y, _WALL, outer.height), part, bounce)
        for y in (outer.y, box.bottom):
            self.add_pillar(Box(outer.x, y, outer.width, _WALL), part, bounce)

    def add_pillar(self, box: Box, part: str, bounce: float) -> None:
        """A box so tall that it only ever pushes sideways."""
        if min(box.width, box.height) > 0:
            across, down, _ = self.point(box.width / 2, -box.height / 2)
            middle = self.point(box.x + box.width / 2, box.y + box.height / 2)
            pillar = rapier.Collider.cuboid(across, down, 50).translation(middle)
            self.rapier.add_collider(slippery(pillar, part, bounce))

    def add_roofed(self, box: Box, ridge: float, bounce: float) -> None:
        """A box with a hipped roof, which sheds dice."""
        if min(box.width, box.height) > 0:
            corners = [(x, y) for x in (box.x, box.right) for y in (box.y, box.bottom)]
            points = [self.point(x, y, height) for x, y in corners for height in (0, self.size / 2)]
            hip = min(box.width, box.height) / 2
            points += [
                self.point(box.x + hip, box.y + hip, ridge),
                self.point(box.right - hip, box.bottom - hip, ridge),
            ]
            roofed = rapier.Collider.convex_hull(np.array(points, dtype=np.float32))
            self.rapier.add_collider(slippery(roofed, "roof", bounce))


def on_rapiers_thread(work: Callable[[], object]) -> None:
    """Do `work` on a worker thread of Rapier's, where a step never waits for another thread.

    From any other thread, Rapier hands parts of a busy step to a worker and sleeps. The only way onto
    a worker is a callback, so two balls are made to collide there.
    """
    world = rapier.PhysicsWorld()
    world.set_num_threads(1)
    world.event_handler = SimpleNamespace(handle_collision_event=lambda *_: work())
    ball = rapier.Collider.ball(1).active_events(rapier.ActiveEvents.COLLISION_EVENTS)
    for _ in range(2):
        world.add_body(rapier.RigidBody.dynamic(), [ball])
    world.step()


def slippery(collider: rapier.ColliderBuilder, part: str, bounce: float) -> rapier.ColliderBuilder:
    return collider.friction(0).restitution(bounce).collision_groups(GROUPS[part])
