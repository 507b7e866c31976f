"""Panels and small dialogs that several prompts are built from."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.text import NAME_LIMIT, name_problem
from game.prompts.context import Context
from game.prompts.nodes import Action, Button, Column, Dialog, Grow, Node, Panel, Scroll, Text, TextField


def section(title: str, children: Sequence[Node | None], footer: Node | None = None) -> Node:
    body = Grow(Scroll(f"section:{title}", Column(children)))
    return Panel(Column([Text(title, "heading"), body, footer], gap=10), padding=16)


def confirmation(title: str, text: str, yes_label: str, on_yes: Action, close: Action) -> Dialog:
    def agree() -> None:
        close()
        on_yes()

    cancel = Button("Cancel", close, hotkey="escape")
    return Dialog(title, Text(text), [cancel, Button(yes_label, agree, primary=True)], close, 460)


def ask_name(
    at: Context, title: str, initial: str, on_name: Callable[[str], object], back: Action | None = None
) -> None:
    """`back` is called in place of closing the dialog."""
    close = back or at.close_dialog

    def finish(name: str) -> None:
        if not name_problem(name):
            close()
            on_name(name.strip())

    def dialog(now: Context) -> Dialog:
        name = now.texts.text("name", initial)
        field = TextField("name", "Name", initial, limit=NAME_LIMIT, on_submit=finish, autofocus=True)
        done = Button("Done", partial(finish, name), primary=True, disabled=name_problem(name))
        return Dialog(title, field, [Button("Cancel", close), done], close, width=420)

    at.texts.forget("name")
    at.open_dialog(dialog)
