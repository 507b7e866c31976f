"""Choose the tutorial's Prophets and world, and play the table up to its first turn."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Protocol

from msgspec.structs import replace

import assets
from engine.lobby import SetOrder, StartGame
from engine.prophets.deck import ProphetsDeck
from engine.prophets.setting_up.cast import MakeProphet
from engine.prophets.setting_up.world import ProposeWorld
from engine.prophets.sheet import Prophet
from engine.prophets.votes.vote import CastVote
from engine.records import NOBODY, Command, SeatId
from engine.seats import AddBot
from engine.state import AnyTable
from engine.table import waiting_on

MOST_PEOPLE = 4
GOD_SIGILS = {
    "Fame": "star",
    "Wealth": "crown",
    "Chaos": "spiral",
    "Love": "heart",
    "Revenge": "flame",
    "Secrets": "key",
    "Nature": "leaf",
    "Feasting": "chalice",
}


class HostedTable(Protocol):
    """A table at which moves can be made for any seat."""

    @property
    def table(self) -> AnyTable: ...

    def move(self, command: Command, seat: SeatId = NOBODY) -> object: ...


@cache
def deck() -> ProphetsDeck:
    return ProphetsDeck.load(assets.deck("prophets"))


def visitors_prophet(god: str) -> Prophet:
    """Four dice make a good throw, and three Plot pay for a bid and a bump."""
    sheet = next(each for each in deck().prophets if each.god == god)
    return replace(sheet, wrath=4, career_score=1, prophecy=3)


def rivals_prophet(random: Random) -> Prophet:
    """Rich enough to oppose every plan and to lend, and too weak to win often."""
    sheet = random.choice(deck().free_prophets(tuple(GOD_SIGILS)))
    return replace(sheet, wrath=2, career_score=1, prophecy=5)


def begin_story(room: HostedTable, prophets: Sequence[Prophet], random: Random) -> SeatId:
    """Takes seated people up to the first plan, and gives the seat of their rival, who plays second."""
    people, rival_sheet = room.table.playing, rivals_prophet(random)
    room.move(AddBot(rival_sheet.name))
    rival = room.table.playing[-1]
    room.move(SetOrder((people[0], rival, *people[1:])))
    room.move(StartGame(), people[0])
    room.move(ProposeWorld(random.choice(deck().worlds)), people[0])
    for seat in waiting_on(room.table):
        room.move(CastVote(True), seat)
    for seat, sheet in ((rival, rival_sheet), *zip(people, prophets, strict=True)):
        room.move(MakeProphet(sheet), seat)
    return rival
