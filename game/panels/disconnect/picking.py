"""Picking the next Scenario."""

from engine.disconnect.briefing import recruiting
from engine.disconnect.picking import PickScenario, picker
from engine.disconnect.sheet import Mission
from engine.felt.pieces import Box
from game.panels.context import Context
from game.panels.disconnect import briefing, casting
from game.panels.disconnect.dossier import grid
from game.panels.disconnect.words import shortened, to
from game.panels.view import Choices, Prompt, Tip
from game.widgets import Column, Sized, Text

_SHEET = Box(46, 196, 900, 300)
_TIP = Tip("disconnect:scenario", "A Scenario is only a setting. The dice, and you, make up what is in it.")


def prompt(at: Context) -> Prompt:
    table, seat = at.table, picker(at.table)
    mission: Mission = table.rules.mission
    if recruiting(table):
        return briefing.too_few(at)
    if seat not in at.seats:
        return Prompt(f"{table.name(seat)} is picking the next Scenario.", topic="mission")
    cards = [
        at.button(
            scenario.title,
            seat,
            PickScenario(index),
            hotkey=str((index + 1) % 10),
            align="left",
            key=f"scenario:{index}",
        )
        for index, scenario in enumerate(mission.scenarios)
    ]
    story = Text(shortened(mission.briefing, 320), "small", italic=True) if mission.briefing else None
    sheet = Column([Text(mission.title, "heading"), story, grid(cards)])
    first = not table.rules.scenarios
    choices = [Choices(seat, [Sized(casting.target_stepper(at, seat), width=240)])] if first else []
    sentence = to(at, seat, f"pick where the Mission {'begins' if first else 'goes next'}.")
    return Prompt(sentence, choices, "mission", _TIP, sheet, _SHEET)
