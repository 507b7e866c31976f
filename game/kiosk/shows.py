"""What plays while nobody does: a game between bots, or the recorded ascension."""

from random import Random

import assets
from engine.bots import Bot
from engine.lobby import SetOptions, StartGame
from engine.prophets.cast import MakeProphet
from engine.prophets.options import GENEROUS_BANK
from engine.prophets.plan import is_between_turns
from engine.prophets.vote import CastVote
from engine.prophets.world import ProposeWorld
from engine.records import Command, SeatId
from engine.rolls import owed_roll
from engine.seats import AddBot
from engine.simulation import next_choice
from engine.state import AnyTable
from engine.table import waiting_on
from game.app import App
from game.kiosk.cast import deck
from game.kiosk.venue import Chance
from net.pumped import PumpedTable

CHAPTERS = 3
_PLAYERS = 4


class Silent:
    """In place of a host's own bot, so that the bots move no faster than their story can be read."""

    def choose(self, table: AnyTable, seat: SeatId) -> Command | None:
        return None


class BotsGame:
    def __init__(self, app: App, chance: Chance) -> None:
        self._random = random = Random(chance.random.getrandbits(64))
        self._bot = Bot(assets.deck, random)
        self._room = room = PumpedTable(
            "prophets",
            "Attract",
            clock=lambda: app.now,
            thrower=chance.thrower,
            draw=chance.random.randrange,
            bot=Silent(),
            pace=0.4,
        )
        # Those with a handful of dice to throw.
        cast = random.sample(
            [each for each in deck().prophets if max(each.wrath, each.career_score) > 3], _PLAYERS
        )
        for command in (*(AddBot(sheet.name) for sheet in cast), SetOptions((GENEROUS_BANK,)), StartGame()):
            room.move(command)
        room.move(ProposeWorld(random.choice(deck().worlds)), room.table.playing[0])
        for seat in waiting_on(room.table):
            room.move(CastVote(True), seat)
        for seat, sheet in zip(room.table.playing, cast, strict=True):
            room.move(MakeProphet(sheet), seat)
        self.session = room.join()

    def step(self) -> bool:
        """Makes one move, unless the host has dice to throw. False once the show is over."""
        table = self._room.table
        if any(owed_roll(table, seat) for seat in waiting_on(table)):
            return True
        over = not table.rules.in_session or (table.rules.chapter >= CHAPTERS and is_between_turns(table))
        choice = None if over else next_choice(table, self._bot, self._random)
        if choice:
            self._room.move(choice[1], choice[0])
        return choice is not None

    def close(self) -> None:
        self.session.close()
        self._room.close()
