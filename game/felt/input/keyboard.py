"""Handling by keyboard: pick a piece up, choose a target or steer it, and drop it."""

from dataclasses import replace
from functools import partial

import pygame
from pygame import Vector2

from engine.felt.pieces import FELT, Box, Die, Point, Stack
from engine.felt.stacks import may_join
from game.felt.animation.held import Held
from game.felt.input import hit_test
from game.felt.input.drop import Dropper
from game.felt.input.pick_up import Picker
from game.felt.input.pointer import KEYBOARD_HAND, MOUSE_HAND, Drag, Pointers
from game.felt.piece_names import describe
from game.felt.projection import Projection, whole
from game.felt.sync.model import FeltModel
from game.widgets import Key, Spot

_ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
_DIGITS = {getattr(pygame, f"K_{pad}{digit}"): digit or 10 for digit in range(10) for pad in ("", "KP")}
_MORE = {pygame.K_PLUS: 1, pygame.K_EQUALS: 1, pygame.K_KP_PLUS: 1, pygame.K_MINUS: -1, pygame.K_KP_MINUS: -1}
_DROP = (pygame.K_RETURN, pygame.K_SPACE)
_CHIP_KEYS = (pygame.K_g, pygame.K_s, pygame.K_t)
_AROUND_HAND = Box(-30, -52, 60, 72)
_STEP, _FINE_STEP = 24, 6


