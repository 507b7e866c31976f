"""Describe the current story to the deck, so that its suggestions fit and do not repeat."""

from dataclasses import replace

from engine.lines import HeardLines
from engine.prophets.deck import ProphetsScene
from engine.prophets.lore import lore_of
from engine.prophets.state import ProphetsTable, find_prophet, prophet
from engine.prophets.turn import Turn
from engine.records import SeatId
from engine.text import mid_sentence


class Scenes:
    """Builds the deck's view of one table, remembering the lines already told there."""

    def __init__(self) -> None:
        self._memory = HeardLines()

    def about(self, table: ProphetsTable, seat: SeatId) -> ProphetsScene:
        heard = self._memory.heard(table.story)
        return ProphetsScene(table.rules.world, prophet(table, seat).sheet, used=heard, lore=lore_of(table))

    def of_turn(self, table: ProphetsTable) -> ProphetsScene:
        turn = table.frame(Turn)
        rival = find_prophet(table, turn.antagonist)
        scene = self.about(table, turn.protagonist)
        foe = (
            next((each.title for each in reversed(table.story) if each.kind == "twist"), "")
            if turn.twist
            else ""
        )
        return replace(
            scene,
            foe=mid_sentence(foe),
            rival=rival.sheet if rival else None,
            goal=turn.goal,
            twist=turn.twist or "",
        )
