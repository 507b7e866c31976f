"""Handling by keyboard: pick a piece up, choose a target or steer it, and drop it."""

from dataclasses import replace
from functools import partial

import pygame
from pygame import Vector2

from engine.chips import kind_of, owner_of
from engine.felt.pieces import FELT, Box, Die, Point, Stack
from engine.state import AnyTable
from game.felt.animation.held import Load
from game.felt.input import hit_test as reach
from game.felt.input.drop import Dropping
from game.felt.input.pick_up import Lifting
from game.felt.input.pointer import KEYBOARD_HAND, MOUSE_HAND, Grip, Hands
from game.felt.projection import Projection, whole
from game.felt.scene import Prop
from game.felt.sync.model import Tabletop
from game.widgets import Key, Spot

_NAMES = {"xp": "Experience"}


def describe(table: AnyTable, piece: Stack | Die) -> str:
    if isinstance(piece, Die):
        return f"{piece.colour.capitalize()} die showing {piece.face}"
    kind, owner = kind_of(piece.pile), owner_of(piece.pile)
    if piece.pile in table.felt.layout.shared:
        return f"{piece.count} {kind} {'chip' if piece.count == 1 else 'chips'}"
    name = _NAMES.get(kind, kind.capitalize())
    name = "Reward" if (kind, piece.count) == ("rewards", 1) else name
    return f"{table.name(owner)}: {piece.count} {name}" if owner else f"{piece.count} in the {name}"


_ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
_DIGITS = {getattr(pygame, f"K_{pad}{digit}"): digit or 10 for digit in range(10) for pad in ("", "KP")}
_MORE = {pygame.K_PLUS: 1, pygame.K_EQUALS: 1, pygame.K_KP_PLUS: 1, pygame.K_MINUS: -1, pygame.K_KP_MINUS: -1}
_DROP = (pygame.K_RETURN, pygame.K_SPACE)
_AROUND_HAND = Box(-30, -52, 60, 72)
_STEP, _FINE_STEP = 24, 6


