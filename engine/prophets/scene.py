"""The story at this moment, for the deck to suggest lines that fit."""

from engine.prophets.deck import Scene
from engine.prophets.state import ProphetsTable, find_prophet, prophet
from engine.prophets.turn import Turn
from engine.records import SeatId


def scene_of(table: ProphetsTable, seat: SeatId) -> Scene:
    """With this seat's Prophet as its hero."""
    return Scene(table.rules.world, prophet(table, seat).sheet, used=_used(table))


def turn_scene(table: ProphetsTable) -> Scene:
    turn = table.frame(Turn)
    hero, rival = prophet(table, turn.protagonist), find_prophet(table, turn.antagonist)
    return Scene(
        table.rules.world,
        hero.sheet,
        rival.sheet if rival else None,
        turn.goal,
        turn.twist or "",
        _used(table),
    )


def _used(table: ProphetsTable) -> list[str]:
    return [entry.text for entry in table.story if entry.kind not in ("note", "roll", "vote")]
