"""Shows the trees of `game.prompts.nodes` in the window, and turns input into presses and typing."""

from game.widgets.events import MOUSE, Composing, Event, Key, Pointer, Typed, Wheel
from game.widgets.pictures import Canvas, Spot
from game.widgets.theme import COLD, WARM, Palette, Theme
from game.widgets.ui import Ui

__all__ = [
    "COLD",
    "MOUSE",
    "WARM",
    "Canvas",
    "Composing",
    "Event",
    "Key",
    "Palette",
    "Pointer",
    "Spot",
    "Theme",
    "Typed",
    "Ui",
    "Wheel",
]
