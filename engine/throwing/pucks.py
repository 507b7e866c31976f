"""Chips in the physics world.

Chips that turn freely are slow to simulate and end leaning, so a stack is one upright puck that only slides.
When it is struck hard, its upper chips fall away by formula, and each becomes a puck where it lands.
"""

import math
import random
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

import numpy as np
import rapier3d as rapier

from engine.felt.pieces import CHIP_RADIUS, CHIP_THICKNESS, Spill, Stack, stack_height
from engine.felt.stacks import MOST_STACKS
from engine.throwing.chip_track import (
    FRAMES_A_TICK,
    TICKS_PER_SECOND,
    ChipImpact,
    ChipPath,
    ChipSurface,
    ChipTrack,
)
from engine.throwing.fences import Fence, caught_by_pot, fence_for_knock, fence_for_toss
from engine.throwing.hand import HAND_HEIGHT, HELD_LIFT
from engine.throwing.measures import COS_TILT, REACH
from engine.throwing.placing import hidden_behind, resting_dice
from engine.throwing.throw import ThrowRequest
from engine.throwing.track_header import MAX_IMPACTS
from engine.throwing.world import RapierWorld, slippery

_CHIP_MASS = 0.25
"""That of a die is 1."""
_BOUNCE = 0.45
_DRAG = 5.0
_GRIP = 13.0
"""The drag on slow chips: cloth stops them short, and does not let them drift."""
_LOOSE_RIM = 15.0
"""Lone chips ride up on one another, so they meet at less than their radius."""
_LEAST_RIM = 7.0
_SLACK = 2.0
"""Rims that begin closer than twice this would wake a whole heap at the lightest touch."""
_STACKS_LEFT_FOR_HANDS = 10
_FALL = 1700
"""In drawn pixels a second, each second."""
# Speeds, in felt pixels a second.
_FASTEST = 1900
_GRIPS_AT = 170
_STOPS_AT = 30
_TOPPLES_AT = 1000
"""A jolt of this, divided by a stack's count, brings its top down."""
_HEARD_FROM = 70
_LOUDEST = 900
_WEDGED_AFTER, _WEDGED_FROM = 4, 15
"""Chips that have stopped for so many ticks, this late in a throw, become fixed.

Rapier keeps a whole heap awake while anything touches it, which is slow.
"""

_FLAT = rapier.LockedAxes.ROTATION_LOCKED | rapier.LockedAxes.TRANSLATION_LOCKED_Z
_SLIDING = rapier.RigidBody.dynamic().locked_axes(_FLAT).gravity_scale(0).linear_damping(_DRAG)
_LYING = _SLIDING.sleeping(True)


@dataclass(eq=False, slots=True)
class _Puck:
    """`count` chips of a stack, from its level `low` up."""

    source: Stack
    low: int
    count: int
    x: float
    y: float
    fence: Fence | None = None
    vx: float = 0.0
    vy: float = 0.0
    lift: float = 0.0
    rise: float = 0.0
    rim: float = 0.0
    drag: float = _DRAG
    solid_from: float = math.inf
    """The tick at which a tossed chip would hit something in the air."""
    tossed: bool = False
    still_for: int = 0
    body: rapier.RigidBody | None = None
    handle: rapier.RigidBodyHandle | None = None
    start: int = 0
    path: list[tuple[float, float, float]] = field(default_factory=list)