class Keys:
    def __init__(self, top: Tabletop, hands: Hands, lifting: Lifting, dropping: Dropping) -> None:
        self._top, self._hands, self._lifting, self._dropping = top, hands, lifting, dropping
        self._pressed = ""

    def spots(self, projection: Projection) -> list[Spot]:
        top, felt, spots = self._top, self._top.felt, []
        for piece in sorted(self._own_pieces(), key=lambda each: (isinstance(each, Stack), each.x, each.y)):
            rolls = isinstance(piece, Die) and not top.playback.free_play
            dice = felt.loose_dice(piece.seat) if isinstance(piece, Die) and rolls else ()
            first, *others = (projection.rect_of(reach.box_of(each)) for each in dice or (piece,))
            label = "Pick up your dice" if rolls else describe(top.playback.shown, piece)
            spots.append(
                Spot(label, first.unionall(others), partial(self._pick_up, piece.id), f"piece:{piece.id}")
            )
        for prop in top.scene.props:
            if prop.label or prop.on_tap or prop.dragged_by in top.seats:
                rect = projection.rect_of(prop.box)
                spots.append(Spot(prop.label, rect, partial(self._use, prop.key), f"prop:{prop.key}"))
        return [self._with_the_hand(spot, projection) for spot in spots]

    def wants(self, key: Key) -> bool:
        """Whether a key means something to a hand that is full, and so is not for the widgets."""
        if key.command or not self._hands.loads:
            return False
        if KEYBOARD_HAND in self._hands.grips and key.key in (pygame.K_TAB, pygame.K_a, *_ARROWS, *_DROP):
            return True
        return key.key in (pygame.K_ESCAPE, *_DIGITS, *_MORE)

    def press(self, key: Key, clock: float) -> bool:
        if not key.down or key.command:
            return False
        if self.wants(key):
            self._with_full_hand(key, clock)
        elif key.key == pygame.K_r and not key.repeat:
            for seat in self._top.seats[:1] if self._top.playback.free_play else self._top.seats:
                self._hands.throw(seat)
        elif key.key == pygame.K_p and not key.repeat:
            grip = self._hands.grips.get(KEYBOARD_HAND)
            self._hands.ping(MOUSE_HAND, grip.at if grip else self._hands.hover or Vector2(FELT.centre))
        else:
            return False
        return True

    def adjust(self, more: int, count: int | None = None) -> bool:
        """Change how many chips the newest full hand holds."""
        grip = next((grip for grip in reversed(self._hands.grips.values()) if grip.load), None)
        if grip and grip.load:
            self._lifting.take(grip.load, (grip.load.count if count is None else count) + more)
            grip.dwelt = True
        return grip is not None

    def _with_the_hand(self, spot: Spot, projection: Projection) -> Spot:
        """The focus ring goes along with what was picked up under it."""
        grip = self._hands.grips.get(KEYBOARD_HAND)
        if not (grip and grip.load and spot.key == self._pressed):
            return spot
        x, y = whole(grip.load.at)
        return replace(
            spot,
            label="",
            rect=projection.rect_of(_AROUND_HAND).move(x * projection.scale, y * projection.scale),
        )

    def _with_full_hand(self, key: Key, clock: float) -> None:
        grip = self._hands.grips.get(KEYBOARD_HAND)
        if key.key == pygame.K_ESCAPE:
            self._hands.grips.clear()
        elif key.key in _DIGITS or key.key in _MORE:
            self.adjust(_MORE.get(key.key, 0), _DIGITS.get(key.key))
        elif grip and grip.load:
            self._steer(grip, grip.load, key, clock)

    def _steer(self, grip: Grip, load: Load, key: Key, clock: float) -> None:
        if key.key in _ARROWS:
            step = Vector2(_ARROWS[key.key]) * (_FINE_STEP if key.shift else _STEP)
            self._go(grip, load, FELT.clamp(whole(load.at + step)), clock)
        elif key.key == pygame.K_TAB and (stops := self._stops(load)):
            way = -1 if key.shift else 1
            place = stops.index(whole(grip.at)) + way if whole(grip.at) in stops else min(way, 0)
            self._go(grip, load, stops[place % len(stops)], clock)
        elif key.key == pygame.K_a:
            self._lifting.take_all(load)
        elif key.key in _DROP and not key.repeat:
            self._hands.let_go(KEYBOARD_HAND)
            if grip.moved and self._lifting.is_intact(load):
                self._dropping.drop(load, Vector2())
            elif load.die_ids and not (load.prop or load.columns):
                self._dropping.roll(load.seat, load.dice)
            elif load.prop and (prop := self._prop(load.prop.key)) and prop.on_tap:
                prop.on_tap()

    def _go(self, grip: Grip, load: Load, to: Point, clock: float) -> None:
        drawn_at = load.drawn_at
        grip.move(Vector2(to), clock)
        grip.moved, load.pull = True, drawn_at - load.at

    def _stops(self, load: Load) -> list[Point]:
        """The lit targets, then the stacks that the chips could join."""
        lit = [
            each.box.centre for each in self._dropping.targets(load.lift) if each.label and not each.refusal
        ]
        pile = load.lift.pile or load.fresh
        others = [stack.at for stack in self._top.felt.stacks_of(pile) if stack.id not in dict(load.stacks)]
        return list(dict.fromkeys(lit + others))

    def _own_pieces(self) -> list[Stack | Die]:
        top, felt = self._top, self._top.felt
        dice = felt.dice if top.playback.free_play else [d for s in top.seats for d in felt.loose_dice(s)[:1]]
        pieces: list[Stack | Die] = [*felt.stacks, *dice]
        return [piece for piece in pieces if piece.id > 0 and self._lifting.seat_for(piece)]

    def _pick_up(self, piece_id: int) -> None:
        top = self._top
        piece, self._pressed = top.felt.stack(piece_id) or top.felt.die(piece_id), f"piece:{piece_id}"
        if piece is None:
            return
        if problem := self._lifting.problem(piece):
            top.cues.refuse(problem, piece.at)
        elif isinstance(piece, Stack) or top.playback.free_play:
            self._hold(self._lifting.piece(piece, Vector2(piece.at)))
        elif self._lifting.owed_dice(piece.seat):
            self._hands.throw(piece.seat)
        elif not top.playback.behind:
            top.scene.on_dice_lifted(piece.seat)

    def _use(self, key: str) -> None:
        prop, self._pressed = self._prop(key), f"prop:{key}"
        if prop and not self._hold(self._lifting.prop(prop, Vector2(prop.box.centre))) and prop.on_tap:
            prop.on_tap()

    def _prop(self, key: str) -> Prop | None:
        return next((prop for prop in self._top.scene.props if prop.key == key), None)

    def _hold(self, load: Load | None) -> bool:
        if load:
            self._hands.grips[KEYBOARD_HAND] = Grip(KEYBOARD_HAND, load.at.copy(), 0.0, load, dwelt=True)
        return load is not None
