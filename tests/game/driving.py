"""Drives an `App` as a person would, with the events that pygame delivers."""

import pygame

from game.app import App
from game.settings import Settings
from game.widgets import Ui

_MODIFIERS = {"shift": pygame.KMOD_LSHIFT, "ctrl": pygame.KMOD_LCTRL, "alt": pygame.KMOD_LALT}


def make_app(size=(1280, 720), locked=False, **settings):
    return App(Settings(**{"volume": 0, **settings}), size, locked=locked)


def look(app):
    """A person takes a moment to see what is on screen. A press that comes sooner is ignored."""
    app.guard.now += 1.01


def locate(app, ui, target):
    """A point, or the middle of the control with that label, scrolled into view."""
    if not isinstance(target, str):
        look(app)
        return target
    app.step()
    look(app)
    ui.reveal(target)
    rect = ui.find(target)
    assert rect, f"{target!r} is not among {ui.labels()}"
    return rect.center


def mouse(phase, pos, button=1):
    kind = {"down": pygame.MOUSEBUTTONDOWN, "move": pygame.MOUSEMOTION, "up": pygame.MOUSEBUTTONUP}[phase]
    return pygame.event.Event(kind, pos=pos, button=button, touch=False)


def finger(app, phase, pos, finger_id=0):
    kind = {"down": pygame.FINGERDOWN, "move": pygame.FINGERMOTION, "up": pygame.FINGERUP}[phase]
    return pygame.event.Event(
        kind, touch_id=1, finger_id=finger_id, x=pos[0] / app.size[0], y=pos[1] / app.size[1]
    )


def click(app, ui, target):
    pos = locate(app, ui, target)
    app.step([mouse("move", pos), mouse("down", pos)])
    app.step([mouse("up", pos)])


def tap(app, ui, target):
    pos = locate(app, ui, target)
    app.step([finger(app, "down", pos)])
    app.step([finger(app, "up", pos)])


def press(app, *chords):
    """Each chord is a key's name, such as "tab", "shift+tab" or "ctrl+z"."""
    for chord in chords:
        look(app)
        *held, name = chord.split("+")
        key, mod = pygame.key.key_code(name), sum(_MODIFIERS[each] for each in held)
        app.step([pygame.event.Event(kind, key=key, mod=mod) for kind in (pygame.KEYDOWN, pygame.KEYUP)])


def type_text(app, text):
    app.step([pygame.event.Event(pygame.TEXTINPUT, text=char) for char in text])


def type_keys(app, text):
    """Lower-case text as a keyboard sends it, with each key before its letter, at a slow typist's pace."""
    for char in text:
        keys = [pygame.event.Event(kind, key=ord(char), mod=0) for kind in (pygame.KEYDOWN, pygame.KEYUP)]
        app.step([keys[0], pygame.event.Event(pygame.TEXTINPUT, text=char), keys[1]], dt=0.25)


class Showing:
    """A screen that shows whatever `view` returns, and keeps the events that its widgets did not use."""

    def __init__(self, app, view, rect=(0, 0, 600, 400), spots=()):
        self.ui, self.view, self.rect, self.spots = Ui(app), view, pygame.Rect(rect), spots
        self.unused, self.closed = [], False
        app.push(self)
        app.step()

    def handle(self, event):
        if not self.ui.handle(event):
            self.unused.append(event)

    def update(self, dt):
        self.ui.show({"main": (self.view(), self.rect)}, self.spots)
        return self.ui.update(dt)

    def draw(self, surface):
        surface.fill("black")
        self.ui.draw(surface)

    def close(self):
        self.closed = True
