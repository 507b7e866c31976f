"""The two questions before a table opens to the network."""

import net
from engine.text import NAME_LIMIT
from game.app import App
from game.prompts.nodes import Button, Column, Dialog, Node, Space, Text, TextField
from game.screens.opening import OpeningScreen, first_preset
from game.screens.page import LOOKS
from game.screens.settings import name_field, player_name


def ask_to_host(app: App, game: str) -> None:
    def usual_title() -> str:
        return f"{player_name(app)[: NAME_LIMIT - 8]}’s table"

    def host(_typed: str = "") -> None:
        title, name = app.dialog_ui.text("title").strip() or usual_title(), player_name(app)
        app.push(
            OpeningScreen(
                app,
                "Opening the table",
                lambda _: net.host(game, name=name, title=title, preset=first_preset(game)),
                game,
            )
        )

    def dialog() -> Dialog:
        body: list[Node] = [
            Text("Your name", "label"),
            name_field(app),
            Space(4),
            Text("The table’s name", "label"),
            TextField("title", usual_title(), limit=NAME_LIMIT, on_submit=host, autofocus=True),
            Text("Friends on this network scan its code with a phone, or choose Join.", "small", "dim"),
        ]
        buttons = [
            Button("Cancel", app.close_dialog, hotkey="escape"),
            Button("Open the table", host, primary=True, hotkey="return"),
        ]
        return Dialog(f"Host {LOOKS[game].title}", Column(body, gap=6), buttons, app.close_dialog, width=480)

    app.open_dialog(dialog)
