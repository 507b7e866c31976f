"""The kiosk's top screen: one visit after another, with the clock and the staff's corner over each."""

import ctypes
import gc
import sys
from collections.abc import Callable

import pygame

from game.app import App
from game.kiosk.attract import AttractScreen
from game.kiosk.config import KioskConfig
from game.kiosk.idle import Activity, TimeLeft, VisitClock, countdown_dialog
from game.kiosk.signs import brand_the_table, strip_sign
from game.kiosk.staff import CORNER, CornerPress, PinLock, StaffDialog
from game.kiosk.usage import UsageFile
from game.kiosk.visit import Visit
from game.settings import Settings
from game.tutorial.felt_screen import FeltScreen
from game.tutorial.guest_table import GuestTable
from game.tutorial.large_text import forget_words
from game.tutorial.options import Randomness
from game.widgets import Event, Key, Pointer, Ui
from game.widgets.theme import is_upright
from game.widgets.toasts import Toasts

_STAFF_IDLE_SECONDS = 30
_FIRST_THROWS_IDLE_SECONDS = 15
"""With no game under way there is nothing to lose, and a still table draws nobody."""
_STRIP_WIDTH = 132


def settings_for(config: KioskConfig) -> Settings:
    return Settings(
        text_size=config.text_size, reduced_motion=config.reduced_motion, volume=config.attract_volume
    )


