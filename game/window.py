"""The operating system's window."""

import ctypes
import os
import sys
from array import array
from collections.abc import Sequence
from functools import cache
from itertools import chain

import pygame

from game.widgets.theme import LOGICAL_SIZE

TITLE = "Prophets' Table"
_SMALLEST = (640, 360)
_INVISIBLE_DRIVERS = ("dummy", "offscreen", "evdev")
_DESKTOP_SHARE = 0.85
"""The desktop is measured in pixels, so a smaller share looks tiny where the system scales by 150%."""
_KEY_REPEAT_MS = (400, 35)


class NoDisplayError(Exception):
    """There is no desktop on which a window would be seen."""

    def __init__(self) -> None:
        super().__init__(
            "There is no display to open a window on. "
            "Start it from a desktop, or use `prophets host --headless`."
        )


class Window:
    """A resizable window with a software surface, full screen and text input."""

    def __init__(self, size: tuple[int, int] | None, full_screen: bool, locked: bool) -> None:
        _start_video()
        if full_screen and locked and not size:
            # A kiosk may run with no window manager, and then nothing else would enlarge it.
            size = pygame.display.get_desktop_sizes()[0]
        self._window = pygame.Window(TITLE, size or _comfortable_size(), resizable=True, allow_high_dpi=True)
        self._window.minimum_size = _SMALLEST
        self._full_screen = False
        self.full_screen = full_screen
        if locked:
            self._window.grab_keyboard = True
        self._window.get_surface()
        self.stay_awake(locked)
        pygame.key.set_repeat(*_KEY_REPEAT_MS)
        pygame.key.start_text_input()
        self._takes_text = True

    @property
    def surface(self) -> pygame.Surface:
        return self._window.get_surface()

    @property
    def density(self) -> float:
        return self.surface.width / max(1, self._window.size[0])

    @property
    def full_screen(self) -> bool:
        return self._full_screen

    @full_screen.setter
    def full_screen(self, wanted: bool) -> None:
        if wanted and not self._full_screen:
            self._window.set_fullscreen(desktop=True)
        elif self._full_screen and not wanted:
            self._window.set_windowed()
        self._full_screen = wanted

    def events(self) -> list[pygame.event.Event]:
        if sys.platform != "win32":
            return pygame.event.get()
        # Windows holds the pump for as long as the window is dragged. Only `wait` lets our threads run on.
        first = pygame.event.wait(1)
        return [first] * (first.type != pygame.NOEVENT) + pygame.event.get(pump=False)

    def stay_awake(self, wanted: bool) -> None:
        """SDL's hold on the screensaver also keeps the machine from sleeping."""
        if pygame.display.get_allow_screensaver() == wanted:
            pygame.display.set_allow_screensaver(not wanted)

    def resize(self, size: tuple[int, int]) -> None:
        self._window.size = size

    def set_icon(self, icon: pygame.Surface) -> None:
        self._window.set_icon(icon)

    def take_text_at(self, caret: pygame.Rect) -> None:
        if not self._takes_text:
            pygame.key.start_text_input()
            self._takes_text = True
        pygame.key.set_text_input_rect([round(each / self.density) for each in caret])

    def stop_taking_text(self) -> None:
        pygame.key.stop_text_input()
        self._takes_text = False

    def flip(self, areas: Sequence[pygame.Rect] | None = None) -> None:
        """Copies these parts of the surface to the screen, or all of it."""
        if areas is None or (sdl := _sdl()) is None:
            self._window.flip()
            return
        numbers = array("i", chain.from_iterable(map(self.surface.get_rect().clip, areas)))
        window = ctypes.c_void_p(sdl.SDL_GetWindowFromID(self._window.id))
        sdl.SDL_UpdateWindowSurfaceRects(window, numbers.tobytes(), len(areas))

    def close(self) -> None:
        self._window.destroy()


@cache
def _sdl() -> ctypes.CDLL | None:
    """The SDL that pygame has loaded. pygame's `Window` can only present a whole surface, and SDL a part."""
    try:
        sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.base.__file__)
        sdl.SDL_GetWindowFromID.restype = ctypes.c_void_p
    except (OSError, AttributeError):
        return None
    return sdl


def _start_video() -> None:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "prophets-table")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    if sys.platform == "linux" and not {"WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"} & os.environ.keys():
        # Wayland cannot work here, and trying it prints a misleading error.
        os.environ.setdefault("SDL_VIDEODRIVER", "x11,kmsdrm")
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoDisplayError from error
    driver = pygame.display.get_driver()
    if driver in _INVISIBLE_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
        pygame.display.quit()
        raise NoDisplayError
    if driver == "x11":
        # Otherwise SDL loads OpenGL only to copy our finished picture, which is slow without a graphics card.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


def _comfortable_size() -> tuple[int, int]:
    if pygame.display.get_driver() in _INVISIBLE_DRIVERS:
        return LOGICAL_SIZE
    return first_size(pygame.display.get_desktop_sizes()[0])


def first_size(desktop: tuple[int, int]) -> tuple[int, int]:
    """The logical size, larger on a large desktop and smaller where it would not fit."""
    width, height = LOGICAL_SIZE
    room = min(desktop[0] / width, desktop[1] / height)
    scale = max(min(1, room), int(room * _DESKTOP_SHARE * 4) / 4)
    return round(width * scale), round(height * scale)
