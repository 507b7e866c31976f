"""The felt as one part of a screen: wires together its model, input, animation and rendering."""

from collections.abc import Callable, Iterator
from typing import assert_never

import pygame

from engine.felt.pieces import Box
from engine.records import Command, SeatId
from engine.records import Event as TableEvent
from engine.state import AnyTable
from game.app import App
from game.felt.animation.clock import Clock
from game.felt.animation.effects import Effects
from game.felt.animation.held import Held
from game.felt.input.drop import Dropper
from game.felt.input.keyboard import FeltKeyboard
from game.felt.input.pick_up import Picker
from game.felt.input.pointer import Pointers, hand_of
from game.felt.input.shared_cursors import CursorSender, RemoteCursors
from game.felt.projection import XY, Projection
from game.felt.render.frame import FrameRenderer
from game.felt.scene import FeltScene
from game.felt.sync.animator import Animator
from game.felt.sync.model import FeltModel
from game.felt.sync.playback import Playback
from game.felt.sync.unconfirmed import Unconfirmed
from game.widgets import Event, Key, Pointer, Spot, Wheel
from net.protocol.messages import Typing
from net.session import Declined, HandSeen, HoldDenied, Moved, Notice, Reset, Session, Update


class FeltView:
    """What a screen needs of the felt: `receive` updates, `handle` input, `update` and `draw`."""

    def __init__(self, app: App, session: Session, send: Callable[[SeatId, Command], int]) -> None:
        self.on_menu: Callable[[], None] = lambda: None
        self._app = app
        self._view = Projection()
        clock = Clock()
        effects = Effects(clock, lambda name, strength, pan: app.sounds.play(name, strength, pan))
        playback = Playback(session.table, clock)
        model = self._model = FeltModel(
            session, clock, effects, playback, Unconfirmed(clock), FeltScene("occult", ()), send
        )
        self._animator, self._remote = Animator(model), RemoteCursors(model)
        picker = self._picker = Picker(model, lambda: model.unconfirmed.in_hands + self._carried)
        dropper = Dropper(model)
        self._pointers = Pointers(model, picker, dropper, lambda: self.on_menu())
        self._keyboard = FeltKeyboard(model, self._pointers, picker, dropper)
        self._sender = CursorSender(model, self._pointers)
        self._renderer = FrameRenderer(model, self._animator, self._pointers, self._remote, picker, dropper)
        self._stirring = self._marks_stirring = self._marks_changed = False
        self._wheel = 0.0

    @property
    def shown(self) -> AnyTable:
        """The table as shown: held back while dice tumble, and stepping as chips fly."""
        return self._model.playback.shown

    @property
    def busy(self) -> bool:
        """Whether the screen is behind the host, or waiting for a throw of its own."""
        return self._model.playback.behind or self.awaits_track

    @property
    def awaits_track(self) -> bool:
        return self._model.unconfirmed.awaits_track

    @property
    def holding(self) -> bool:
        """Whether any hand at this device carries something."""
        return bool(self._pointers.in_hands)

    @property
    def remarks(self) -> list[str]:
        return [remark.text for remark in self._model.effects.remarks]

    @property
    def scale(self) -> float:
        return self._view.scale

    def to_window(self, point: XY) -> tuple[float, float]:
        return self._view.to_window(point)

    def to_felt(self, pos: XY) -> pygame.Vector2:
        return self._view.to_felt(pos)

    def remark(self, text: str, at: XY) -> None:
        """Say at a point of the felt why something cannot be done."""
        self._model.effects.refuse(text, at)

    def rect_of(self, box: Box) -> pygame.Rect:
        return self._view.rect_of(box)

    def place(self, rect: pygame.Rect) -> None:
        """Where the cloth lies in the window, with its rail."""
        self._view = Projection.into(rect, self.shown.felt.height)

    def show(self, scene: FeltScene) -> None:
        self._model.scene = scene

    def spots(self) -> Iterator[Spot]:
        yield from self._keyboard.spots(self._view)

    def witnessed(self) -> list[TableEvent]:
        """The events that have been shown since the last call."""
        events, self._animator.witnessed = self._animator.witnessed, []
        return events

    def throw(self, seat: SeatId) -> None:
        self._pointers.throw(seat)

    def release_all(self) -> None:
        """Put back whatever this device's hands hold."""
        self._pointers.drags.clear()
        self._pointers.hover = None
        self._picker.selection.clear()
        self._sender.update(self._app.now)

    def receive(self, update: Update) -> None:
        model = self._model
        model.clock.reduced_motion = self._app.settings.reduced_motion
        match update:
            case Moved():
                self._remote.notice(update)
                self._animator.receive(update, self._carried)
                self._animator.play(self._carried)
            case Declined():
                model.unconfirmed.declined(update.number)
            case Reset():
                self._let_everything_go()
                model.playback.reset(update.table)
            case HandSeen():
                self._remote.see(update.hand, self._app.now)
            case HoldDenied():
                if (drag := self._pointers.drags.get(update.hand)) and drag.held:
                    self._pointers.let_go(update.hand)
                    model.effects.refuse(update.reason, drag.at)
            case Notice() | Typing():
                pass
            case _:
                assert_never(update)

    def wants(self, event: Event) -> bool:
        """Whether an event belongs to a hand that is in use, and so must not go to the widgets first."""
        if isinstance(event, Pointer):
            leaving = self._pointers.hover is not None and not self._view.rect.collidepoint(event.pos)
            if leaving and event.phase == "move" and not event.touch:
                return True
            return hand_of(event) in self._pointers.drags and event.phase != "cancel"
        if isinstance(event, Key):
            return self._keyboard.wants(event)
        return isinstance(event, Wheel) and self.holding

    def handle(self, event: Event) -> bool:
        if isinstance(event, Pointer):
            on_cloth = self._view.rect.collidepoint(event.pos)
            return self._pointers.point(event, self._view.to_felt(event.pos), on_cloth, self._app.now)
        if isinstance(event, Wheel):
            # A touchpad turns the wheel by fractions of a notch.
            notches = int(self._wheel + event.dy)
            self._wheel += event.dy - notches
            return self._keyboard.adjust(notches)
        return isinstance(event, Key) and self._keyboard.press(event, self._app.now)

    def update(self, dt: float) -> bool:
        model, now = self._model, self._app.now
        model.clock.now += dt
        model.clock.reduced_motion = self._app.settings.reduced_motion
        if not model.live:
            self._let_everything_go()
        shown = self.shown
        self._animator.play(self._carried)
        stirring = [self._pointers.update(dt, now), self._remote.update(dt, now)]
        waiting = model.unconfirmed.update()
        pieces_move = self._animator.update(dt, self._carried)
        stirring += [model.effects.update(), self._sender.update(now)]
        self._marks_changed = any(stirring) or self._marks_stirring
        self._marks_stirring = any(stirring)
        self._renderer.expire()
        stirring += [pieces_move, waiting, model.playback.behind]
        changed = any(stirring) or self._stirring or shown is not self.shown
        self._stirring = any(stirring)
        return changed

    def changed_areas(self) -> list[pygame.Rect]:
        """What the last `update` may have changed of the picture."""
        areas = self._renderer.changed_areas(self._view, self._app.theme)
        return [self._view.rect] if self._marks_changed else areas

    def draw(self, surface: pygame.Surface) -> None:
        """Nothing is drawn beyond the rail."""
        clip = surface.get_clip()
        surface.set_clip(self._view.rect.clip(clip))
        if surface.get_clip():
            self._renderer.draw(surface, self._view, self._app.theme)
        surface.set_clip(clip)

    @property
    def _carried(self) -> list[Held]:
        return self._remote.in_hands + self._pointers.in_hands

    def _let_everything_go(self) -> None:
        for hand in [hand for hand, drag in self._pointers.drags.items() if drag.held]:
            self._pointers.let_go(hand)
        self._remote.clear()
        self._model.unconfirmed.clear()
