"""The tables that are saved on this device."""

from datetime import date, datetime
from functools import partial

import net
from engine.text import counted, listed
from game.app import App
from game.prompts.common.frames import section
from game.prompts.nodes import Button, Grow, Node, Row
from game.screens.chronicle import export_chronicle
from game.screens.opening import OpeningScreen
from game.screens.page import LOOKS, Page, card, framed, game_title, nothing_here, titled
from game.screens.settings import player_name
from net.storage.saves import SaveSummary, delete_save, list_saves


class ResumeScreen(Page):
    """Lists the saves, to resume, export or delete."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._rows = self._read_rows()

    def view(self) -> Node:
        empty = nothing_here(
            "Nothing saved yet", "Every table saves itself as you play, on each player’s device."
        )
        return framed("Resume", section("Saved tables", self._rows or [empty]), self.app.pop)

    def _read_rows(self) -> list[Node]:
        return [self._row(saved) for saved in list_saves()]

    def _row(self, saved: SaveSummary) -> Node:
        name, broken = saved.path.name, saved.problem or None
        busy = "It is open in another window." if saved.in_use else None
        words = (
            titled(name, saved.problem, fault=True)
            if broken
            else titled(saved.title, listed(saved.players), _facts(saved))
        )
        story = Button(
            "Chronicle",
            partial(export_chronicle, self.app, saved.path),
            disabled=broken,
            hint="Read the story so far",
            key=f"Chronicle {name}",
        )
        buttons = [
            Button("Delete", partial(self._ask_to_delete, saved), disabled=busy, key=f"Delete {name}"),
            None if saved.game == "sandbox" else story,
            Button(
                "Resume", partial(self._resume, saved), primary=True, disabled=broken, key=f"Resume {name}"
            ),
        ]
        return card(Row([Grow(words, minimum=280), *buttons], justify="right"))

    def _resume(self, saved: SaveSummary) -> None:
        name, game = saved.me or player_name(self.app), saved.game if saved.game in LOOKS else self.game
        self.app.push(
            OpeningScreen(
                self.app, f"Resuming {saved.title}", lambda _: net.resume(saved.path, name=name), game
            )
        )

    def _ask_to_delete(self, saved: SaveSummary) -> None:
        warning = "This device’s copy of the game and its story will be gone for good."
        self.app.confirm(
            f"Delete {saved.title or saved.path.name}?", warning, "Delete", partial(self._delete, saved)
        )

    def _delete(self, saved: SaveSummary) -> None:
        try:
            delete_save(saved.path)
        except net.TableError as error:
            self.app.toast(str(error))
        self._rows = self._read_rows()


def _facts(saved: SaveSummary) -> str:
    facts = [
        game_title(saved.game),
        _when(datetime.fromtimestamp(saved.modified)),
        "finished" if saved.finished else counted(saved.moves, "move"),
        f"on the network, as {saved.me or 'the host'}" if saved.lan else "at this screen",
    ]
    return "  ·  ".join(facts)


def _when(moment: datetime) -> str:
    days_ago = (date.today() - moment.date()).days
    day = {0: "today", 1: "yesterday"}.get(days_ago, f"{moment.day} {moment:%B %Y}")
    return f"{day}, {moment:%H:%M}"
