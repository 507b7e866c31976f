"""The dialog that a device has open, which keeps a typist's place while the table is interrupted."""

from dataclasses import replace

from engine.records import NOBODY
from game.prompts.common.interruptions import beneath, on_hold
from game.prompts.context import Context, DialogBuilder
from game.prompts.nodes import Column, Dialog, Node, Panel, Row, Run, Text, TextField, has_field, leaves
from game.prompts.prompt import Prompt


class OpenDialog:
    """Builds the dialog again on every change, until it is closed or its builder gives None."""

    def __init__(self) -> None:
        self.builder: DialogBuilder | None = None
        self._typing = _TypingReport()
        self._opened_idle: bool | None = None

    def open(self, build: DialogBuilder | None) -> None:
        """None closes it."""
        self.builder, self._opened_idle = build, None

    def shown(self, at: Context, prompt: Prompt | None = None) -> Dialog | None:
        """`prompt` is the one behind the dialog. The table is told of any typing in either."""
        dialog = self._built(at, prompt)
        self._typing.follow(at, dialog.body if dialog else prompt.sheet if prompt else None)
        return dialog

    def _built(self, at: Context, prompt: Prompt | None) -> Dialog | None:
        if self.builder is None:
            return None
        # No move can be made during a take-back, so only a vote leaves some editors free to send.
        dialog, under = self.builder(at), beneath(at)
        held = self.builder(under) if under and (dialog is None or at.table.take_back) else None
        if held and has_field(held.body):
            foot = [
                each if not each or getattr(each, "key", "") == "back" else on_hold(at, each)
                for each in held.buttons
            ]
            dialog = replace(held, body=on_hold(at, held.body), buttons=foot)
        if dialog is None:
            self.builder = None
        elif prompt and at.table.interrupted and has_field(dialog.body):
            return replace(dialog, aside=_waiting(at, prompt))
        elif self._opened_idle is None:
            self._opened_idle = not at.awaited
        elif prompt and self._opened_idle and at.awaited and has_field(dialog.body):
            call = Text(
                [Run("It is your move. ", "accent", bold=True), "What you have typed is kept if you go back."]
            )
            return replace(dialog, aside=Panel(call, fill="well", border="accent"))
        return dialog


class _TypingReport:
    """Shows the table a line as it is typed, and of private writing only that it goes on."""

    def __init__(self) -> None:
        self._texts: dict[str, str] = {}
        self._shown = NOBODY, ""

    def follow(self, at: Context, tree: Node | None) -> None:
        fields = [leaf for leaf in leaves(tree) if isinstance(leaf, TextField)]
        texts = {field.key: at.texts.text(field.key) for field in fields}
        shown = next(((f.teller, texts[f.key]) for f in fields if f.teller and texts[f.key]), (NOBODY, ""))
        if shown != self._shown:
            if self._shown[0] not in (NOBODY, shown[0]):
                at.session.show_typing(self._shown[0], "")
            if shown[0]:
                at.session.show_typing(*shown)
        elif any(self._texts.get(key, text) != text for key, text in texts.items()):
            for seat in at.awaited:
                at.session.show_typing(seat, None)
        self._texts, self._shown = texts, shown


def _waiting(at: Context, prompt: Prompt) -> Node:
    rows = [
        Row([Text(at.table.name(each.seat), bold=True) if len(at.seats) > 1 else None, *each.controls])
        for each in prompt.choices
    ]
    return Panel(Column([Text(prompt.sentence), Row(rows, gap=16)]), fill="well", border="accent")
