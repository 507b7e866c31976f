"""Choose the tutorial's Prophets and world, and play the table up to its first turn."""

from collections.abc import Sequence
from random import Random
from typing import Protocol

from msgspec.structs import replace

from engine.lobby import SetOptions, SetOrder, StartGame
from engine.prophets.options import SECOND_WIND
from engine.prophets.setting_up.cast import MakeProphet
from engine.prophets.setting_up.world import ProposeWorld
from engine.prophets.sheet import Prophet, World
from engine.prophets.votes.vote import CastVote
from engine.records import NOBODY, Command, SeatId
from engine.seats import AddBot
from engine.state import AnyTable
from engine.table import waiting_on
from game.prompts.forms.decks import prophets_deck

MOST_PEOPLE = 4
GODS = ("Fame", "Wealth", "Chaos", "Love", "Revenge", "Secrets", "Nature", "Feasting")
_RIVALS = 6
"""Of the other Prophets, those that suit the world best."""


class HostedTable(Protocol):
    """A table at which moves can be made for any seat."""

    @property
    def table(self) -> AnyTable: ...

    def move(self, command: Command, seat: SeatId = NOBODY) -> object: ...


def visitors_prophet(god: str) -> Prophet:
    """Four dice make a good throw, and three Plot pay for a bid and a bump."""
    sheet = next(each for each in prophets_deck().prophets if each.god == god)
    return replace(sheet, wrath=4, career_score=1, prophecy=3)


def rivals_prophet(random: Random, world: World, grown_up: bool) -> Prophet:
    """Rich enough to oppose every plan and to lend, and too weak to win often."""
    sheet = random.choice(
        [each for each in prophets_deck(grown_up).prophets_for(world) if each.god not in GODS][:_RIVALS]
    )
    return replace(sheet, wrath=2, career_score=1, prophecy=5)


def begin_story(
    room: HostedTable,
    prophets: Sequence[Prophet],
    random: Random,
    worlds: Sequence[World] = (),
    grown_up: bool = False,
) -> SeatId:
    """Takes seated people up to the first plan, and gives the seat of their rival, who plays last."""
    world = random.choice(worlds or prophets_deck(grown_up).worlds)
    people, rival_sheet = room.table.playing, rivals_prophet(random, world, grown_up)
    room.move(AddBot(rival_sheet.name))
    rival = room.table.playing[-1]
    room.move(SetOrder((*people, rival)))
    room.move(SetOptions((SECOND_WIND,)))
    room.move(StartGame(), people[0])
    room.move(ProposeWorld(world), people[0])
    for seat in waiting_on(room.table):
        room.move(CastVote(True), seat)
    for seat, sheet in ((rival, rival_sheet), *zip(people, prophets, strict=True)):
        room.move(MakeProphet(sheet), seat)
    return rival
