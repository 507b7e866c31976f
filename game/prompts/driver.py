"""Shows a session's prompts and works their controls with no window."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import assert_never

from engine.dice import Throw
from engine.records import Refusal, SeatId
from engine.rolls import plain_throw
from engine.state import AnyTable
from game.prompts.common.dialogs import OpenDialog
from game.prompts.common.frames import confirmation
from game.prompts.common.interruptions import table_prompt
from game.prompts.common.lobby import lobby_prompt
from game.prompts.common.menu import menu_dialog
from game.prompts.common.notices import notices
from game.prompts.context import Context, DialogBuilder
from game.prompts.nodes import Action, Button, Dialog, Node, Picture, Row, Stepper, TextField, Toggle, leaves
from game.prompts.prompt import Prompt, prompts_for
from net.session import Session

Control = Button | Toggle | Stepper | TextField | Picture
CLOSE = "dialog:close"
"""The key that dismisses the open dialog, as Escape does in a window."""
GONE: Refusal = "Too late: that choice has gone."


class StoredTexts(dict[str, str]):
    """What has been typed into each text field, by its key."""

    def text(self, key: str, default: str = "") -> str:
        return self.get(key, default)

    def set_text(self, key: str, text: str) -> None:
        self[key] = text

    def forget(self, key: str) -> None:
        self.pop(key, None)


@dataclass(frozen=True)
class Offer:
    """All that one device is offered at one moment."""

    prompt: Prompt
    buttons: list[Button]
    """Those that belong to no prompt, such as *State a fact*."""
    dialog: Dialog | None
    tabs: Sequence[Button] = ()
    """Those that only open something to look at, such as *Menu*."""

    def controls(self) -> list[Control]:
        """Those that can be reached: an open dialog covers the rest."""
        rows = [Row(choices.controls) for choices in self.prompt.choices]
        tree = (
            self.dialog.tree()
            if self.dialog
            else Row([self.prompt.sheet, *rows, *self.prompt.asides, *self.buttons, *self.tabs])
        )
        return list(controls_in(tree))


class PromptDriver:
    """One device's drafts and open dialog. Its user polls the session, and sets `table` to what is shown."""

    def __init__(self, session: Session, notify: Callable[[str], None], leave: Callable[[], None]) -> None:
        self.session = session
        self.table: AnyTable = session.table
        self.game = prompts_for(self.table.game)
        self.texts = StoredTexts()
        self._notify, self._leave = notify, leave
        self._dialog = OpenDialog()

    @property
    def context(self) -> Context:
        return Context(
            self.table,
            self.session,
            self.texts,
            throw=self.throw,
            open_dialog=self.open_dialog,
            close_dialog=partial(self.open_dialog, None),
            notify=self._notify,
            confirm=self._confirm,
            leave=self._leave,
        )

    def offer(self) -> Offer:
        at, game = self.context, self.game
        if at.table.started:
            menu = Button("Menu", partial(self.open_dialog, partial(menu_dialog, game)))
            prompt = table_prompt(at, game)
            buttons, tabs = [*notices(at), *game.standing_buttons(at)], [menu]
        else:
            prompt, buttons, tabs = lobby_prompt(at, game), [], []
        return Offer(prompt, buttons, self._dialog.shown(at, prompt), tabs)

    def work(self, key: str, value: bool | int | str | None = None, label: str = "") -> Refusal | None:
        """Press a control, or give it a value. Pressing a text field submits it. `label` is what was seen."""
        offer = self.offer()
        if key == CLOSE and offer.dialog and offer.dialog.on_close:
            offer.dialog.on_close()
            return None
        control = next((each for each in offer.controls() if each.key == key), None)
        if control is None or (label and label != getattr(control, "label", label)):
            return GONE
        return getattr(control, "disabled", None) or self._work(control, value)

    def open_dialog(self, build: DialogBuilder | None) -> None:
        self._dialog.open(build)

    def throw(self, seat: SeatId, throw: Throw | None = None) -> None:
        self.context.send(seat, throw or plain_throw(self.table, seat))

    def _work(self, control: Control, value: bool | int | str | None) -> Refusal | None:
        match control:
            case Button() | Picture():
                if control.on_press:
                    control.on_press()
            case Toggle():
                control.on_change(not control.value if value is None else bool(value))
            case Stepper():
                if not isinstance(value, int) or not control.low <= value <= control.high:
                    return f"{control.label} goes from {control.low} to {control.high}."
                control.on_change(int(value))
            case TextField():
                if value is not None:
                    self.texts[control.key] = str(value)[: control.limit]
                if handler := control.on_submit if value is None else control.on_change:
                    handler(self.texts.text(control.key, control.initial))
            case _:
                assert_never(control)
        return None

    def _confirm(self, title: str, text: str, yes_label: str, on_yes: Action) -> None:
        back = partial(self.open_dialog, self._dialog.builder)
        self.open_dialog(lambda _: confirmation(title, text, yes_label, on_yes, back))


def controls_in(node: Node | None) -> Iterator[Control]:
    return (leaf for leaf in leaves(node) if isinstance(leaf, Control) and getattr(leaf, "on_press", True))
