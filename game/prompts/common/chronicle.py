"""The whole tale, to read at the table or to keep."""

from functools import partial

from game.prompts.common.story import told_on_screen, whole_tale
from game.prompts.common.talk import open_lines
from game.prompts.context import Context
from game.prompts.nodes import Button, Column, Text


def open_chronicle(at: Context) -> None:
    tale = whole_tale(at)
    body = Column(told_on_screen(at.table, tale) or [Text("Nothing has been told yet.", colour="dim")], gap=6)
    caption = Button("Caption a line…", partial(open_lines, at, tale)) if at.seats and at.typing else None
    keep = Button("Save as a page", at.save_chronicle, primary=True) if at.save_chronicle else None
    dialog = at.dialog("The chronicle", body, caption, keep, width=760, back="Close")
    at.open_dialog(lambda _: dialog)