class KioskScreen:
    """Watches all input for visitors, idleness and staff, keeps the link in view, and forgets each visit."""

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
        self._activity = Activity()
        self._strip = Ui(app)
        self._staff: StaffDialog | None = None
        self.countdown: TimeLeft | None = None
        self._changed = True
        self._today = usage.today
        brand_the_table(config)
        self.visit = self._new_visit()
        app.on_event = self._see

    def handle(self, event: Event) -> None:
        if self.visit.began is None and _begins_a_visit(event):
            self._begin_visit()
        if self.visit.began is not None:
            self.visit.handle(event)

    def update(self, dt: float) -> bool:
        self._beat()
        app = self._app
        if self._corner.was_held(app.now) and not self._staff:
            self._call_staff()
        before = self.countdown, self.visit.screen
        if self._staff:
            if app.now - self._activity.last > _STAFF_IDLE_SECONDS:
                self._dismiss_staff()
        elif self.visit.began is not None:
            self._count_down(self.visit.began)
        elif self._usage.today is not self._today:
            self._end_visit()  # Yesterday's board and volume go at midnight.
        room, moving = app.rect, self.visit.update(dt)
        self._place_sign()
        if app.rect != room:
            self.visit.update(0)
        self._changed = self._strip.update(dt) or before != (self.countdown, self.visit.screen)
        return moving or self._changed

    def changed_areas(self) -> list[list[pygame.Rect]] | None:
        screen = self.visit.screen
        return (
            screen.changed_areas()
            if isinstance(screen, FeltScreen | GuestTable) and not self._changed
            else None
        )

    def draw(self, surface: pygame.Surface) -> None:
        self.visit.draw(surface)
        self._strip.draw(surface)

    def draw_over_veil(self, surface: pygame.Surface) -> None:
        """Whoever is busy scanning a code touches nothing, and so is the one who gets the countdown."""
        for ui in filter(None, (self._strip, getattr(self.visit.screen, "ui", None))):
            ui.draw_qr_codes(surface)

    def close(self) -> None:
        self._app.on_event = None
        self.visit.close(self._activity.last)

    def _see(self, event: Event) -> bool:
        """All input comes here first, even under a dialog. True keeps it from everything else."""
        side, now = self._app.theme.px(CORNER), self._app.now
        cornered = self._corner.handle(event, pygame.Rect(0, 0, side, side), now)
        # A press during the countdown counts once it ends, or the dialog would go from under the finger.
        stuck = self._activity.notice(event, now, only_releases=self.countdown is not None)
        return (
            stuck
            or _may_reach_the_clipboard(event)
            or (cornered and self.visit.began is None and not self._staff)
        )

    def _count_down(self, began: float) -> None:
        app, config, touched = self._app, self._config, self._activity.last
        only_throwing = isinstance(self.visit.screen, AttractScreen) and not self.visit.has_games
        if only_throwing and app.now - touched > min(config.idle_seconds, _FIRST_THROWS_IDLE_SECONDS):
            self._end_visit()
            return
        clock = VisitClock(config.idle_seconds, config.longest_visit_minutes * 60, began, touched)
        before, self.countdown = self.countdown, clock.countdown(app.now)
        if self.countdown and not self.countdown.seconds:
            self._end_visit()
        elif self.countdown and not (before and app.has_dialog):
            app.open_dialog(lambda: countdown_dialog(self.countdown or TimeLeft(0, False), self._start_fresh))
        elif before and not self.countdown:
            app.close_dialog()

    def _place_sign(self) -> None:
        """A screen that neither shows the link nor has room for it leaves an edge of the window."""
        app, config, screen = self._app, self._config, self.visit.screen
        needed = config.link and not getattr(screen, "shows_link", False)
        rect = getattr(screen, "sign_rect", None)
        depth = app.theme.px(_STRIP_WIDTH) if needed and rect is None else 0
        app.reserved = (0, depth) if is_upright(app.size) else (depth, 0)
        if room := app.rect if depth else None:
            below = room.move_to(top=room.bottom, height=depth)
            rect = below if is_upright(app.size) else room.move_to(left=room.right, width=depth)
        self._strip.show(strip_sign(config, rect, app.theme) if rect else {})

    def _call_staff(self) -> None:
        app = self._app
        self._staff = StaffDialog(
            app, self._lock, self._usage, self._volume, self._dismiss_staff, self._leave
        )
        self.countdown = None
        app.open_dialog(self._staff.dialog)

    def _dismiss_staff(self) -> None:
        self._staff = None
        self._app.close_dialog()
        if self.visit.began is None:
            self._end_visit()

    @property
    def _volume(self) -> int:
        chosen = self._usage.today.volume
        return self._config.volume if chosen is None else chosen

    def _new_visit(self) -> Visit:
        self._today = self._usage.today
        return Visit(self._app, self._config, self._usage, self._randomness, self._start_fresh)

    def _begin_visit(self) -> None:
        self._app.change_settings(volume=self._volume)
        self.visit.begin()

    def _start_fresh(self) -> None:
        self._end_visit()
        self._begin_visit()

    def _end_visit(self) -> None:
        """All that a visitor made lives in the `Visit`, but for these."""
        app = self._app
        app.cancel_pointers()
        self.visit.close(self._activity.last)
        self.countdown = None
        app.close_dialog()
        app.toasts = Toasts()
        forget_words()
        staff_volume = self._usage.today.volume
        quiet = min(self._config.attract_volume, 100 if staff_volume is None else staff_volume)
        app.change_settings(volume=quiet, tips_seen=(), name="")
        self.visit = self._new_visit()
        _release_memory()


def _release_memory() -> None:
    # Screens are full of callbacks that refer to each other, and own large pictures.
    gc.collect()
    # glibc keeps freed pictures for itself, some 70 MB of them, until it is asked.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _begins_a_visit(event: Event) -> bool:
    if isinstance(event, Pointer):
        return event.phase == "down"
    harmless = (pygame.K_ESCAPE, pygame.K_F4, pygame.K_LALT, pygame.K_RALT)
    return isinstance(event, Key) and event.down and not event.repeat and event.key not in harmless


def _may_reach_the_clipboard(event: Event) -> bool:
    """The clipboard is the desktop's, and would carry words from one visitor to the next."""
    if not isinstance(event, Key):
        return False
    return event.command or (event.shift and event.key in (pygame.K_INSERT, pygame.K_DELETE))