class Pucks:
    """Every stack on the felt, with the paths of those that move."""

    def __init__(
        self, world: RapierWorld, request: ThrowRequest, frame: int, dice: list[list[float]]
    ) -> None:
        """`dice` is where the thrown dice are, at the `frame` at which physics takes over."""
        chance, self._dice = random.Random(request.seed), dice
        self._world, self._request, self._tick, self._chance = world, request, frame // FRAMES_A_TICK, chance
        self._pucks: list[_Puck] = []
        self._bodies: dict[rapier.RigidBodyHandle, _Puck] = {}
        self._aloft: list[_Puck] = []
        self._impacts: list[ChipImpact] = []
        self._room = MOST_STACKS - _STACKS_LEFT_FOR_HANDS - len(request.stacks)
        self.moving = len(request.tossed)
        """How many moved in the last tick."""
        self._off_rail = request.felt.inset(CHIP_RADIUS + 12)
        world.add_walls(request.felt, "block", _BOUNCE)
        for block in request.blocks:
            world.add_pillar(block, "block", _BOUNCE)
        self._lay_out()
        self._toss()

    def advance(self) -> None:
        """Take note of a tick that the world has stepped."""
        self._tick += 1
        self.moving = len(self._aloft)
        aloft, self._aloft = self._aloft, []
        for handle in self._world.rapier.active_bodies():
            if puck := self._bodies.get(handle):
                self._slide(puck)
        for puck in aloft:
            self._fall(puck)

    def stacks(self) -> tuple[Stack, ...]:
        """As they lie just now."""
        return tuple(
            Stack(0, puck.source.chips[: puck.count], round(puck.x), round(puck.y))
            if puck.path
            else puck.source
            for puck in self._pucks
        )

    def outcome(self) -> tuple[tuple[Spill, ...], ChipTrack]:
        parts: dict[int, list[_Puck]] = {}
        for puck in sorted(self._pucks, key=lambda each: each.low):
            parts.setdefault(puck.source.id, []).append(puck)
        spills, paths = [], []
        for stack_id, pucks in parts.items():
            source, first = pucks[0].source, pucks[0]
            if len(pucks) > 1 or first.tossed or math.dist(source.at, (first.x, first.y)) > 1.5:
                spills.append(
                    Spill(source, tuple((each.count, round(each.x), round(each.y)) for each in pucks))
                )
                paths += [
                    ChipPath.through(stack_id, part, each.start, each.tossed, _ended(each))
                    for part, each in enumerate(pucks)
                    if each.path
                ]
        loudest = sorted(self._impacts, key=lambda impact: -impact.percent)[: MAX_IMPACTS // 4]
        return tuple(spills), ChipTrack(tuple(paths), tuple(sorted(loudest, key=lambda each: each.tick)))

    def _lay_out(self) -> None:
        tossed = dict(self._request.tossed)
        left = [(stack, stack.count - tossed.get(stack.id, 0)) for stack in self._request.stacks]
        self._pucks = [_Puck(stack, 0, count, stack.x, stack.y) for stack, count in left if count]
        points = np.array([complex(puck.x, puck.y / COS_TILT) for puck in self._pucks])
        apart = np.abs(points[:, None] - points) + np.diag(np.full(len(points), np.inf))
        for puck, nearest in zip(self._pucks, apart.min(axis=1, initial=np.inf).tolist(), strict=True):
            # Stacks that lean on one another already must not spring apart.
            self._make_solid(puck, nearest / 2 - _SLACK)

    def _toss(self) -> None:
        request, chance = self._request, self._chance
        if not request.tossed:
            return
        lifted = [
            (stack, count) for each, count in request.tossed for stack in request.stacks if stack.id == each
        ]
        total = sum(count for _, count in lifted)
        pace = min(1.0, _FASTEST / max(math.hypot(request.vx, request.vy), 1))
        vx, vy = request.vx * pace, request.vy * pace
        spread = 0 if total == 1 else 30 + 3 * min(total, 20) + 0.07 * math.hypot(vx, vy)
        obstacles = [(puck.x, puck.y, CHIP_RADIUS + puck.rim) for puck in self._pucks]
        obstacles += [(die.x, die.y, CHIP_RADIUS + die.size * REACH) for die in resting_dice(request)]
        self._room -= sum(count < stack.count for stack, count in lifted)
        for stack, count in lifted:
            fence = fence_for_toss(request.layout, request.felt, stack)
            x, y = (
                hand + own - sum(others) / len(lifted)
                for hand, own, *others in zip(
                    (request.x, request.y), stack.at, *(s.at for s, _ in lifted), strict=True
                )
            )
            x, y = fence.nearest(x, y)
            fence = caught_by_pot(request.layout, request.felt, stack, x, y) or fence
            for low, size in self._clumps(stack.count - count, count, replacing=True):
                share = 1 if total == 1 else chance.uniform(0.62, 1.0)
                puck = _Puck(stack, low, size, x, y, fence, tossed=True)
                puck.vx, puck.vy = vx * share + chance.gauss(0, spread), vy * share + chance.gauss(0, spread)
                puck.lift = HELD_LIFT + min(low - stack.count + count, 20) * CHIP_THICKNESS
                puck.rise = 0 if total == 1 else chance.uniform(0, 130)
                puck.solid_from = self._tick + _ticks_to_hit(puck, obstacles)
                self._let_fall(puck)

    def _clumps(self, low: int, count: int, replacing: bool = False) -> list[tuple[int, int]]:
        """Chips part one from another, as far as the felt has room for more stacks."""
        clumps = min(count, max(self._room, 0) + replacing)
        self._room -= clumps - replacing
        edges = [low + count * index // clumps for index in range(clumps + 1)]
        return [(edge, above - edge) for edge, above in pairwise(edges)]

    def _let_fall(self, puck: _Puck) -> None:
        puck.start, puck.path = self._tick, [(puck.x, puck.y, puck.lift)]
        self._pucks.append(puck)
        self._aloft.append(puck)

    def _make_solid(self, puck: _Puck, room: float, fixed: bool = False) -> None:
        world, size = self._world, self._world.size
        puck.rim = max(min(_LOOSE_RIM if puck.count < 3 else CHIP_RADIUS - 1, room), _LEAST_RIM)
        # It is domed, to shed a die, and ducks if dice are let go right above it.
        top = float(stack_height(puck.count))
        if top > 30 and any(math.dist(die, (puck.x, puck.y)) < CHIP_RADIUS + size for die in self._dice):
            top = HAND_HEIGHT - size * REACH - CHIP_RADIUS
        if fixed or (puck.source.id in self._request.fixed and not puck.tossed):
            body = rapier.RigidBody.fixed()
        else:
            body = _SLIDING.linvel(world.point(puck.vx, puck.vy)) if puck.path else _LYING
        colliders = [_dome(top, puck.count, size), _rim(math.floor(puck.rim * 4) / 4, size)]
        if self._request.dice and (hidden := hidden_behind(puck.count, size)):
            colliders.append(_shade(hidden, size))
        puck.drag = _DRAG
        puck.handle = world.rapier.add_body(body.translation(world.point(puck.x, puck.y)), [*colliders])
        puck.body, self._bodies[puck.handle] = world.rapier.rigid_bodies[puck.handle], puck

    def _slide(self, puck: _Puck) -> None:
        body, across = puck.body, self._world.size
        assert body is not None
        down = -across * COS_TILT
        (x, y, _), (vx, vy, _) = body.translation.to_tuple(), body.linvel.to_tuple()
        x, y, vx, vy = x * across, y * down, vx * across, vy * down
        speed = math.hypot(vx, vy)
        if speed < _STOPS_AT and abs(x - puck.x) + abs(y - puck.y) < _STOPS_AT / TICKS_PER_SECOND:
            puck.vx = puck.vy = 0.0
            puck.still_for += 1
            body.sleep()
            if puck.still_for >= _WEDGED_AFTER and self._tick >= _WEDGED_FROM:
                self._remake(puck, fixed=True)
            return
        self.moving, puck.still_for = self.moving + 1, 0
        kept = math.exp(-puck.drag / TICKS_PER_SECOND)
        if (drag := _GRIP if speed < _GRIPS_AT else _DRAG) != puck.drag:
            body.linear_damping = puck.drag = drag
        jolt_x, jolt_y = vx - puck.vx * kept, vy - puck.vy * kept
        pace = min(1.0, _FASTEST / max(speed, 1))
        puck.vx, puck.vy = vx * pace, vy * pace
        if not self._move(puck, x, y) or pace < 1:
            body.translation = rapier.Vec3(*self._world.point(puck.x, puck.y))
            body.linvel = rapier.Vec3(*self._world.point(puck.vx, puck.vy))
        jolt = math.hypot(jolt_x, jolt_y)
        if puck.count > 2 and jolt * puck.count > _TOPPLES_AT and self._room > 0:
            self._topple(puck, jolt_x / jolt, jolt_y / jolt, jolt)
        elif jolt > _HEARD_FROM:
            self._hear("chips" if self._off_rail.holds((x, y)) else "rail", puck, jolt)

    def _move(self, puck: _Puck, x: float, y: float) -> bool:
        """Go to a point, or rebound from the fence on the way. Gives whether it got there."""
        request = self._request
        fence = puck.fence = puck.fence or fence_for_knock(request.layout, request.felt, puck.source)
        if not puck.path:
            puck.start, puck.path = self._tick - 1, [(puck.x, puck.y, 0.0)]
        puck.path += puck.path[-1:] * (self._tick - puck.start - len(puck.path))
        # A stack that began beyond its fence may come back, but go no further.
        clear = not (beyond := fence.trespass(x, y)) or beyond <= (was := fence.trespass(puck.x, puck.y))
        if clear:
            puck.x, puck.y = x, y
            if puck.tossed and not fence.in_pot:
                puck.fence = caught_by_pot(request.layout, request.felt, puck.source, x, y) or fence
        else:
            if not self._off_rail.holds((x, y)):
                self._hear("rail", puck, math.hypot(puck.vx, puck.vy))
            if fence.trespass(x, puck.y) <= was:
                puck.x, puck.vy = x, -puck.vy * _BOUNCE
            elif fence.trespass(puck.x, y) <= was:
                puck.y, puck.vx = y, -puck.vx * _BOUNCE
            else:
                puck.vx, puck.vy = -puck.vx * _BOUNCE, -puck.vy * _BOUNCE
        puck.path[self._tick - puck.start :] = [(puck.x, puck.y, puck.lift)]
        return clear

    def _topple(self, puck: _Puck, along_x: float, along_y: float, jolt: float) -> None:
        """The upper chips fall along the blow, the highest furthest, and the foot slides on."""
        foot = min(max(int(_TOPPLES_AT / jolt * 0.8), 1), puck.count - 1)
        self._hear("topple", puck, 2 * jolt)
        for low, count in self._clumps(puck.low + foot, puck.count - foot):
            level = low - puck.low
            speed, scatter = 90 + 17 * min(level - foot, 20), 34 + 0.12 * jolt
            chips = _Puck(
                puck.source, low, count, puck.x, puck.y, puck.fence, lift=min(level, 20) * CHIP_THICKNESS
            )
            chips.vx = puck.vx * 0.55 + along_x * speed + self._chance.gauss(0, scatter)
            chips.vy = puck.vy * 0.55 + along_y * speed + self._chance.gauss(0, scatter)
            chips.rise = min(jolt / 5, 110)
            self._let_fall(chips)
            # Until now they rode on the stack, wherever it slid.
            chips.start, chips.path = puck.start, [(x, y, lift + chips.lift) for x, y, lift in puck.path]
            chips.tossed = puck.tossed
        puck.count = foot
        self._remake(puck)

    def _remake(self, puck: _Puck, fixed: bool = False) -> None:
        assert puck.handle is not None
        self._world.rapier.remove_body(puck.handle)
        del self._bodies[puck.handle]
        self._make_solid(puck, puck.rim, fixed)

    def _fall(self, puck: _Puck) -> None:
        puck.rise -= _FALL / TICKS_PER_SECOND
        puck.lift = max(puck.lift + puck.rise / TICKS_PER_SECOND, 0.0)
        if puck.body is None:
            self._move(puck, puck.x + puck.vx / TICKS_PER_SECOND, puck.y + puck.vy / TICKS_PER_SECOND)
        else:
            self._move(puck, puck.x, puck.y)
        if puck.lift:
            self._aloft.append(puck)
            if puck.body or self._tick < puck.solid_from:
                return
        left, right = puck.x - 2 * CHIP_RADIUS, puck.x + 2 * CHIP_RADIUS
        near = [each for each in self._bodies.values() if left < each.x < right and each is not puck]
        gaps = (math.hypot(each.x - puck.x, (each.y - puck.y) / COS_TILT) - each.rim for each in near)
        room = min(gaps, default=math.inf)
        if not puck.lift:
            self._hear("chips" if room < CHIP_RADIUS else "cloth", puck, 250 - puck.rise)
        if puck.body is None:
            self._make_solid(puck, room)

    def _hear(self, surface: ChipSurface, puck: _Puck, speed: float) -> None:
        if speed > _HEARD_FROM:
            percent = round(100 * min(speed / _LOUDEST, 1.0))
            self._impacts.append(ChipImpact(self._tick, surface, puck.count, percent, round(puck.x)))


@lru_cache(maxsize=256)
def _dome(top: float, count: int, size: int) -> rapier.ColliderBuilder:
    """What dice meet of a stack."""
    if top > size * 0.6:
        shape = rapier.Collider.capsule_z(top / 2 / size, CHIP_RADIUS / size).translation(
            (0, 0, top / 2 / size)
        )
    else:
        shape = rapier.Collider.ball(CHIP_RADIUS / size).translation((0, 0, 0.48))
    return slippery(shape, "chip", _BOUNCE).mass(_CHIP_MASS * count)


@lru_cache(maxsize=256)
def _rim(radius: float, size: int) -> rapier.ColliderBuilder:
    """What other chips meet of a stack."""
    return slippery(rapier.Collider.ball(radius / size), "rim", _BOUNCE).density(0)


@lru_cache(maxsize=256)
def _shade(hidden: float, size: int) -> rapier.ColliderBuilder:
    """No die may stop where the stack would hide it."""
    behind = (0, hidden / COS_TILT / size, 0.5)
    shade = rapier.Collider.capsule_from_endpoints((0, 0, 0.5), behind, CHIP_RADIUS / size)
    return slippery(shade, "keep-off", 0).density(0)


def _ticks_to_hit(puck: _Puck, obstacles: list[tuple[float, float, float]]) -> float:
    """How long a chip flies before it meets something that it was not let go above."""
    speed = max(math.hypot(puck.vx, puck.vy), 1.0)
    along_x, along_y, soonest = puck.vx / speed, puck.vy / speed, math.inf
    for x, y, reach in obstacles:
        ahead, aside = (
            (x - puck.x) * along_x + (y - puck.y) * along_y,
            (x - puck.x) * along_y - (y - puck.y) * along_x,
        )
        if abs(aside) < reach and (way := ahead - math.sqrt(reach**2 - aside**2)) > -reach / 2:
            soonest = min(soonest, way)
    return soonest / speed * TICKS_PER_SECOND - 1


def _ended(puck: _Puck) -> list[tuple[float, float, float]]:
    return [*puck.path[:-1], (round(puck.x), round(puck.y), 0.0)]
