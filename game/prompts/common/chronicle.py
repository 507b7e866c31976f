"""The whole tale, to read at the table or to keep."""

from engine.fold import story_of
from game.prompts.common.story import BUSINESS, told_on_screen
from game.prompts.context import Context
from game.prompts.nodes import Button, Column, Text


def open_chronicle(at: Context) -> None:
    table, moves = at.table, at.session.moves()
    tale = [entry for entry in story_of(table.game, table.title, moves) if entry.kind not in BUSINESS]
    body = Column(told_on_screen(table, tale) or [Text("Nothing has been told yet.", colour="dim")], gap=6)
    keep = Button("Save as a page", at.save_chronicle, primary=True) if at.save_chronicle else None
    dialog = at.dialog("The chronicle", body, keep, width=760, back="Close")
    at.open_dialog(lambda _: dialog)
