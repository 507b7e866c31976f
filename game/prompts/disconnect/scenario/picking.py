"""Picking the next Scenario."""

from engine.disconnect.scenario.picking import PickScenario, picker
from engine.disconnect.setting_up.briefing import recruiting
from engine.disconnect.sheet import Mission
from engine.felt.pieces import Box
from game.prompts.context import Context
from game.prompts.disconnect.setting_up import briefing, casting
from game.prompts.forms.form import card_grid
from game.prompts.nodes import Column, Sized, Text
from game.prompts.prompt import WHOLE_FELT, Choices, Prompt, Tip
from game.prompts.stage import Beat
from game.prompts.wording import name, shortened, told

_SHEET = Box(46, 196, 900, 300)
_TIP = Tip("disconnect:scenario", "A Scenario is only a setting. The dice, and you, make up what is in it.")


def beat(at: Context, mission: Mission) -> Beat:
    question = "Where does it go next?" if at.table.rules.scenarios else "Where does it begin?"
    return Beat("The Mission", f"{mission.title.rstrip('.')}. {question}")


def prompt(at: Context) -> Prompt:
    table, seat = at.table, picker(at.table)
    mission: Mission = table.rules.mission
    if recruiting(table):
        return briefing.too_few(at)
    if seat not in at.seats:
        return Prompt(f"{name(at, seat)} is picking the next Scenario.", topic="mission")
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
    # With large text the briefing would push every Scenario out of sight.
    roomy = not at.compact
    parts = [story, card_grid(cards)] if roomy else [card_grid(cards, 150), story]
    sheet = Column([Text(mission.title, "heading"), *parts])
    first = not table.rules.scenarios
    choices = [Choices(seat, [Sized(casting.target_stepper(at, seat), width=270)])] if first else []
    sentence = told(at, seat, f"pick where the Mission {'begins' if first else 'goes next'}.")
    return Prompt(sentence, choices, "mission", _TIP, sheet, _SHEET if roomy else WHOLE_FELT)
