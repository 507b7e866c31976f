"""The mouse and every finger, each a hand of its own: presses, drags, holds and taps."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

import pygame
from pygame import Vector2

from engine.felt.pieces import FELT, Box, Die, Stack
from engine.records import NOBODY, SeatId
from engine.rolls import plain_throw
from engine.table import why_not
from game.felt.animation.clock import caught_up
from game.felt.animation.held import Load
from game.felt.input import hit_test as reach
from game.felt.input.drop import Dropping
from game.felt.input.pick_up import Lifting
from game.felt.projection import whole
from game.felt.scene import Prop
from game.felt.sync.model import Tabletop
from game.widgets import Pointer

MOUSE_HAND = 0
KEYBOARD_HAND = 1
FIRST_FINGER = 2
_FLICK_SECONDS = 0.06
_WITHIN_RAIL = FELT.inset(8)
_MOUSE_SLOP = 5
_FINGER_SLOP = 10


@dataclass(eq=False)
class Grip:
    hand: int
    origin: Vector2
    began: float
    load: Load | None = None
    prop: Prop | None = None
    """What it went down on, which it may tap or start to drag."""
    reaching: SeatId = NOBODY
    """It wants this seat's dice as soon as they may be thrown."""
    bare: bool = False
    """It went down on nothing that it can lift, so dragging draws a box."""
    moved: bool = False
    dwelt: bool = False
    """Holding still has done what it does, or no longer can."""
    _trail: deque[tuple[float, Vector2]] = field(default_factory=lambda: deque(maxlen=64))

    def __post_init__(self) -> None:
        self.at = self.origin.copy()
        self._trail.append((self.began, self.origin))

    @property
    def touch(self) -> bool:
        return self.hand >= FIRST_FINGER

    @property
    def box(self) -> Box | None:
        if not (self.bare and self.moved):
            return None
        (left, right), (top, bottom) = (
            sorted(ends) for ends in zip(whole(self.origin), whole(self.at), strict=True)
        )
        return Box(left, top, right - left, bottom - top)

    def move(self, at: Vector2, clock: float) -> None:
        self.at = at.copy()
        self.moved |= at.distance_to(self.origin) > (_FINGER_SLOP if self.touch else _MOUSE_SLOP)
        if self.load:
            self.load.at = Vector2(_WITHIN_RAIL.clamp(whole(at)))
        # All the events of a frame bear one time.
        if len(self._trail) > 1 and self._trail[-1][0] == clock:
            self._trail.pop()
        self._trail.append((clock, self.at))

    def velocity(self, clock: float) -> Vector2:
        """Over the last moments only, so that a hand that has stopped does not flick."""
        earlier = (sample for sample in reversed(self._trail) if clock - sample[0] >= _FLICK_SECONDS)
        then, there = next(earlier, self._trail[0])
        return (self.at - there) / (clock - then) if clock > then else Vector2()


HOLD_SECONDS = 0.25
LONG_PRESS_SECONDS = 0.6
_DOUBLE_TAP_SECONDS = 0.4
_DOUBLE_TAP_REACH = 30
_SNAP_LAG = 0.04
_LINGER_SECONDS = 0.3


def hand_of(pointer: Pointer) -> int:
    return FIRST_FINGER + pointer.id if pointer.touch else MOUSE_HAND


