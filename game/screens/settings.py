"""The settings, as a dialog that can open over any screen."""

import getpass
from functools import cache, lru_cache

from engine.text import NAME_LIMIT, name_problem, one_line
from game.app import App
from game.prompts.nodes import Button, Column, Dialog, Grow, Node, Row, Stepper, Text, TextField, Toggle


@cache
def _login() -> str:
    try:
        return getpass.getuser().capitalize()
    except (OSError, KeyError, ImportError):
        return ""


def player_name(app: App) -> str:
    """The name that the player chose, or else the one that they log in with."""
    return _first_usable(app.settings.name, _login())


@lru_cache(maxsize=1)
def _first_usable(*typed: str) -> str:
    names = (one_line(name)[:NAME_LIMIT] for name in typed)
    return next((name for name in names if not name_problem(name)), "Player")


def name_field(app: App) -> TextField:
    """A field for the player's name, which is remembered as it is typed."""
    return TextField(
        "your-name",
        player_name(app),
        app.settings.name,
        limit=NAME_LIMIT,
        on_change=lambda name: app.change_settings(name=name),
    )


def open_settings(app: App) -> None:
    app.open_dialog(lambda: _dialog(app))


def _dialog(app: App) -> Dialog:
    now, change = app.settings, app.change_settings

    def set_volume(volume: int) -> None:
        change(volume=volume)
        app.sounds.play("chip")

    no_tips = None if now.tips_seen else "You have not been shown any yet."
    body: list[Node] = [
        Row([Text("Your name"), Grow(name_field(app))], gap=16),
        Stepper(
            "Text size", now.text_size, lambda size: change(text_size=size), 100, 200, 25, f"{now.text_size}%"
        ),
        Stepper("Volume", now.volume, set_volume, 0, 100, 10, f"{now.volume}%" if now.volume else "Off"),
        Toggle(
            "Full screen", app.window.full_screen, lambda on: change(full_screen=on), "F11 does the same."
        ),
        Toggle(
            "Reduced motion",
            now.reduced_motion,
            lambda on: change(reduced_motion=on),
            "Less flying, pulsing and tumbling.",
        ),
    ]
    buttons = [
        Button("Show tips again", lambda: change(tips_seen=()), disabled=no_tips),
        Button("Done", app.close_dialog, primary=True, hotkey="escape"),
    ]
    return Dialog("Settings", Column(body), buttons, app.close_dialog, width=500)
