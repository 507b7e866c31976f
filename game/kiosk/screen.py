"""The kiosk's top screen, which switches between the attract screen and a visit."""

import ctypes
import gc
import sys
from collections.abc import Callable

import pygame

from game.app import App
from game.kiosk.attract import AttractScreen
from game.kiosk.config import KioskConfig
from game.kiosk.idle import TimeLeft, VisitClock, countdown_dialog
from game.kiosk.staff import CORNER, CornerPress, PinLock, StaffDialog
from game.kiosk.usage import UsageFile
from game.prompts.nodes import Dialog
from game.settings import Settings
from game.tutorial.large_text import forget_words
from game.tutorial.options import Randomness, VisitOptions
from game.tutorial.visit import Visit
from game.widgets import Event, Key, Pointer
from game.widgets.toasts import Toasts


def release_memory() -> None:
    # Screens are full of callbacks that refer to each other, and own large pictures.
    gc.collect()
    # glibc keeps freed pictures for itself, some 70 MB of them, until it is asked.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


_STAFF_IDLE_SECONDS = 30


def settings_for(config: KioskConfig) -> Settings:
    return Settings(
        text_size=config.text_size, reduced_motion=config.reduced_motion, volume=config.attract_volume
    )


class KioskScreen:
    """Shows one of the two, watches all input for idleness and staff, and forgets each visitor."""

    def __init__(
        self,
        app: App,
        config: KioskConfig,
        usage: UsageFile,
        randomness: Randomness,
        leave: Callable[[], None],
        beat: Callable[[], None] = lambda: None,
    ) -> None:
        self._app, self._config, self._usage, self._randomness = app, config, usage, randomness
        self._leave, self._beat = leave, beat
        self._corner = CornerPress()
        self._lock = PinLock(config.pin)
        self._clock = self._new_clock()
        self._staff: StaffDialog | None = None
        self.countdown: TimeLeft | None = None
        self.showing: AttractScreen | Visit = AttractScreen(app, config.title, randomness)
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
        return _is_shortcut(event) or (
            cornered and isinstance(self.showing, AttractScreen) and not self._staff
        )

    def _count_down(self) -> None:
        before, self.countdown = self.countdown, self._clock.countdown(self._app.now)
        if self.countdown and not self.countdown.seconds:
            self._attract()
        elif self.countdown and not (before and self._app.has_dialog):
            self._app.open_dialog(self._countdown_dialog)
        elif before and not self.countdown:
            self._app.close_dialog()

    def _countdown_dialog(self) -> Dialog:
        return countdown_dialog(self.countdown or TimeLeft(0, False))

    def _call_staff(self) -> None:
        app = self._app
        self._staff = StaffDialog(self._lock, self._usage, lambda: app.now, self._dismiss_staff, self._leave)
        self.countdown = None
        app.open_dialog(self._staff.dialog)

    def _dismiss_staff(self) -> None:
        self._staff = None
        self._app.close_dialog()

    def _begin_visit(self) -> None:
        config = self._config
        self._forget(config.volume)
        options = VisitOptions(
            self._randomness,
            leave_label="New player",
            leave=self._begin_visit,
            title=config.title,
            link=config.link,
            games=config.games,
            typing=config.typing,
            count=self._usage.add,
        )
        self._clock = self._new_clock()
        self.showing = Visit(self._app, options)

    def _attract(self) -> None:
        self._forget(self._config.attract_volume)
        self.showing = AttractScreen(self._app, self._config.title, self._randomness)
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
        config, now = self._config, self._app.now
        return VisitClock(config.idle_seconds, config.longest_visit_minutes * 60, began=now, touched=now)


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
