"""The tables on this network, and joining one by its address."""

from functools import partial
from pathlib import Path

import net
from engine.games import MOST_SEATS
from engine.text import counted
from game.app import App
from game.prompts.common.frames import section
from game.prompts.nodes import Button, Column, Grow, Node, Panel, Row, Text, TextField
from game.screens.opening import OpeningScreen
from game.screens.page import LOOKS, Page, card, framed, game_title, nothing_here, titled
from game.screens.settings import name_field, player_name
from net.browse import Browser, FoundTable

_PATIENCE_SECONDS = 3
_LONGEST_ADDRESS = 260


class BrowserScreen(Page):
    """Lists the tables that are found, and joins the one that is chosen or typed."""

    def __init__(
        self, app: App, name: str | None = None, code: str = "", watch: bool = False, save: Path | None = None
    ) -> None:
        """The arguments are what the command line has already settled."""
        super().__init__(app)
        self._name, self._code, self._watch, self._save = name, code, watch, save
        self._browser = Browser(wake=app.wake)
        self._opened_at = app.now

    def view(self) -> Node:
        rows = [self._row(found) for found in self._browser.tables]
        tables = section("Tables on this network", rows or [self._nothing_yet()])
        name = Text(self._name) if self._name else name_field(self.app)
        you = Grow(Column([Text("Your name", "label"), name], gap=4), minimum=180)
        body = Column([Grow(tables), Panel(Row([you, self._by_address()], gap=24), padding=16)], gap=12)
        return framed("Join a table", body, self.app.pop)

    def close(self) -> None:
        self._browser.close()

    def _row(self, found: FoundTable) -> Node:
        facts = [
            game_title(found.game),
            counted(found.players, "player"),
            "playing now" if found.started else "in the lobby",
            *(["needs a code"] if found.coded else []),
            *(["locked"] if found.locked else []),
            *(["full"] if found.players >= MOST_SEATS else []),
            found.address,
        ]
        words = Column(
            [
                titled(found.title, "  ·  ".join(facts)),
                Text(found.problem, "small", "bad") if found.problem else None,
            ],
            gap=0,
        )
        # A full or locked table may still be holding this player's old seat, so only its host can refuse.
        buttons = [
            Button(
                label,
                partial(self._join, found, watch),
                primary=watch == self._watch,
                disabled=found.problem or None,
                key=f"{label} {found.id}",
            )
            for label, watch in (("Watch", True), ("Join", False))
        ]
        return card(Row([Grow(words, minimum=240), *buttons]))

    def _nothing_yet(self) -> Node:
        if self.app.now - self._opened_at < _PATIENCE_SECONDS:
            return nothing_here("Looking for tables…", "They appear here as soon as a friend chooses Host.")
        return nothing_here("No table yet, and still looking", self._browser.hint)

    def _by_address(self) -> Node:
        field = TextField(
            "address",
            "As on the host’s screen",
            limit=_LONGEST_ADDRESS,
            on_submit=lambda _: self._join_typed(self._watch),
        )
        missing = (
            None
            if self.ui.text("address").strip()
            else "First type the address that the host’s screen shows."
        )
        buttons = [
            Button(label, partial(self._join_typed, watch), disabled=missing, key=f"{label} by address")
            for label, watch in (("Watch", True), ("Join", False))
        ]
        return Grow(
            Column([Text("Not listed? Type its address", "label"), Row([Grow(field), *buttons])], gap=4),
            2,
            340,
        )

    def _join_typed(self, watch: bool) -> None:
        if address := self.ui.text("address").strip():
            self._join(address, watch)

    def _join(self, target: FoundTable | str, watch: bool) -> None:
        name = self._name or player_name(self.app)
        title, game = (target, "") if isinstance(target, str) else (target.title, target.game)
        self.app.push(
            OpeningScreen(
                self.app,
                f"Joining {title}",
                lambda code: net.join(
                    target, name=name, code=code or self._code, watch=watch, save=self._save
                ),
                game if game in LOOKS else self.game,
            )
        )
