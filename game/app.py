"""The application: a window, a stack of screens, and a loop that sleeps while nothing changes."""

from __future__ import annotations

import gc
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

import msgspec
import pygame

from game.frames_first import making_a_frame
from game.prompts.nodes import Button, Dialog, Text
from game.settings import Settings, SettingsFile
from game.widgets import WARM, Composing, Event, Key, Palette, Pointer, Theme, Ui
from game.widgets.events import Translator, is_hiding
from game.widgets.guard import PressGuard
from game.widgets.on_screen_keyboard import OnScreenKeyboard
from game.widgets.theme import window_scale
from game.widgets.toasts import Toasts
from game.widgets.ui import Caret
from game.window import Window

if TYPE_CHECKING:
    from game.sound import Sounds

FRAME = 1 / 60
_HEAD_START = 0.0015
"""Lets other threads pass a throw on before drawing begins, when each would have to wait for the GIL."""
_LONGEST_REST = 0.25
_MOTIONS = (pygame.MOUSEMOTION, pygame.FINGERMOTION)


class Screen(Protocol):
    """It may also have `close()`, for when it leaves the stack, and `open_file(path)`, for dropped files.

    If its `changed_areas()` gives groups of rects, only the box round each group is redrawn and only the
    rects are presented, unless there was input.
    If it `follows_pointer`, they also cover what a pointer's motion has changed.
    While one with a `session` is open, the machine stays awake.
    While it is `impatient`, a `wake` starts the next frame at once.
    Its `draw_over_veil(surface)` draws what a dialog is not to dim.
    """

    def handle(self, event: Event) -> object: ...

    def update(self, dt: float) -> bool:
        """True while something moves or has changed. Timers should read `App.now`: see `App.run`."""

    def draw(self, surface: pygame.Surface) -> None: ...


