"""Someone who touches, clicks and types at random, though mostly on things that respond."""

import time

import pygame

from game.prompts.nodes import Button, Stepper, TextField, Toggle

_SIZES = ((1280, 720), (1280, 720), (1920, 1080), (800, 600), (720, 1280))
_KEYS = (
    *["tab", "return"] * 6,
    *["up", "down", "left", "right", "space", "escape"] * 2,
    *(
        "f1",
        "f4",
        "f11",
        "f12",
        "backspace",
        "delete",
        "home",
        "end",
        "pageup",
        "pagedown",
        "insert",
        "-",
        "=",
    ),
    *"abcdefghijklmnopqrstuvwxyz0123456789",
)
_MODIFIERS = (*[0] * 8, pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL, pygame.KMOD_LALT)
_WORDS = ("a", "Ada", " ", "7", "é", "日本語", "שלום", "🎲", "\u200b", "<b>", "../..", "x" * 60, "\x00")
_WAITS = (0, 1 / 60, 1 / 60, 0.05, 0.1, 0.3, 0.3, 1)


class Monkey:
    def __init__(self, app, random, seen):
        self.app, self.random, self.seen = app, random, seen
        self.sent = 0
        self._down = {}

    @property
    def screen(self):
        screen = getattr(self.app.screen, "visit", self.app.screen)
        return getattr(screen, "screen", screen)

    @property
    def ui(self):
        return self.app.dialog_ui if self.app.has_dialog else self.screen.ui

    @property
    def felt(self):
        return getattr(self.screen, "felt", None)

    def act(self):
        name, dialog = type(self.screen).__name__, self.ui._stage.dialog
        self.seen[f"{name}, under a dialog" if dialog else name] += 1
        if name == "OpeningScreen":
            time.sleep(0.1)  # Its table opens on a thread, in real time.
        self._check_targets()
        acts = {
            self._tap_control: 26,
            self._drag: 16,
            self._stray: 20,
            self._key: 26,
            self._type: 5,
            self._odd: 3,
        }
        self.random.choices(list(acts), list(acts.values()))[0]()

    def _check_targets(self):
        stage = self.ui._stage
        for box in stage.named().values():
            if isinstance(box.node, Button | Toggle | Stepper | TextField):
                assert min(box.rect.size) >= stage.theme.target, f"{box.label} is too small for a finger"

    def let_go(self):
        for pointer, pos in list(self._down.items()):
            self._point(pointer, "up", pos)

    def _send(self, kind, **details):
        if self.app.running:
            self.sent += 1
            self.app.step([pygame.event.Event(kind, **details)], self.random.choice(_WAITS))

    def _point(self, pointer, phase, pos):
        """Pointers below zero are the mouse's buttons."""
        if phase == "up":
            self._down.pop(pointer, None)
        elif phase == "down" or pointer in self._down:
            self._down[pointer] = pos
        if pointer < 0:
            kinds = {"down": pygame.MOUSEBUTTONDOWN, "move": pygame.MOUSEMOTION, "up": pygame.MOUSEBUTTONUP}
            self._send(kinds[phase], pos=pos, button=-pointer, touch=False)
        else:
            kinds = {"down": pygame.FINGERDOWN, "move": pygame.FINGERMOTION, "up": pygame.FINGERUP}
            width, height = self.app.size
            self._send(kinds[phase], touch_id=1, finger_id=pointer, x=pos[0] / width, y=pos[1] / height)

    def _anywhere(self):
        width, height = self.app.size
        return self.random.uniform(-20, width + 20), self.random.uniform(-20, height + 20)

    def _somewhere_on_the_felt(self):
        felt = self.felt
        if felt is None or self.random.random() < 0.15:
            return self._anywhere()
        lying, layout = felt.shown.felt, felt.shown.felt.layout
        points = [piece.at for piece in (*lying.stacks, *lying.dice)] * 2
        points += [*layout.homes.values(), *(box.centre for box in layout.blocks)]
        return felt.to_window(self.random.choice(points + [place.box.centre for place in layout.places]))

    def _tap_control(self):
        ui = self.app.keyboard.ui if self.app.keyboard.ui.labels() and self.random.random() < 0.4 else self.ui
        labels = ui.labels()
        label = self.random.choice(labels) if labels else ""
        if label in ("Start fresh", "Main menu", "Leave the table", "Quit") and self.random.random() < 0.9:
            return  # Or no round would get far.
        ui.reveal(label)
        pos, pointer = (
            ui.find(label).center if ui.find(label) else self._anywhere(),
            self.random.choice((-1, 10)),
        )
        self._point(pointer, "down", pos)
        self._point(pointer, "up", pos)

    def _drag(self):
        pointer, start, end = self.random.choice((-1, 11)), *(self._somewhere_on_the_felt() for _ in "ab")
        for phase, pos in (("down", start), ("move", end), ("up", end)):
            self._point(pointer, phase, pos)

    def _stray(self):
        pointer = self.random.choice((-3, -2, -1, -1, *range(10)))
        phase = self.random.choice(
            ("move", "up", "up") if pointer in self._down else ("down", "down", "move", "up")
        )
        self._point(pointer, phase, self._somewhere_on_the_felt())

    def _key(self):
        name, mod = self.random.choice(_KEYS), self.random.choice(_MODIFIERS)
        key = pygame.key.key_code(name)
        self._send(pygame.KEYDOWN, key=key, mod=mod)
        if len(name) == 1 and not mod:
            self._send(pygame.TEXTINPUT, text=name)
        self._send(pygame.KEYUP, key=key, mod=mod)

    def _type(self):
        kind = self.random.choice((pygame.TEXTINPUT, pygame.TEXTINPUT, pygame.TEXTEDITING))
        self._send(kind, text=self.random.choice(("", *_WORDS)), start=0)

    def _odd(self):
        match self.random.randrange(12):
            case 0:
                self.app.window.resize(self.random.choice(_SIZES))
            case 1 | 2:
                self._send(pygame.WINDOWFOCUSLOST)
            case 3:
                self._send(pygame.DROPFILE, file=__file__)
            case 4 if self.app.locked:
                self._send(self.random.choice((pygame.QUIT, pygame.WINDOWCLOSE)))
            case 5:
                self.app.step(dt=self.random.choice((4, 4, 63)))
            case _:
                self._send(pygame.MOUSEWHEEL, y=self.random.choice((-3, -1, 1, 3)), touch=False)
