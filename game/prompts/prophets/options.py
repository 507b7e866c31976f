"""How long the story is to be: the presets in the lobby, and the options that can be changed at a break."""

from collections.abc import Callable
from functools import partial

from engine.lobby import SetOptions
from engine.options import switched
from engine.prophets.acts import MINUTES_TO_SET_UP, minutes_of_play
from engine.prophets.options import ACTS, OPTIONS, PRESETS, act_count
from engine.prophets.votes.motions import ProposeOptions
from engine.records import SeatId
from game.prompts.common.lobby_terms import option_toggles, options_lock
from game.prompts.context import Context
from game.prompts.nodes import Button, Column, Dialog, Grow, Node, Row, Text

Keys = tuple[str, ...]


def how_long(at: Context) -> Node:
    """The lobby's first question. Everyone sees the answer, and the owner gives it."""
    on, locked = at.table.options, options_lock(at)

    def choose(keys: Keys) -> None:
        at.send(at.table.owner, SetOptions(keys))

    def button(label: str, detail: str, keys: Keys, selected: bool) -> Node:
        reason = None if selected else locked
        press = (lambda: None) if locked else partial(choose, keys)
        return Grow(Button(label, press, selected=selected, disabled=reason, detail=detail), minimum=110)

    presets = [
        button(preset.title, preset.line, preset.options, _kind(preset.options) == _kind(on))
        for preset in PRESETS.values()
    ]
    acts = [
        button(
            each.title,
            f"about {minutes_of_play(at.table, ACTS[each.key])} min",
            _with(on, each.key),
            each.key in on,
        )
        for each in OPTIONS
        if each.key in ACTS
    ]
    setting_up = Text(f"Setting up adds about {MINUTES_TO_SET_UP} min.", "small", "dim")
    return Column(
        [
            Row(
                [
                    Grow(Text("How long do you have?", "label", "accent")),
                    setting_up if act_count(on) else None,
                ]
            ),
            Row(presets, align="stretch"),
            Row(acts, align="stretch") if act_count(on) else None,
            Text("Options, which are our rulings", "label", "dim"),
        ]
    )


def open_options(at: Context, seat: SeatId) -> None:
    chosen = at.table.options

    def choose(keys: Keys) -> None:
        nonlocal chosen
        chosen = keys

    def dialog(now: Context) -> Dialog:
        propose = now.closing_button("Propose these options", seat, ProposeOptions(chosen), primary=True)
        body = [_acts_to_come(now, chosen, choose), *option_toggles(OPTIONS, chosen, choose)]
        return now.dialog("Options", Column(body), propose)

    at.open_dialog(dialog)


def _acts_to_come(at: Context, on: Keys, choose: Callable[[Keys], None]) -> Node:
    endless = tuple(key for key in on if key not in ACTS)
    buttons = [
        Button(each.title, partial(choose, _with(on, each.key)), selected=each.key in on)
        for each in OPTIONS
        if ACTS.get(each.key, 0) > at.table.rules.session
    ]
    return Row([*buttons, Button("No set end", partial(choose, endless), selected=endless == on)])


def _with(on: Keys, key: str) -> Keys:
    return switched(OPTIONS, on, key, True)


def _kind(keys: Keys) -> set[str]:
    """A Party of any number of acts is still a Party."""
    return {"acts" if key in ACTS else key for key in keys}
