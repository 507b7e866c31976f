"""Describe the current story to the deck, so that its suggestions fit and do not repeat."""

from engine.lines import HeardLines
from engine.prophets.deck import ProphetsScene
from engine.prophets.state import ProphetsTable, find_prophet, prophet
from engine.prophets.turn import Turn
from engine.records import SeatId


class Scenes:
    """Builds the deck's view of one table, remembering the lines already told there."""

    def __init__(self) -> None:
        self._memory = HeardLines()

    def about(self, table: ProphetsTable, seat: SeatId) -> ProphetsScene:
        return ProphetsScene(
            table.rules.world, prophet(table, seat).sheet, used=self._memory.heard(table.story)
        )

    def of_turn(self, table: ProphetsTable) -> ProphetsScene:
        turn, heard = table.frame(Turn), self._memory.heard(table.story)
        hero, rival = prophet(table, turn.protagonist), find_prophet(table, turn.antagonist)
        return ProphetsScene(
            table.rules.world, hero.sheet, rival.sheet if rival else None, turn.goal, turn.twist or "", heard
        )
