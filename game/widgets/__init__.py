"""A small declarative widget set: a screen turns its state into a tree of nodes, and a `Ui` shows it."""

from game.colours import Rgb
from game.prompts.nodes import (
    Button,
    Colour,
    Column,
    Dialog,
    Grow,
    Node,
    Panel,
    Row,
    Rule,
    Run,
    Scroll,
    Sized,
    Space,
    Stepper,
    Style,
    Text,
    TextField,
    Toggle,
)
from game.widgets.events import MOUSE, Composing, Event, Key, Pointer, Typed, Wheel
from game.widgets.pictures import Canvas, Spot
from game.widgets.theme import COLD, WARM, Palette, Theme
from game.widgets.ui import Ui

__all__ = [
    "COLD",
    "MOUSE",
    "WARM",
    "Button",
    "Canvas",
    "Colour",
    "Column",
    "Composing",
    "Dialog",
    "Event",
    "Grow",
    "Key",
    "Node",
    "Palette",
    "Panel",
    "Pointer",
    "Rgb",
    "Row",
    "Rule",
    "Run",
    "Scroll",
    "Sized",
    "Space",
    "Spot",
    "Stepper",
    "Style",
    "Text",
    "TextField",
    "Theme",
    "Toggle",
    "Typed",
    "Ui",
    "Wheel",
]
