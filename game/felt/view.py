"""The felt as one part of a screen. It wires together what is received, what hands do, and the picture."""

from collections.abc import Callable
from typing import assert_never

import pygame

from engine.felt.pieces import Box
from engine.records import Event as TableEvent
from engine.records import SeatId
from engine.state import AnyTable
from game.app import App
from game.felt.animation.clock import Tempo
from game.felt.animation.effects import Cues
from game.felt.animation.held import Load
from game.felt.input.drop import Dropping
from game.felt.input.keyboard import Keys
from game.felt.input.pick_up import Lifting
from game.felt.input.pointer import Hands, hand_of
from game.felt.input.shared_cursors import Others, Sharing
from game.felt.projection import Position, Projection
from game.felt.render.frame import Picture
from game.felt.scene import Scene
from game.felt.sync.animator import Motion
from game.felt.sync.model import Tabletop
from game.felt.sync.playback import Playback
from game.felt.sync.unconfirmed import Pending
from game.widgets import Event, Key, Pointer, Spot, Wheel
from net.session import Declined, HandSeen, HoldDenied, Moved, Notice, Reset, Session, Update


class FeltView:
    def __init__(self, app: App, session: Session) -> None:
        self.on_menu: Callable[[], None] = lambda: None
        self._app = app
        self._view = Projection()
        tempo = Tempo()
        cues = Cues(tempo, lambda name, strength, pan: app.sounds.play(name, strength, pan))
        playback = Playback(session.table, tempo)
        top = self._top = Tabletop(session, tempo, cues, playback, Pending(tempo), Scene("occult", ()))
        self._motion, self._others = Motion(top), Others(top)
        lifting = self._lifting = Lifting(top, lambda: top.pending.loads + self._held)
        dropping = Dropping(top, self._motion.chips.expect_slide)
        self._hands = Hands(top, lifting, dropping, lambda: self.on_menu())
        self._keys = Keys(top, self._hands, lifting, dropping)
        self._sharing = Sharing(top, self._hands)
        self._picture = Picture(top, self._motion, self._hands, self._others, lifting, dropping)
        self._stirring = False
        self._wheel = 0.0

    @property
    def shown(self) -> AnyTable:
        """The table as shown: held back while dice tumble, and stepping as chips fly."""
        return self._top.playback.shown

    @property
    def busy(self) -> bool:
        """Whether the screen is behind the host, or waiting for a throw of its own."""
        return self._top.playback.behind or self.awaits_track

    @property
    def awaits_track(self) -> bool:
        return bool(self._top.pending.throws)

    @property
    def holding(self) -> bool:
        """Whether any hand at this device carries something."""
        return bool(self._hands.loads)

    @property
    def remarks(self) -> list[str]:
        return [remark.text for remark in self._top.cues.remarks]

    @property
    def scale(self) -> float:
        return self._view.scale

    def to_window(self, point: Position) -> tuple[float, float]:
        return self._view.to_window(point)

    def rect_of(self, box: Box) -> pygame.Rect:
        return self._view.rect_of(box)

    def place(self, rect: pygame.Rect) -> None:
        """Where the cloth lies in the window, with its rail."""
        self._view = Projection.into(rect)

    def show(self, scene: Scene) -> None:
        self._top.scene = scene

    def spots(self) -> list[Spot]:
        return self._keys.spots(self._view)

    def witnessed(self) -> list[TableEvent]:
        """The events that have been shown since the last call."""
        events, self._motion.witnessed = self._motion.witnessed, []
        return events

    def throw(self, seat: SeatId) -> None:
        self._hands.throw(seat)

    def release_all(self) -> None:
        """Put back whatever this device's hands hold."""
        self._hands.grips.clear()
        self._hands.hover = None
        self._lifting.selection.clear()
        self._sharing.update(self._app.now)

    def receive(self, update: Update) -> None:
        top = self._top
        top.tempo.calm = self._app.settings.reduced_motion
        match update:
            case Moved():
                self._others.notice(update)
                self._motion.receive(update, self._held)
                self._motion.play(self._held)
            case Declined():
                top.pending.declined(update.number)
            case Reset():
                self._let_everything_go()
                top.playback.reset(update.table)
            case HandSeen():
                self._others.see(update.hand, self._app.now)
            case HoldDenied():
                if (grip := self._hands.grips.get(update.hand)) and grip.load:
                    self._hands.let_go(update.hand)
                    top.cues.refuse(update.reason, grip.at)
            case Notice():
                pass
            case _:
                assert_never(update)

    def wants(self, event: Event) -> bool:
        """Whether an event belongs to a hand that is in use, and so must not go to the widgets first."""
        if isinstance(event, Pointer):
            leaving = self._hands.hover is not None and not self._view.rect.collidepoint(event.pos)
            if leaving and event.phase == "move" and not event.touch:
                return True
            return hand_of(event) in self._hands.grips and event.phase != "cancel"
        return (
            self._keys.wants(event) if isinstance(event, Key) else isinstance(event, Wheel) and self.holding
        )

    def handle(self, event: Event) -> bool:
        if isinstance(event, Pointer):
            on_cloth = self._view.rect.collidepoint(event.pos)
            return self._hands.point(event, self._view.to_felt(event.pos), on_cloth, self._app.now)
        if isinstance(event, Wheel):
            # A touchpad turns the wheel by fractions of a notch.
            notches = int(self._wheel + event.dy)
            self._wheel += event.dy - notches
            return self._keys.adjust(notches)
        return isinstance(event, Key) and self._keys.press(event, self._app.now)

    def update(self, dt: float) -> bool:
        top, clock = self._top, self._app.now
        top.tempo.now += dt
        top.tempo.calm = self._app.settings.reduced_motion
        if not top.live:
            self._let_everything_go()
        shown = self.shown
        self._motion.play(self._held)
        stirring = [
            self._hands.update(dt, clock),
            self._others.update(dt, clock),
            top.pending.update(),
            self._motion.update(dt, self._held),
            top.cues.update(),
            self._sharing.update(clock),
            top.playback.behind,
        ]
        changed = any(stirring) or self._stirring or shown is not self.shown
        self._stirring = any(stirring)
        return changed

    def draw(self, surface: pygame.Surface) -> None:
        """Nothing is drawn beyond the rail."""
        clip = surface.get_clip()
        surface.set_clip(self._view.rect.clip(clip))
        self._picture.draw(surface, self._view, self._app.theme)
        surface.set_clip(clip)

    @property
    def _held(self) -> list[Load]:
        return self._others.loads + self._hands.loads

    def _let_everything_go(self) -> None:
        for hand in [hand for hand, grip in self._hands.grips.items() if grip.load]:
            self._hands.let_go(hand)
        self._others.clear()
        self._top.pending.clear()
