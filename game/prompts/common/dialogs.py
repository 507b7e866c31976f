"""The dialog that a device has open, which keeps a typist's place while the table is interrupted."""

from dataclasses import replace

from game.prompts.common.interruptions import beneath, on_hold
from game.prompts.context import Context, DialogBuilder
from game.prompts.nodes import Column, Dialog, Node, Panel, Row, Text, has_field
from game.prompts.prompt import Prompt


class OpenDialog:
    """Builds the dialog again on every change, until it is closed or its builder gives None."""

    def __init__(self) -> None:
        self.builder: DialogBuilder | None = None

    def open(self, build: DialogBuilder | None) -> None:
        """None closes it."""
        self.builder = build

    def shown(self, at: Context, prompt: Prompt | None = None) -> Dialog | None:
        """`prompt` is the one behind the dialog."""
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
        return dialog


def _waiting(at: Context, prompt: Prompt) -> Node:
    rows = [
        Row([Text(at.table.name(each.seat), bold=True) if len(at.seats) > 1 else None, *each.controls])
        for each in prompt.choices
    ]
    return Panel(Column([Text(prompt.sentence), Row(rows, gap=16)]), fill="well", border="accent")
