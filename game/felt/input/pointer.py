"""Mouse and touch input on the felt: presses, drags, holds and taps."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import pygame
from pygame import Vector2

from engine.felt.pieces import FELT, Box, Die, Stack
from engine.records import NOBODY, SeatId
from engine.rolls import dice_to_throw, plain_throw
from engine.table import why_not
from game.felt.animation.clock import caught_up
from game.felt.animation.held import Held
from game.felt.input import grab, hit_test
from game.felt.input.drop import Dropper
from game.felt.input.pick_up import Picker
from game.felt.projection import whole
from game.felt.scene import Prop
from game.felt.sync.model import FeltModel
from game.widgets import Pointer

MOUSE_HAND = 0
KEYBOARD_HAND = 1
FIRST_FINGER = 2
_FLICK_SECONDS = 0.06
_OFF_THE_RAIL = 8
_MOUSE_SLOP = 5
_FINGER_SLOP = 10
HOLD_SECONDS = 0.25
LONG_PRESS_SECONDS = 0.6
_DOUBLE_TAP_SECONDS = 0.4
_DOUBLE_TAP_REACH = 30
_SNAP_LAG = 0.04
_LINGER_SECONDS = 0.3


@dataclass(eq=False)
class Drag:
    """One press of the mouse, a finger or the keyboard's hand, from going down until it is released."""

    hand: int
    origin: Vector2
    began: float
    held: Held | None = None
    prop: Prop | None = None
    """What it went down on, which it may tap or start to drag."""
    reaching: SeatId = NOBODY
    """It wants this seat's dice as soon as they may be thrown."""
    bare: bool = False
    """It went down on nothing that it can lift, so dragging draws a box."""
    moved: bool = False
    long_press_over: bool = False
    """The long-press has fired or been cancelled."""
    felt: Box = FELT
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
        (left, right), (upper, lower) = (
            sorted(ends) for ends in zip(whole(self.origin), whole(self.at), strict=True)
        )
        return Box(left, upper, right - left, lower - upper)

    def move(self, at: Vector2, now: float) -> None:
        self.at = at.copy()
        self.moved |= at.distance_to(self.origin) > (_FINGER_SLOP if self.touch else _MOUSE_SLOP)
        if self.held:
            self.held.at = Vector2(self.felt.inset(_OFF_THE_RAIL).clamp(whole(at)))
        # All the events of a frame bear one time.
        if len(self._trail) > 1 and self._trail[-1][0] == now:
            self._trail.pop()
        self._trail.append((now, self.at))

    def velocity(self, now: float) -> Vector2:
        """Over the last moments only, so that a hand that has stopped does not flick."""
        earlier = (sample for sample in reversed(self._trail) if now - sample[0] >= _FLICK_SECONDS)
        then, there = next(earlier, self._trail[0])
        return (self.at - there) / (now - then) if now > then else Vector2()


class Signal(NamedTuple):
    """A ping, or else a flourish with one of a seat's stacks."""

    hand: int
    at: Vector2
    seat: SeatId
    flourish: int = 0


def hand_of(pointer: Pointer) -> int:
    return FIRST_FINGER + pointer.id if pointer.touch else MOUSE_HAND


