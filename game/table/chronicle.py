"""The whole tale, to read at the table or to keep."""

from engine.fold import story_of
from game.panels.context import Context
from game.screens.chronicle import save_chronicle
from game.table.story import BUSINESS, told_on_screen
from game.widgets import Button, Column, Dialog, Text


def open_chronicle(at: Context) -> None:
    table, moves = at.table, list(at.session.moves())
    tale = [entry for entry in story_of(table.game, table.title, moves) if entry.kind not in BUSINESS]
    body = Column(told_on_screen(table, tale) or [Text("Nothing has been told yet.", colour="dim")], gap=6)
    keep = Button(
        "Save as a page", lambda: save_chronicle(at.app, table.game, table.title, moves), primary=True
    )
    buttons = [Button("Close", at.close_dialog), None if at.guest else keep]
    dialog = Dialog("The chronicle", body, buttons, at.close_dialog, width=760)
    at.open_dialog(lambda _: dialog)
