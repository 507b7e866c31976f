"""The games that the attract screen plays: one between bots, and a recorded ascension."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import cache, reduce
from importlib import resources
from pathlib import Path
from random import Random
from typing import Any
from zlib import decompress

import msgspec

import assets
from engine.bots import Bot
from engine.fold import Move, evolve, new_table
from engine.lobby import SetOptions, StartGame
from engine.prophets.options import GENEROUS_BANK
from engine.prophets.setting_up.cast import MakeProphet
from engine.prophets.setting_up.world import ProposeWorld
from engine.prophets.turns.plan import is_between_turns
from engine.prophets.votes.vote import CastVote
from engine.records import Command, SeatId
from engine.rolls import owed_roll
from engine.schema import schema
from engine.seats import AddBot
from engine.simulation import next_choice
from engine.state import AnyTable
from engine.table import waiting_on
from game.app import App
from game.tutorial.options import Randomness
from game.tutorial.setup import deck
from net.in_process import InProcessTable
from net.protocol.messages import Hand
from net.session import Moved, Status, Update

CHAPTERS = 3
_PLAYERS = 4


class IdleBot:
    """A host's bot that never moves, so that the demo goes no faster than it can be read."""

    def choose(self, table: AnyTable, seat: SeatId) -> Command | None:
        return None


class BotsGame:
    """A game of Dark Prophets between bots, advanced one move at a time."""

    def __init__(self, app: App, randomness: Randomness) -> None:
        self._random = random = Random(randomness.random.getrandbits(64))
        self._bot = Bot(assets.deck, random)
        self._room = room = InProcessTable(
            "prophets",
            "Attract",
            clock=lambda: app.now,
            thrower=randomness.thrower,
            draw=randomness.random.randrange,
            bot=IdleBot(),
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


RECORDING = resources.files("assets") / "ascension.bin"

Scenes = tuple[tuple[Move, bytes], ...]


@cache
def recording() -> tuple[AnyTable, Scenes]:
    """The table at which the replay starts, and each move from there with its dice's track.

    The file is a whole game's events, as a save is, so it outlasts changes to the rules' state.
    """
    start, rows = msgspec.msgpack.decode(decompress(RECORDING.read_bytes()))
    many: Any = tuple
    shape = many[many[schema("prophets").event, ...], ...]
    moves = msgspec.convert([events for _, events, _ in rows], shape, builtin_types=(bytes,))
    scenes = tuple((Move(seat, events), track) for (seat, _, track), events in zip(rows, moves, strict=True))
    table = reduce(evolve, (move for move, _ in scenes[:start]), new_table("prophets", "Replay"))
    return table, scenes[start:]


class Replay:
    """A session for a watcher, which moves on only when told to."""

    seats: tuple[SeatId, ...] = ()
    status = Status("live")
    save: Path | None = None

    def __init__(self) -> None:
        self.table, scenes = recording()
        self.wake: Callable[[], None] = lambda: None
        self._coming = deque(scenes)
        self._due = 0

    def step(self) -> bool:
        """False once it is over."""
        self._due += bool(self._coming)
        return bool(self._coming)

    def poll(self, timeout: float = 0) -> list[Update]:
        updates: list[Update] = []
        while self._due and self._coming:
            move, track = self._coming.popleft()
            before, self.table, self._due = self.table, evolve(self.table, move), self._due - 1
            updates.append(Moved(before, move, self.table, track))
        return updates

    def submit(self, seat: SeatId, command: Command, *, prompt: int | None = None, stack: int = 0) -> int:
        return 0

    def moves(self) -> Iterator[Move]:
        return iter(())

    def show_typing(self, seat: SeatId, text: str | None) -> None: ...

    def show_hand(self, hand: Hand) -> None: ...

    def set_code(self, code: str) -> None: ...

    def claim(self, seat: SeatId, grant: bool = False) -> None:
        pass

    def choose_copy(self, switch: bool) -> None: ...

    def take_over(self) -> None: ...

    def close(self) -> None: ...