class Hands:
    def __init__(
        self, top: Tabletop, lifting: Lifting, dropping: Dropping, on_menu: Callable[[], None]
    ) -> None:
        self._top, self._lifting, self._dropping, self._on_menu = top, lifting, dropping, on_menu
        self.grips: dict[int, Grip] = {}
        self.hover: Vector2 | None = None
        self.lingers = False
        """The mouse has stayed in one place for long enough to be told what is there."""
        self._hovered_at = 0.0
        self.pings: list[tuple[int, Vector2]] = []
        """Those that the other players have yet to be told of."""
        self._last_tap: tuple[float, Vector2] | None = None

    @property
    def loads(self) -> list[Load]:
        return [grip.load for grip in self.grips.values() if grip.load]

    def point(self, pointer: Pointer, at: Vector2, on_cloth: bool, clock: float) -> bool:
        hand = hand_of(pointer)
        grip = self.grips.get(hand)
        if not pointer.touch:
            self.hover = at if on_cloth and pointer.phase != "cancel" else None
            self._hovered_at = clock
        if pointer.phase == "down":
            return (on_cloth or grip is not None) and self._press(pointer, at, clock)
        if grip is None:
            return False
        if pointer.phase == "cancel":
            self.let_go(hand)
        elif pointer.phase == "move":
            self._drag(grip, at, clock)
        elif pointer.button == pygame.BUTTON_LEFT:
            self._drag(grip, at, clock)
            self._release(grip, clock)
        return True

    def let_go(self, hand: int) -> None:
        self.grips.pop(hand, None)

    def ping(self, hand: int, at: Vector2) -> None:
        self._top.cues.ping(self._top.seat, at)
        self.pings.append((hand, at))

    def throw(self, seat: SeatId) -> None:
        """The dice that a seat owes. In free play: those in the hand, else the selected ones, else all."""
        top = self._top
        dice = self._chosen_dice() if top.playback.free_play else self._lifting.owed_dice(seat)
        if dice:
            self.grips = {
                hand: g for hand, g in self.grips.items() if not (g.load and set(g.load.dice) & set(dice))
            }
            self._dropping.roll(seat, dice)

    def update(self, dt: float, clock: float) -> bool:
        """Whether any hand is waiting for something, or easing onto a target."""
        lingers = MOUSE_HAND not in self.grips and clock - self._hovered_at >= _LINGER_SECONDS
        active, self.lingers = lingers != self.lingers and self.hover is not None, lingers
        for grip in list(self.grips.values()):
            grip.move(grip.at, clock)
            if grip.load and not self._lifting.is_intact(grip.load):
                self.let_go(grip.hand)
            elif grip.load:
                self._snap(grip, grip.load, dt)
            elif grip.reaching and (dice := self._lifting.owed_dice(grip.reaching)):
                grip.load, grip.reaching = self._lifting.piece(dice[0], grip.at.copy()), NOBODY
            if not (grip.moved or grip.dwelt):
                self._dwell(grip, clock - grip.began)
            active |= grip.hand != KEYBOARD_HAND or bool(grip.load and grip.load.pull)
        return active

    def _press(self, pointer: Pointer, at: Vector2, clock: float) -> bool:
        hand = hand_of(pointer)
        if pointer.button == pygame.BUTTON_MIDDLE:
            self.ping(hand, at)
        elif pointer.button == pygame.BUTTON_RIGHT:
            if self.grips.pop(hand, None) is None:
                self._on_menu()
        else:
            self.let_go(KEYBOARD_HAND)
            grip = self.grips[hand] = Grip(hand, at, clock)
            self._grasp(grip)
            if grip.load and pointer.shift:
                self._lifting.take_all(grip.load)
                grip.dwelt = True
        return True

    def _grasp(self, grip: Grip) -> None:
        props = self._top.scene.props
        piece = reach.piece_at(self._top.felt, grip.at, grip.touch)
        if isinstance(piece, Die) and (prop := reach.prop_of(props, piece)):
            grip.prop = prop
        elif piece:
            self._grasp_piece(grip, piece)
        else:
            grip.prop = reach.prop_at(props, grip.at)
            grip.bare = not (grip.prop and grip.prop.dragged_by in self._top.seats)
            if grip.prop and grip.prop.supplies:
                grip.load = self._lifting.prop(grip.prop, grip.at.copy())

    def _grasp_piece(self, grip: Grip, piece: Stack | Die) -> None:
        lifting = self._lifting
        if problem := lifting.problem(piece):
            self._top.cues.refuse(problem, grip.at)
        elif holder := next(
            (g for g in self.grips.values() if g.load and g.load is lifting.holder(piece)), None
        ):
            # A second finger on the same stack adds a chip to the first.
            if holder.load and isinstance(piece, Stack):
                lifting.take(holder.load, holder.load.count + 1)
                holder.dwelt = True
        else:
            grip.load = lifting.piece(piece, grip.at.copy())
            if grip.load and grip.load.scooped:
                self._top.cues.sound("rattle", 0.4, grip.at.x)
            elif grip.load is None and isinstance(piece, Die) and lifting.is_free(piece):
                self._reach_for(grip, piece.seat)

    def _reach_for(self, grip: Grip, seat: SeatId) -> None:
        grip.reaching = seat
        if not self._top.playback.behind:
            self._top.scene.on_dice_lifted(seat)

    def _drag(self, grip: Grip, at: Vector2, clock: float) -> None:
        grip.move(at, clock)
        if grip.moved and grip.prop and not (grip.load or grip.bare):
            grip.load, grip.prop = self._lifting.prop(grip.prop, grip.origin.copy()), None
            grip.move(at, clock)
        if grip.box:
            self._lifting.select(grip.box)

    def _dwell(self, grip: Grip, seconds: float) -> None:
        if grip.load and seconds >= HOLD_SECONDS:
            self._lifting.take_all(grip.load)
            grip.dwelt = True
        elif grip.bare and grip.touch and seconds >= LONG_PRESS_SECONDS:
            self.let_go(grip.hand)
            # A hand resting on the glass while others play asks for nothing.
            if not self.grips:
                self._on_menu()

    def _snap(self, grip: Grip, load: Load, dt: float) -> None:
        target = self._dropping.aim(load) if grip.moved and not load.scooped else None
        goal = reach.pull(target, load.at)
        near = self._top.tempo.calm or load.pull.distance_to(goal) < 0.3
        load.pull = goal if near else load.pull.lerp(goal, caught_up(dt, _SNAP_LAG))

    def _release(self, grip: Grip, clock: float) -> None:
        self.let_go(grip.hand)
        load = grip.load
        if load and not self._lifting.is_intact(load):
            return
        if load and grip.moved:
            self._dropping.drop(load, grip.velocity(clock))
        elif load and load.die_ids and not load.columns:
            self._dropping.roll(load.seat, load.dice)
        elif grip.reaching and grip.moved:
            self._say_why_not_thrown(grip)
        elif not grip.moved:
            self._tap(grip, clock)

    def _say_why_not_thrown(self, grip: Grip) -> None:
        table = self._top.playback.latest
        if problem := why_not(table, grip.reaching, plain_throw(table, grip.reaching)):
            self._top.cues.refuse(problem, grip.origin)

    def _tap(self, grip: Grip, clock: float) -> None:
        # The scene may have been rebuilt since the press, and only its newest callbacks are current.
        prop = next((each for each in self._top.scene.props if grip.prop and each.key == grip.prop.key), None)
        if prop and prop.on_tap:
            prop.on_tap()
        elif grip.bare:
            self._lifting.selection.clear()
            last, self._last_tap = self._last_tap, (clock, grip.at)
            if (
                last
                and clock - last[0] < _DOUBLE_TAP_SECONDS
                and last[1].distance_to(grip.at) < _DOUBLE_TAP_REACH
            ):
                self._last_tap = None
                self.ping(grip.hand, grip.at)

    def _chosen_dice(self) -> tuple[Die, ...]:
        if held := next((load.dice for load in self.loads if load.die_ids), ()):
            return held
        dice = self._top.felt.dice
        chosen = [die for die in dice if die.id in self._lifting.selection] or dice
        return tuple(die for die in chosen if self._lifting.is_free(die))
