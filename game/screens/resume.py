"""The tables that are saved on this device."""

from datetime import date, datetime
from functools import partial

import net
from engine.text import counted, listed
from game.app import App
from game.prompts.common.frames import section
from game.prompts.nodes import Button, Grow, Node, Row, Text
from game.screens.background import in_background
from game.screens.chronicle import export_chronicle
from game.screens.opening import OpeningScreen
from game.screens.page import LOOKS, Page, Pager, card, framed, game_title, nothing_here, titled
from game.screens.settings import player_name
from net.storage.saves import SaveSummary, delete_save, list_saves

_SET_ASIDE = "The table as it was before it went on from another copy. Resume it to go back to it."


class ResumeScreen(Page):
    """Lists the saves, to resume, export or delete."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._saves: list[SaveSummary] = []
        self._pager = Pager()
        self._closed = False
        self._reading = in_background(self._read, app.wake)

    def view(self) -> Node:
        done, saves = self._reading.done(), self._saves
        rows = [self._row(saved) for saved in saves[self._pager.shown(len(saves))]]
        if not done:
            rows.append(Text("Reading saves…", colour="dim", align="centre"))
        empty = nothing_here(
            "Nothing saved yet", "Every table saves itself as you play, on each player’s device."
        )
        title = f"Saved tables, page {self._pager.page + 1}" if self._pager.page else "Saved tables"
        return framed(
            "Resume", section(title, rows or [empty], self._pager.buttons(len(saves))), self.app.pop
        )

    def close(self) -> None:
        self._closed = True

    def _read(self) -> None:
        for saved in list_saves():
            if self._closed:
                return
            self._saves.append(saved)
            self.app.wake()

    def _row(self, saved: SaveSummary) -> Node:
        name, broken = saved.path.name, saved.problem or None
        busy = "It is open in another window." if saved.in_use else None
        title = f"{saved.title} (set aside)" if saved.is_side_file else saved.title
        words = (
            titled(name, saved.problem, fault=True)
            if broken
            else titled(title, listed(saved.players), _facts(saved), _SET_ASIDE if saved.is_side_file else "")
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
        else:
            self._saves.remove(saved)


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