class FeltKeyboard:
    """Offers pieces and props to the focus ring, and handles keys while something is held."""

    def __init__(self, model: FeltModel, pointers: Pointers, picker: Picker, dropper: Dropper) -> None:
        self._model, self._pointers, self._picker, self._dropper = model, pointers, picker, dropper
        self._pressed = ""

    def spots(self, projection: Projection) -> list[Spot]:
        model, felt, free_play = self._model, self._model.felt, self._model.playback.free_play
        spots = []
        for piece in sorted(self._own_pieces(), key=lambda each: (isinstance(each, Stack), each.x, each.y)):
            dice = felt.loose_dice(piece.seat) if isinstance(piece, Die) and not free_play else ()
            first, *others = (projection.rect_of(hit_test.box_of(each)) for each in dice or (piece,))
            label = "Pick up your dice" if dice else describe(model.playback.shown, piece)
            spots.append(
                Spot(label, first.unionall(others), partial(self._pick_up, piece.id), f"piece:{piece.id}")
            )
        for prop in model.scene.props:
            if prop.label or prop.on_tap or prop.dragged_by in model.seats:
                rect = projection.rect_of(prop.box)
                spots.append(Spot(prop.label, rect, partial(self._use, prop.key), f"prop:{prop.key}"))
        return [self._with_the_hand(spot, projection) for spot in spots]

    def wants(self, key: Key) -> bool:
        """Whether a key means something to a hand that is full, and so is not for the widgets."""
        if key.command or not self._pointers.in_hands:
            return False
        if KEYBOARD_HAND in self._pointers.drags and key.key in (pygame.K_TAB, pygame.K_a, *_ARROWS, *_DROP):
            return True
        chips = key.key in _CHIP_KEYS and any(held.columns for held in self._pointers.in_hands)
        return chips or key.key in (pygame.K_ESCAPE, *_DIGITS, *_MORE)

    def press(self, key: Key, now: float) -> bool:
        if not key.down or key.command:
            return False
        if self.wants(key):
            self._with_full_hand(key, now)
        elif key.key == pygame.K_r and not key.repeat:
            for seat in self._model.seats[:1] if self._model.playback.free_play else self._model.seats:
                self._pointers.throw(seat)
        elif key.key == pygame.K_p and not key.repeat:
            drag = self._pointers.drags.get(KEYBOARD_HAND)
            self._pointers.ping(MOUSE_HAND, drag.at if drag else self._pointers.hover or Vector2(FELT.centre))
        else:
            return False
        return True

    def adjust(self, more: int, count: int | None = None) -> bool:
        """Change how many chips the newest full hand holds."""
        drag = next((drag for drag in reversed(self._pointers.drags.values()) if drag.held), None)
        if drag and drag.held:
            self._picker.take(drag.held, (drag.held.count if count is None else count) + more)
            drag.long_press_over = True
        return drag is not None

    def _with_the_hand(self, spot: Spot, projection: Projection) -> Spot:
        """The focus ring goes along with what was picked up under it."""
        drag = self._pointers.drags.get(KEYBOARD_HAND)
        if not (drag and drag.held and spot.key == self._pressed):
            return spot
        x, y = whole(drag.held.at)
        return replace(
            spot,
            label="",
            rect=projection.rect_of(_AROUND_HAND).move(x * projection.scale, y * projection.scale),
        )

    def _with_full_hand(self, key: Key, now: float) -> None:
        drag = self._pointers.drags.get(KEYBOARD_HAND)
        if key.key == pygame.K_ESCAPE:
            self._pointers.drags.clear()
        elif key.key in _DIGITS or key.key in _MORE:
            self.adjust(_MORE.get(key.key, 0), _DIGITS.get(key.key))
        elif key.key in _CHIP_KEYS:
            self._with_chips(key)
        elif drag and drag.held:
            self._steer(drag, drag.held, key, now)

    def _with_chips(self, key: Key) -> None:
        """T tosses what is held. S slides it or lifts it again, and G restacks the chips about it."""
        hands = self._pointers.drags.items()
        hand, held = next((hand, drag.held) for hand, drag in hands if drag.held and drag.held.columns)
        if key.key == pygame.K_t:
            self._pointers.let_go(hand)
            self._picker.slide(held, False)
            self._dropper.toss(held)
        elif key.key == pygame.K_g and held.stacks:
            self._pointers.let_go(hand)
            self._dropper.gather(held)
        elif not key.repeat:
            self._pointers.drags[hand].long_press_over = True
            self._picker.slide(held, not held.sliding)

    def _steer(self, drag: Drag, held: Held, key: Key, now: float) -> None:
        if key.key in _ARROWS:
            step = Vector2(_ARROWS[key.key]) * (_FINE_STEP if key.shift else _STEP)
            self._go(drag, held, drag.felt.clamp(whole(held.at + step)), now)
        elif key.key == pygame.K_TAB and (stops := self._stops(held)):
            way = -1 if key.shift else 1
            place = stops.index(whole(drag.at)) + way if whole(drag.at) in stops else min(way, 0)
            self._go(drag, held, stops[place % len(stops)], now)
        elif key.key == pygame.K_a:
            self._picker.take_all(held)
        elif key.key in _DROP and not key.repeat:
            self._pointers.let_go(KEYBOARD_HAND)
            if drag.moved and self._picker.is_intact(held):
                self._dropper.drop(held, Vector2())
            elif held.die_ids and not (held.prop or held.columns):
                self._dropper.tap(held)
            elif held.stacks:
                self._pointers.flourish(KEYBOARD_HAND, held)
            elif held.prop and (prop := self._model.scene.prop(held.prop.key)) and prop.on_tap:
                prop.on_tap()

    def _go(self, drag: Drag, held: Held, to: Point, now: float) -> None:
        drawn_at = held.drawn_at
        drag.move(Vector2(to), now)
        drag.moved, held.pull = True, drawn_at - held.at

    def _stops(self, held: Held) -> list[Point]:
        """The lit targets, then the stacks that the chips could join."""
        lit = [target.box.centre for target in self._dropper.lit_targets(held)]
        felt, chips = self._model.felt, held.chips
        joinable = [stack for stack in felt.stacks if chips and may_join(felt, chips, stack)]
        alike_first = sorted(joinable, key=lambda stack: stack.pile != chips[0])
        others = [stack.at for stack in alike_first if stack.id not in dict(held.stacks)]
        return list(dict.fromkeys(lit + others))

    def _own_pieces(self) -> list[Stack | Die]:
        model, felt = self._model, self._model.felt
        one_a_roll = [die for seat in model.seats for die in felt.loose_dice(seat)[:1]]
        pieces: list[Stack | Die] = [*felt.stacks, *(felt.dice if model.playback.free_play else one_a_roll)]
        return [piece for piece in pieces if piece.id > 0 and self._picker.seat_for(piece)]

    def _pick_up(self, piece_id: int) -> None:
        model = self._model
        self._pressed = f"piece:{piece_id}"
        piece = model.felt.stack(piece_id) or model.felt.die(piece_id)
        if piece is None:
            return
        if problem := self._picker.problem(piece):
            model.effects.refuse(problem, piece.at)
        elif isinstance(piece, Stack) or model.playback.free_play:
            self._hold(self._picker.piece(piece, Vector2(piece.at)))
        elif self._picker.owed_dice(piece.seat):
            self._pointers.throw(piece.seat)
        elif not model.playback.behind:
            model.scene.on_dice_lifted(piece.seat)

    def _use(self, key: str) -> None:
        self._pressed = f"prop:{key}"
        prop = self._model.scene.prop(key)
        if prop and not self._hold(self._picker.prop(prop, Vector2(prop.box.centre))) and prop.on_tap:
            prop.on_tap()

    def _hold(self, held: Held | None) -> bool:
        if held:
            self._pointers.drags[KEYBOARD_HAND] = Drag(
                KEYBOARD_HAND, held.at.copy(), 0.0, held, long_press_over=True, felt=self._model.felt.box
            )
        return held is not None