class App:
    """Owns the window and the stack of screens, routes input to them and runs the frame loop."""

    def __init__(
        self,
        settings: Settings | None = None,
        size: tuple[int, int] | None = None,
        full_screen: bool | None = None,
        locked: bool = False,
    ) -> None:
        """Given `settings`, it leaves the user's file alone. When `locked`, no key or button closes it."""
        self._file = SettingsFile() if settings is None else None
        self.settings = settings or (self._file.load() if self._file else Settings())
        self.window = Window(size, self.settings.full_screen if full_screen is None else full_screen, locked)
        self.locked = locked
        self.running = True
        self.now = 0.0
        self.palette: Palette = WARM
        self.caret: Caret | None = None
        self._last_press_was_a_finger = False
        self.on_event: Callable[[Event], bool] | None = None
        """Sees all input first, and swallows it by returning True."""
        self.guard = PressGuard()
        self.reserved = (0, 0)
        """Window pixels along the right and the bottom edge that screens leave alone."""
        self.toasts = Toasts()
        self.dialog_ui = Ui(self)
        self._screens: list[Screen] = []
        self._dialog: Callable[[], Dialog] | None = None
        self._input: deque[Event | pygame.event.Event] = deque()
        self._translator = Translator()
        self.keyboard = OnScreenKeyboard(self._input.append, self.guard)
        self._woken = threading.Event()
        self._stale = True
        self._moving = False
        self._drawn_as: object = None
        if self._file and (news := self._file.problem or self._file.note):
            self.toast(str(news))

    @property
    def surface(self) -> pygame.Surface:
        return self.window.surface

    @property
    def size(self) -> tuple[int, int]:
        return self.surface.size

    @property
    def rect(self) -> pygame.Rect:
        """Where screens lay themselves out: the window, less the keyboard and what is `reserved`."""
        (width, height), (right, bottom) = self.size, self.reserved
        return pygame.Rect(0, 0, width - right, max(height - bottom - self.keyboard.height, 1))

    @property
    def theme(self) -> Theme:
        return Theme(self.palette, window_scale(self.size), self.settings.text_size / 100)

    @cached_property
    def sounds(self) -> Sounds:
        from game.sound import Sounds

        return Sounds(self.settings.volume / 100)

    @property
    def screen(self) -> Screen | None:
        return self._screens[-1] if self._screens else None

    def push(self, screen: Screen) -> None:
        self._leave_screen()
        self._screens.append(screen)

    def pop(self) -> None:
        """Popping the last screen ends the loop."""
        self._drop_screens(1)
        self.running &= bool(self._screens)

    def replace(self, screen: Screen) -> None:
        self._drop_screens(1)
        self._screens.append(screen)

    def pop_to_first(self) -> None:
        self._drop_screens(len(self._screens) - 1)

    def quit(self) -> None:
        self.running = False
        self.wake()

    def wake(self) -> None:
        """Asks for an update and a draw. Any thread may call it."""
        self._woken.set()

    def toast(self, text: str, seconds: float = 4) -> None:
        self.toasts.add(text, seconds)
        self._stale = True

    def change_settings(self, **changes: Any) -> None:
        self.settings = msgspec.structs.replace(self.settings, **changes)
        if "full_screen" in changes:
            self.window.full_screen = self.settings.full_screen
        if "volume" in changes:
            self.sounds.volume = self.settings.volume / 100
        if self._file and (news := self._file.save(self.settings)):
            self.toast(news)
        self._stale = True

    @property
    def has_dialog(self) -> bool:
        return self._dialog is not None

    def open_dialog(self, build: Callable[[], Dialog]) -> None:
        """Shows what `build` returns over the screen, which goes on updating but gets no input."""
        self.cancel_pointers()
        self._dialog, self.dialog_ui, self._stale = build, Ui(self), True

    def close_dialog(self) -> None:
        self._dialog, self._stale = None, True

    def confirm(self, title: str, text: str, yes_label: str, on_yes: Callable[[], object]) -> None:
        def agree() -> None:
            self.close_dialog()
            on_yes()

        buttons = [
            Button("Cancel", self.close_dialog, hotkey="escape"),
            Button(yes_label, agree, primary=True),
        ]
        self.open_dialog(lambda: Dialog(title, Text(text), buttons, self.close_dialog, width=460))

    def run(self) -> None:
        """Runs until `quit`, then closes.

        `now` keeps real time. A screen's `dt` leaves out a sleep that input or `wake` cut short, so that an
        animation which starts then does not skip its beginning.
        """
        # What has been loaded so far lives to the end, and sweeping it would stall a frame for 30 ms.
        gc.freeze()
        last = time.perf_counter()
        try:
            while self.running:
                pause = self._woken.wait if self._impatient else time.sleep
                pause(max(0, last + FRAME - time.perf_counter()))
                events = self.window.events()
                resting = not (events or self._moving or self._stale or self._woken.is_set())
                if resting:
                    events = self._rest(until=last + _LONGEST_REST)
                elapsed = time.perf_counter() - last
                dt = min(elapsed, FRAME) if resting and (events or self._woken.is_set()) else elapsed
                last, self.now = last + elapsed, self.now + elapsed - dt
                self.guard.now += elapsed - dt
                self.step(events, dt)
        finally:
            self.close()

    def step(self, events: Iterable[Event | pygame.event.Event] = (), dt: float = FRAME) -> bool:
        """One turn of the loop. True if it drew."""
        with making_a_frame:
            woken = self._advance(events, dt)
            return self._present(woken)

    def _advance(self, events: Iterable[Event | pygame.event.Event], dt: float) -> bool:
        """Whether there was input, or a call to `wake`."""
        self.now += dt
        self.guard.now += dt
        if woken := self._woken.is_set():
            self._woken.clear()
        self._translator.size, self._translator.density = self.size, self.window.density
        self._input.extend(events)
        woken, was_impatient = woken or bool(self._input), self._impatient
        while self._input:
            self._receive(self._input.popleft())
        if self._impatient and not was_impatient:
            time.sleep(_HEAD_START)
        self._moving = self._update(dt)
        self.window.stay_awake(self.locked or any(hasattr(each, "session") for each in self._screens))
        return woken

    def _present(self, woken: bool) -> bool:
        look = (self.theme, self.rect)
        if not self.screen or not (woken or self._moving or self._stale or look != self._drawn_as):
            return False
        whole = self._stale or self._dialog or look != self._drawn_as
        groups = None if whole else getattr(self.screen, "changed_areas", lambda: None)()
        self._stale, self._drawn_as = False, look
        for box in [None] if groups is None else (group[0].unionall(group) for group in groups):
            self.surface.set_clip(box)
            self._draw(self.screen)
        self.surface.set_clip(None)
        self.window.flip(None if groups is None else [area for group in groups for area in group])
        return True

    @property
    def _impatient(self) -> bool:
        return getattr(self.screen, "impatient", False)

    def close(self) -> None:
        self.running = False
        self._drop_screens(len(self._screens))
        if "sounds" in vars(self):
            self.sounds.close()
        self.window.close()

    def _rest(self, until: float) -> list[pygame.event.Event]:
        """pygame's own `event.wait` looks for input every millisecond, which costs a fortieth of a core."""
        while not self._woken.wait(FRAME) and time.perf_counter() < until:
            if events := self.window.events():
                return events
        return []

    def _receive(self, event: Event | pygame.event.Event) -> None:
        moved = isinstance(event, pygame.event.Event) and event.type in _MOTIONS
        self._stale |= not (moved and hasattr(self.screen, "follows_pointer")) or bool(self.keyboard.height)
        if not isinstance(event, pygame.event.Event):
            self._route(event)
        elif event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.running &= self.locked
        elif event.type == pygame.DROPFILE:
            if not self.locked and (open_file := getattr(self.screen, "open_file", None)):
                open_file(Path(event.file))
        elif event.type == pygame.MOUSEBUTTONUP and any(map(is_hiding, self._input)):
            self.cancel_pointers()  # SDL lets go of the button on minimising. The player has not.
        else:
            for translated in self._translator.translate(event, self.now):
                self._route(translated)

    def _route(self, event: Event) -> None:
        if isinstance(event, Pointer):
            self._translator.track(event)
        if isinstance(event, Pointer) and event.phase == "down":
            self._last_press_was_a_finger = event.touch
        if (self.on_event and self.on_event(event)) or self.keyboard.handle(event):
            return
        if isinstance(event, Composing) and event.text and self.caret is None:
            # An input method would swallow every hotkey. Others keep text input on, and so lose no letter.
            self.window.stop_taking_text()
        elif isinstance(event, Key) and event.key == pygame.K_F11:
            if event.down and not event.repeat and not self.locked:
                self.change_settings(full_screen=not self.window.full_screen)
        elif self._dialog:
            self.dialog_ui.handle(event)
        elif self.screen:
            self.screen.handle(event)
        if self._input and not (isinstance(event, Pointer) and event.phase == "move"):
            # The next event of this batch must meet the widgets that this one has brought about.
            self._update(0)

    def _update(self, dt: float) -> bool:
        self._stale |= self.toasts.update(dt)
        moving, updated = False, None
        while self.screen is not updated and self.screen:
            updated = self.screen
            moving |= bool(updated.update(dt))
            dt = dt if self.screen is updated else 0
        if self._dialog:
            self.dialog_ui.show({}, dialog=self._dialog())
            moving |= self.dialog_ui.update(dt)
        return moving

    def _draw(self, screen: Screen) -> None:
        surface, theme = self.surface, self.theme
        self.caret = None
        screen.draw(surface)
        if self._dialog:
            self.caret = None
            self.dialog_ui.draw(surface, getattr(screen, "draw_over_veil", None))
        self._draw_keyboard(surface, theme)
        self.toasts.draw(surface, theme)

    def _draw_keyboard(self, surface: pygame.Surface, theme: Theme) -> None:
        if self.caret:
            self.window.take_text_at(self.caret.rect)
        if self.caret and self.caret.by_touch is None:
            self.caret = self.caret._replace(by_touch=self._last_press_was_a_finger)
        if not self._translator.pressing:  # Or the screen would shift under the finger.
            self.keyboard.follow(self.caret, theme, surface.get_rect())
            self._stale |= (theme, self.rect) != self._drawn_as
        self.keyboard.ui.draw(surface)

    def cancel_pointers(self) -> None:
        for pointer in self._translator.cancel_all(self.now):
            self.keyboard.handle(pointer)
            if self.screen:
                self.screen.handle(pointer)

    def _leave_screen(self) -> None:
        self.cancel_pointers()
        self.close_dialog()

    def _drop_screens(self, count: int) -> None:
        self._leave_screen()
        for _ in range(min(count, len(self._screens))):
            if close := getattr(self._screens.pop(), "close", None):
                close()
