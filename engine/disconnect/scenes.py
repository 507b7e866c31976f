"""Describe the current Scenario to the deck, so that its suggestions fit and do not repeat."""

from random import Random

from engine.disconnect.deck import DisconnectDeck, DisconnectScene
from engine.disconnect.roles import agent_of
from engine.disconnect.scenario.declaring import DeclareTest
from engine.disconnect.sheet import Scenario
from engine.disconnect.state import DisconnectTable, play_of
from engine.records import NOBODY, SeatId

_TOLD = ("aspect", "narration", "result", "epilogue")


def scenario_of(table: DisconnectTable) -> Scenario | None:
    mission, play = table.rules.mission, table.rules.play
    return mission.scenarios[play.index] if mission and play else None


def scene_of(
    table: DisconnectTable, seat: SeatId, rival: SeatId = NOBODY, aspect: int = 0
) -> DisconnectScene:
    card = table.rules.play.aspect(aspect) if table.rules.play else None
    return DisconnectScene(
        table.rules.mission,
        scenario_of(table),
        agent_of(table, seat),
        agent_of(table, rival) if rival else None,
        card.text if card else "",
        [entry.text for entry in table.story if entry.kind in _TOLD],
    )


def attempts(
    deck: DisconnectDeck, random: Random, table: DisconnectTable, seat: SeatId, test: DeclareTest, count: int
) -> list[str]:
    """Ways to tell a Skill Test. An Agent's first tells its arrival."""
    scene = scene_of(table, seat, test.rival, test.aspect)
    if not play_of(table).entrant(seat).arrived:
        return deck.arrivals(random, scene, count)
    return (deck.opposed if test.rival else deck.solitary)(random, scene, test.skill, count)


def endings(
    deck: DisconnectDeck, random: Random, table: DisconnectTable, seat: SeatId, count: int
) -> list[str]:
    tell = deck.mission_endings if table.rules.champion else deck.scenario_endings
    return tell(random, scene_of(table, seat), count)
