"""Input as the game sees it: one kind of pointer for mouse and fingers, in window pixels."""

import os
from dataclasses import dataclass
from typing import Literal

import pygame

from game.widgets.key_map import KeyMap

MOUSE = -1
Point = tuple[float, float]
Phase = Literal["down", "move", "up", "cancel"]


@dataclass(frozen=True)
class Pointer:
    """The mouse or a finger going down, moving or lifting."""

    id: int
    phase: Phase
    pos: Point
    button: int = 1
    shift: bool = False
    time: float = 0.0

    @property
    def touch(self) -> bool:
        return self.id != MOUSE


@dataclass(frozen=True)
class Wheel:
    pos: Point
    dy: float


@dataclass(frozen=True)
class Key:
    """A key going down or up."""

    key: int
    mod: int = 0
    down: bool = True
    repeat: bool = False

    @property
    def shift(self) -> bool:
        return bool(self.mod & pygame.KMOD_SHIFT)

    @property
    def command(self) -> bool:
        # Windows reports AltGr, which types letters, as Ctrl with Alt.
        return bool(self.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)) and not self.mod & pygame.KMOD_ALT

    @property
    def is_shortcut(self) -> bool:
        """Whether it is held with Ctrl, Alt or the system's key, and so is no hotkey."""
        return bool(self.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI | pygame.KMOD_ALT | pygame.KMOD_MODE))

    @property
    def types(self) -> bool:
        return self.key == pygame.K_SPACE or len(self.name) == 1

    @property
    def name(self) -> str:
        return pygame.key.name(self.key)


@dataclass(frozen=True)
class Typed:
    text: str


@dataclass(frozen=True)
class Composing:
    """Unfinished text from an input method or a dead key."""

    text: str
    cursor: int = 0


Event = Pointer | Wheel | Key | Typed | Composing

_FINGER_PHASES: dict[int, Phase] = {
    pygame.FINGERDOWN: "down",
    pygame.FINGERMOTION: "move",
    pygame.FINGERUP: "up",
}
_MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)


def is_hiding(event: Event | pygame.event.Event) -> bool:
    return getattr(event, "type", None) in (pygame.WINDOWHIDDEN, pygame.WINDOWMINIMIZED)


class Translator:
    """Turns pygame's events into ours, and knows which pointers are down."""

    def __init__(self) -> None:
        self.size = (1, 1)
        self.density = 1.0
        """Pixels for each of the points in which the system reports the mouse."""
        self._mouse: Point = (0, 0)
        self._fingers: dict[tuple[int, int], int] = {}
        self._mouse_is_a_finger = os.environ.get("SDL_MOUSE_TOUCH_EVENTS") == "1"
        """SDL then sends each press twice, and marks neither as the echo."""
        self._keys = KeyMap()
        self._keys_down: set[int] = set()
        self._in_shortcut = False
        self._lost_button: Literal["down", "up"] | None = None
        """The true state of a button that SDL still takes for pressed, having missed its release."""
        self._held: dict[int, Pointer] = {}

    def translate(self, raw: pygame.event.Event, now: float) -> list[Event]:
        if raw.type in _FINGER_PHASES:
            return self._finger(raw, now)
        if raw.type in _MOUSE_EVENTS:
            # The system echoes each touch as a mouse event.
            echo = getattr(raw, "touch", False) or (self._mouse_is_a_finger and raw.type != pygame.MOUSEWHEEL)
            return [] if echo else self._from_mouse(raw, now)
        if raw.type in (pygame.KEYDOWN, pygame.KEYUP):
            return [self._key(raw)]
        if raw.type == pygame.TEXTINPUT:
            # With some layouts Ctrl+V also types its letter.
            return [] if self._in_shortcut else [Typed(raw.text)]
        if raw.type == pygame.TEXTEDITING:
            return [Composing(raw.text, raw.start)]
        if raw.type == pygame.WINDOWFOCUSLOST or is_hiding(raw):
            self._keys_down.clear()
            self._in_shortcut = False
            self._lost_button = "down" if MOUSE in self._held else self._lost_button
            self._fingers.clear()
            return [*self.cancel_all(now)]
        return []

    @property
    def pressing(self) -> bool:
        return bool(self._held)

    def track(self, pointer: Pointer) -> None:
        if pointer.phase in ("up", "cancel"):
            if pointer.id in self._held and self._held[pointer.id].button == pointer.button:
                del self._held[pointer.id]
        elif pointer.id in self._held:
            self._held[pointer.id] = Pointer(pointer.id, "move", pointer.pos, self._held[pointer.id].button)
        elif pointer.phase == "down":
            self._held[pointer.id] = pointer

    def cancel_all(self, now: float) -> list[Pointer]:
        held, self._held = self._held, {}
        return [Pointer(each.id, "cancel", each.pos, each.button, time=now) for each in held.values()]

    def _from_mouse(self, raw: pygame.event.Event, now: float) -> list[Event]:
        if raw.type == pygame.MOUSEWHEEL:
            # pygame drops the events whose `y` is 0, and with them most of the travel in `precise_y`.
            return [Wheel(self._mouse, raw.y)]
        missed = self._missed_press(raw, now)
        self._mouse = (raw.pos[0] * self.density, raw.pos[1] * self.density)
        shift = bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
        if raw.type == pygame.MOUSEMOTION:
            return [*missed, Pointer(MOUSE, "move", self._mouse, 1, shift, now)]
        if raw.button > pygame.BUTTON_RIGHT:
            return []
        phase: Phase = "down" if raw.type == pygame.MOUSEBUTTONDOWN else "up"
        return [*missed, Pointer(MOUSE, phase, self._mouse, raw.button, shift, now)]

    def _missed_press(self, raw: pygame.event.Event, now: float) -> list[Event]:
        """SDL drops a press of a button that it never saw released, as after minimising in mid-drag."""
        if self._lost_button is None:
            return []
        if raw.type == pygame.MOUSEMOTION:
            if not pygame.mouse.get_pressed(desktop=True)[0]:
                self._lost_button = "up"
                return []
            if self._lost_button == "down":
                return []
        elif raw.button != pygame.BUTTON_LEFT:
            return []
        missed, self._lost_button = self._lost_button == "up" and raw.type != pygame.MOUSEBUTTONDOWN, None
        return [Pointer(MOUSE, "down", self._mouse, time=now)] if missed else []

    def _finger(self, raw: pygame.event.Event, now: float) -> list[Event]:
        finger, phase = (getattr(raw, "touch_id", 0), raw.finger_id), _FINGER_PHASES[raw.type]
        if phase == "down" and finger not in self._fingers:
            taken = set(self._fingers.values())
            self._fingers[finger] = next(free for free in range(len(taken) + 1) if free not in taken)
        if finger not in self._fingers:
            return []
        number = self._fingers.pop(finger) if phase == "up" else self._fingers[finger]
        return [Pointer(number, phase, (raw.x * self.size[0], raw.y * self.size[1]), time=now)]

    def _key(self, raw: pygame.event.Event) -> Key:
        down, mod = raw.type == pygame.KEYDOWN, getattr(raw, "mod", 0)
        code = self._keys.meaning(raw.key, getattr(raw, "scancode", 0), mod)
        key = Key(code, mod, down, repeat=down and code in self._keys_down)
        (self._keys_down.add if down else self._keys_down.discard)(code)
        self._in_shortcut = down and key.command and key.types
        return key
