"""The kiosk's one screen: attract or a visit, with the clock and the staff's corner over both."""

import ctypes
import gc
import sys
from collections.abc import Callable
from dataclasses import dataclass
from math import ceil, inf
from typing import NamedTuple

import pygame

from game.app import App
from game.kiosk.attract import Attract
from game.kiosk.config import Booth
from game.kiosk.staff import CORNER, Corner, Lock, StaffDesk, Tally
from game.settings import Settings
from game.tutorial.large_text import forget_words, write
from game.tutorial.options import Chance, Venue
from game.tutorial.visit import Visit
from game.widgets import Canvas, Column, Dialog, Event, Key, Pointer, Text, Theme
from game.widgets.toasts import Toasts

_LONGEST_COUNTDOWN = 10
_SHORTEST_COUNTDOWN = 3


class Countdown(NamedTuple):
    seconds: int
    final: bool
    """No touch can stop it."""


@dataclass
class VisitClock:
    idle_seconds: float
    longest_seconds: float
    """0 is no limit."""
    began: float
    touched: float

    def countdown(self, now: float) -> Countdown | None:
        """It has run out at 0 seconds."""
        length = min(max(self.idle_seconds, _SHORTEST_COUNTDOWN), _LONGEST_COUNTDOWN)
        limit = self.began + (self.longest_seconds or inf)
        start = min(limit, self.touched + self.idle_seconds)
        return None if now < start else Countdown(max(ceil(start + length - now), 0), now >= limit)


def countdown_dialog(countdown: Countdown) -> Dialog:
    def paint(surface: pygame.Surface, rect: pygame.Rect, theme: Theme) -> None:
        write(surface, str(countdown.seconds), rect, rect.height * 0.7, theme.colour("accent"), bold=True)

    title = "Time to let someone else play" if countdown.final else "Are you still there?"
    line = "Thank you for playing." if countdown.final else "Touch anywhere to keep playing."
    body = Column([Canvas(paint, height=170, state=countdown.seconds), Text(line, "large", align="centre")])
    return Dialog(title, body, width=520)


def release_memory() -> None:
    # Screens are full of callbacks that refer to each other, and own large pictures.
    gc.collect()
    # glibc keeps freed pictures for itself, some 70 MB of them, until it is asked.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


_STAFF_IDLE_SECONDS = 30


def settings_for(booth: Booth) -> Settings:
    return Settings(
        text_size=booth.text_size, reduced_motion=booth.reduced_motion, volume=booth.attract_volume
    )


class Kiosk:
    def __init__(
        self,
        app: App,
        booth: Booth,
        tally: Tally,
        chance: Chance,
        leave: Callable[[], None],
        beat: Callable[[], None] = lambda: None,
    ) -> None:
        self._app, self._booth, self._tally, self._chance = app, booth, tally, chance
        self._leave, self._beat = leave, beat
        self._corner = Corner()
        self._lock = Lock(booth.pin)
        self._clock = self._new_clock()
        self._staff: StaffDesk | None = None
        self.countdown: Countdown | None = None
        self.showing: Attract | Visit = Attract(app, booth.title, chance)
        app.on_event = self._see

    def handle(self, event: Event) -> None:
        if isinstance(self.showing, Visit):
            self.showing.handle(event)
        elif _is_invitation(event):
            self._begin_visit()

    def update(self, dt: float) -> bool:
        self._beat()
        if self._corner.was_held(self._app.now) and not self._staff:
            self._call_staff()
        before = self.countdown, self.showing
        if self._staff:
            if self._app.now - self._clock.touched > _STAFF_IDLE_SECONDS:
                self._dismiss_staff()
        elif isinstance(self.showing, Visit):
            self._count_down()
        return self.showing.update(dt) or before != (self.countdown, self.showing)

    def draw(self, surface: pygame.Surface) -> None:
        self.showing.draw(surface)

    def close(self) -> None:
        self._app.on_event = None
        self.showing.close()

    def _see(self, event: Event) -> bool:
        """All input comes here first, even under a dialog. True keeps it from everything else."""
        side = self._app.theme.px(CORNER)
        cornered = self._corner.handle(event, pygame.Rect(0, 0, side, side), self._app.now)
        self._clock.touched = self._app.now
        return _is_shortcut(event) or (cornered and isinstance(self.showing, Attract) and not self._staff)

    def _count_down(self) -> None:
        before, self.countdown = self.countdown, self._clock.countdown(self._app.now)
        if self.countdown and not self.countdown.seconds:
            self._attract()
        elif self.countdown and not (before and self._app.has_dialog):
            self._app.open_dialog(self._countdown_dialog)
        elif before and not self.countdown:
            self._app.close_dialog()

    def _countdown_dialog(self) -> Dialog:
        return countdown_dialog(self.countdown or Countdown(0, False))

    def _call_staff(self) -> None:
        app = self._app
        self._staff = StaffDesk(self._lock, self._tally, lambda: app.now, self._dismiss_staff, self._leave)
        self.countdown = None
        app.open_dialog(self._staff.dialog)

    def _dismiss_staff(self) -> None:
        self._staff = None
        self._app.close_dialog()

    def _begin_visit(self) -> None:
        booth = self._booth
        self._forget(booth.volume)
        venue = Venue(
            self._chance,
            leave_label="New player",
            leave=self._begin_visit,
            title=booth.title,
            link=booth.link,
            games=booth.games,
            typing=booth.typing,
            count=self._tally.add,
        )
        self._clock = self._new_clock()
        self.showing = Visit(self._app, venue)

    def _attract(self) -> None:
        self._forget(self._booth.attract_volume)
        self.showing = Attract(self._app, self._booth.title, self._chance)
        release_memory()

    def _forget(self, volume: int) -> None:
        """All that a visitor made lives in the `Visit`, but for these."""
        self.showing.close()
        self.countdown = None
        self._app.close_dialog()
        self._app.toasts = Toasts()
        forget_words()
        self._app.change_settings(volume=volume, tips_seen=(), name="")

    def _new_clock(self) -> VisitClock:
        booth, now = self._booth, self._app.now
        return VisitClock(booth.idle_seconds, booth.longest_visit_minutes * 60, began=now, touched=now)


def _is_invitation(event: Event) -> bool:
    if isinstance(event, Pointer):
        return event.phase == "down"
    harmless = (pygame.K_ESCAPE, pygame.K_F4, pygame.K_LALT, pygame.K_RALT)
    return isinstance(event, Key) and event.down and event.key not in harmless


def _is_shortcut(event: Event) -> bool:
    """The clipboard is the desktop's, and would carry words from one visitor to the next."""
    if not isinstance(event, Key):
        return False
    return event.command or (event.shift and event.key in (pygame.K_INSERT, pygame.K_DELETE))