class Pointers:
    """Follows the mouse and each finger as a separate hand, numbered by `hand_of`."""

    def __init__(
        self, model: FeltModel, picker: Picker, dropper: Dropper, on_menu: Callable[[], None]
    ) -> None:
        self._model, self._picker, self._dropper, self._on_menu = model, picker, dropper, on_menu
        self.drags: dict[int, Drag] = {}
        self.hover: Vector2 | None = None
        self.lingers = False
        """The mouse has stayed in one place for long enough to be told what is there."""
        self._hovered_at = 0.0
        self.signals: list[Signal] = []
        """Those that the other players have yet to be told of."""
        self._holding: list[Prop] = []
        self._last_tap: tuple[float, Vector2] | None = None

    @property
    def in_hands(self) -> list[Held]:
        return [drag.held for drag in self.drags.values() if drag.held]

    def point(self, pointer: Pointer, at: Vector2, on_cloth: bool, now: float) -> bool:
        hand = hand_of(pointer)
        drag = self.drags.get(hand)
        if not pointer.touch:
            self.hover = at if on_cloth and pointer.phase != "cancel" else None
            self._hovered_at = now
        if pointer.phase == "down":
            return (on_cloth or drag is not None) and self._press(pointer, at, now)
        if drag is None:
            return False
        if pointer.phase == "cancel":
            self.let_go(hand)
        elif pointer.phase == "move":
            self._move(drag, at, now)
        elif pointer.button == pygame.BUTTON_LEFT:
            self._move(drag, at, now)
            self._release(drag, now)
        return True

    def let_go(self, hand: int) -> None:
        self.drags.pop(hand, None)
        self._end_holds()

    def _end_holds(self) -> None:
        """However a hand left a prop that it was holding down."""
        pressed = [drag.prop for drag in self.drags.values()]
        ended, self._holding = self._holding, [prop for prop in self._holding if prop in pressed]
        for prop in ended:
            if prop.on_hold and prop not in pressed:
                prop.on_hold(False)

    def ping(self, hand: int, at: Vector2) -> None:
        self._model.effects.ping(self._model.seat, at)
        self.signals.append(Signal(hand, at, self._model.seat))

    def flourish(self, hand: int, held: Held) -> None:
        """Riffle or spin the stack that a hand touched, here and for everyone."""
        self._model.effects.flourishes.append(held.columns[0].stack)
        self.signals.append(Signal(hand, held.origin, held.seat, held.columns[0].stack))

    def throw(self, seat: SeatId) -> None:
        """The dice that a seat owes. In free play: those in the hand, else those selected or not kept."""
        model = self._model
        dice = self._chosen_dice() if model.playback.free_play else self._picker.owed_dice(seat)
        if dice:
            for drag in list(self.drags.values()):
                if drag.held and set(drag.held.dice) & set(dice):
                    self.let_go(drag.hand)
            self._dropper.roll(seat, dice)

    def update(self, dt: float, now: float) -> bool:
        """Whether any hand is waiting for something, or easing onto a target."""
        lingers = MOUSE_HAND not in self.drags and now - self._hovered_at >= _LINGER_SECONDS
        active, self.lingers = lingers != self.lingers and self.hover is not None, lingers
        self._end_holds()
        for drag in list(self.drags.values()):
            drag.move(drag.at, now)
            if drag.held and not self._picker.is_intact(drag.held):
                self.let_go(drag.hand)
            elif drag.held:
                self._snap(drag, drag.held, dt)
                self._picker.push(drag.held)
            elif drag.reaching and (dice := self._picker.owed_dice(drag.reaching)):
                drag.held, drag.reaching = self._picker.piece(dice[0], drag.at.copy()), NOBODY
            if not (drag.moved or drag.long_press_over):
                self._long_press(drag, now - drag.began)
            active |= drag.hand != KEYBOARD_HAND or bool(drag.held and drag.held.pull)
        return active

    def _press(self, pointer: Pointer, at: Vector2, now: float) -> bool:
        hand = hand_of(pointer)
        if pointer.button == pygame.BUTTON_MIDDLE:
            self.ping(hand, at)
        elif pointer.button == pygame.BUTTON_RIGHT:
            if self.drags.pop(hand, None) is None:
                self._on_menu()
        else:
            self.let_go(KEYBOARD_HAND)
            drag = self.drags[hand] = Drag(hand, at, now, felt=self._model.felt.box)
            self._grasp(drag)
            if drag.held and pointer.shift:
                self._picker.take_all(drag.held)
                drag.long_press_over = True
        return True

    def _grasp(self, drag: Drag) -> None:
        if self._model.scene.grab_anywhere:
            drag.held = grab.nearest_handful(self._model.felt, self._picker, drag.at)
            drag.moved = drag.long_press_over = True
            self._model.effects.sound("rattle", 0.4, drag.at.x)
            return
        props = self._model.scene.props
        piece = hit_test.piece_at(self._model.felt, drag.at, drag.touch)
        if isinstance(piece, Die) and (prop := hit_test.prop_of(props, piece)):
            drag.prop = prop
        elif piece:
            self._grasp_piece(drag, piece)
        else:
            drag.prop = hit_test.prop_at(props, drag.at)
            drag.bare = not (drag.prop and drag.prop.dragged_by in self._model.seats)
            if drag.prop and drag.prop.supplies:
                drag.held = self._picker.prop(drag.prop, drag.at.copy())
            elif drag.prop and drag.prop.on_hold:
                self._holding.append(drag.prop)
                drag.prop.on_hold(True)

    def _grasp_piece(self, drag: Drag, piece: Stack | Die) -> None:
        picker = self._picker
        if problem := picker.problem(piece):
            self._model.effects.refuse(problem, drag.at)
        elif held := picker.holder(piece):
            # A second finger on the same stack adds a chip to the first.
            for first in self.drags.values():
                if first.held is held and isinstance(piece, Stack):
                    picker.take(held, held.count + 1)
                    first.long_press_over = True
        else:
            cut = hit_test.cut_at(piece, drag.at) if isinstance(piece, Stack) else 1
            drag.held = picker.piece(piece, drag.at.copy(), cut)
            if drag.held and isinstance(piece, Stack) and hit_test.is_foot(piece, drag.at):
                picker.slide(drag.held, True, piece.at - drag.at)
            if drag.held and drag.held.scooped:
                self._model.effects.sound("rattle", 0.4, drag.at.x)
            elif drag.held is None and isinstance(piece, Die) and picker.is_free(piece):
                self._reach_for(drag, piece.seat)

    def _reach_for(self, drag: Drag, seat: SeatId) -> None:
        drag.reaching = seat
        if not self._model.playback.behind:
            self._model.scene.on_dice_lifted(seat)

    def _move(self, drag: Drag, at: Vector2, now: float) -> None:
        drag.move(at, now)
        if drag.moved and drag.prop and not (drag.held or drag.bare):
            drag.held, drag.prop = self._picker.prop(drag.prop, drag.origin.copy()), None
            drag.move(at, now)
        if drag.box:
            self._picker.select(drag.box)

    def _long_press(self, drag: Drag, seconds: float) -> None:
        if drag.held and seconds >= HOLD_SECONDS:
            self._picker.take_all(drag.held)
            drag.long_press_over = True
        elif drag.bare and drag.touch and seconds >= LONG_PRESS_SECONDS:
            self.let_go(drag.hand)
            # A hand resting on the glass while others play asks for nothing.
            if not self.drags:
                self._on_menu()

    def _snap(self, drag: Drag, held: Held, dt: float) -> None:
        target = self._dropper.aim(held) if drag.moved and not (held.scooped or held.sliding) else None
        goal = hit_test.pull(target, held.at)
        near = self._model.clock.reduced_motion or held.pull.distance_to(goal) < 0.3
        held.pull = goal if near else held.pull.lerp(goal, caught_up(dt, _SNAP_LAG))

    def _release(self, drag: Drag, now: float) -> None:
        self.let_go(drag.hand)
        held = drag.held
        if held and not self._picker.is_intact(held):
            return
        if held and self._model.scene.grab_anywhere:
            self._dropper.drop(held, grab.hurled(self._model.felt, held, drag.velocity(now)))
        elif held and drag.moved:
            self._picker.push(held)
            self._dropper.drop(held, drag.velocity(now))
        elif held and held.die_ids:
            # After a long press they have only been held, and put back.
            if not (held.picked or held.columns):
                self._dropper.tap(held)
        elif held and len(held.stacks) == 1 and not drag.long_press_over:
            if self._is_second_tap(drag, now):
                self._dropper.gather(held)
            else:
                self.flourish(drag.hand, held)
        elif drag.reaching and drag.moved:
            self._say_why_not_thrown(drag)
        elif not drag.moved:
            self._tap(drag, now)

    def _say_why_not_thrown(self, drag: Drag) -> None:
        table = self._model.playback.latest
        if problem := why_not(table, drag.reaching, plain_throw(table, drag.reaching)):
            self._model.effects.refuse(problem, drag.origin)

    def _tap(self, drag: Drag, now: float) -> None:
        # The scene may have been rebuilt since the press, and only its newest callbacks are current.
        prop = drag.prop and self._model.scene.prop(drag.prop.key)
        if prop and prop.on_tap:
            prop.on_tap()
        elif drag.bare:
            self._picker.selection.clear()
            if self._is_second_tap(drag, now):
                self.ping(drag.hand, drag.at)

    def _is_second_tap(self, drag: Drag, now: float) -> bool:
        last, self._last_tap = self._last_tap, (now, drag.at)
        if last and now - last[0] < _DOUBLE_TAP_SECONDS and last[1].distance_to(drag.at) < _DOUBLE_TAP_REACH:
            self._last_tap = None
        return self._last_tap is None

    def _chosen_dice(self) -> tuple[Die, ...]:
        if dice := next((held.dice for held in self.in_hands if held.die_ids), ()):
            return dice
        selected = [die for die in self._model.felt.dice if die.id in self._picker.selection]
        return tuple(filter(self._picker.is_free, selected or dice_to_throw(self._model.playback.latest)))
