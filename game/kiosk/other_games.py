"""Disconnect and the free table at the kiosk: a picker, and then an ordinary table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from msgspec import structs

import assets
from engine.bots import Bot
from engine.disconnect.setting_up.briefing import Briefing
from engine.disconnect.setting_up.casting import needs_agent
from engine.disconnect.setting_up.mission import SetTarget
from engine.felt.pieces import HEIGHT
from engine.lobby import StartGame
from engine.sandbox.setting_up import LayOut
from engine.sandbox.setup import ChipGroup, DiceGroup, Setup
from engine.seats import AddBot
from engine.table import waiting_on, why_not
from game.app import App
from game.boards.sandbox.board import SandboxBoard
from game.library.setups import shipped
from game.prompts.context import Context
from game.prompts.nodes import Button
from game.prompts.sandbox.prompts import SandboxPrompts
from game.prompts.sandbox.setups import picture
from game.tutorial.guest_table import GuestTable
from game.tutorial.options import LocalTable, VisitOptions
from game.tutorial.picker import Tile, TilePicker
from game.tutorial.switch import ScreenSwitch
from net.bot import bot_names

_NAMES = ("Pearl", "Ruby", "Rose", "Sky")
"""After the seats' colours. A name that ended in a digit would run into the score beside it."""
_FEWEST_AGENTS = 3
_MISSIONS = (
    ("A short Mission", "First to 20 pegs", "bolt", 20),
    ("A longer Mission", "First to 40 pegs", "hourglass", 40),
)
_MOST_FORMS = 20
_Group = TypeVar("_Group", ChipGroup, DiceGroup)


class _PickedGame(ScreenSwitch):
    """Shows its picker until a table is opened from it."""

    def __init__(
        self, app: App, options: VisitOptions, heading: str, line: str, tiles: Sequence[Tile]
    ) -> None:
        self._picker = TilePicker(app, heading, line, tiles, options.ways_out)
        super().__init__(app, self._picker)
        self._options = options
        self._table: LocalTable | None = None

    @property
    def people(self) -> int:
        return self._picker.people

    def close(self) -> None:
        if self._table:
            self._table.close()

    def _open(self, game: str, bot: Bot | None = None) -> LocalTable:
        self.close()
        self._table = LocalTable(self._app, self._options.randomness, game, _NAMES[: self.people], bot)
        return self._table


class DisconnectGame(_PickedGame):
    """A bot picks the Mission and the Agents, to save time."""

    def __init__(self, app: App, options: VisitOptions) -> None:
        tiles = [
            Tile(title, line, sigil, partial(self._begin, pegs)) for title, line, sigil, pegs in _MISSIONS
        ]
        super().__init__(
            app, options, "Disconnect", "Rival agents share one Mission, and only one can win.", tiles
        )
        self._bot = Bot(assets.deck, options.randomness.fork())

    def update(self, dt: float) -> bool:
        self._fill_in_forms()
        return super().update(dt)

    def _begin(self, pegs: int) -> None:
        table = self._open("disconnect", self._bot)
        for name in bot_names("disconnect", max(_FEWEST_AGENTS - self.people, 0), _NAMES):
            table.host.move(AddBot(name))
        for command in (StartGame(), SetTarget(pegs)):
            table.host.move(command, table.session.seats[0])
        self._fill_in_forms()
        self.show(GuestTable(self._app, table, self._options))

    def _fill_in_forms(self) -> None:
        for _ in range(_MOST_FORMS):
            if self._table is None or not isinstance((table := self._table.host.table).top, Briefing):
                return
            seat = next(
                (each for each in waiting_on(table) if needs_agent(table, each) or not table.rules.mission),
                None,
            )
            command = self._bot.choose(table, seat) if seat else None
            if seat is None or command is None or why_not(table, seat, command):
                return
            self._table.host.move(command, seat)


class _BoothPrompts(SandboxPrompts):
    """Its button for other games leads to the exhibitor's choice of them."""

    def __init__(self, pick: Callable[[], None]) -> None:
        super().__init__()
        self._pick = pick

    def standing_buttons(self, at: Context) -> Sequence[Button]:
        usual = super().standing_buttons(at)
        return [replace(each, on_press=self._pick) if each.hotkey == "g" else each for each in usual]


class FreeTableGame(_PickedGame):
    """The free table, laid out as one of the exhibitor's setups or else of the shipped ones."""

    def __init__(self, app: App, options: VisitOptions, setups: Sequence[Setup]) -> None:
        tiles = [
            Tile(each.name, each.blurb, picture(each, lambda: None, ""), partial(self._begin, each))
            for each in setups or shipped().values()
        ]
        super().__init__(app, options, "Pick a game", "You keep to its rules yourselves.", tiles)
        self._laid: Setup | None = None

    def _begin(self, setup: Setup) -> None:
        table = self._table
        if not (table and self._laid == setup and len(table.session.seats) == self.people):
            table, self._laid = self._open("sandbox"), setup
            table.host.move(LayOut(_centred(setup, table.host.table.felt.height)), table.session.seats[0])
        board = SandboxBoard(self._app, _BoothPrompts(lambda: self.show(self._picker)))
        self.show(GuestTable(self._app, table, self._options, board=board))


def _centred(setup: Setup, felt_height: int) -> Setup:
    """A setup's positions are for a felt of the usual height."""

    def lowered(group: _Group) -> _Group:
        return structs.replace(
            group, at=group.at and (group.at[0], group.at[1] + (felt_height - HEIGHT) // 2)
        )

    return structs.replace(
        setup, dice=tuple(map(lowered, setup.dice)), chips=tuple(map(lowered, setup.chips))
    )
