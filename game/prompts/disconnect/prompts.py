"""Disconnect's prompts: which module answers for which procedure of the rules."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from engine.disconnect.debrief import Debrief
from engine.disconnect.scenario.aspects import NarratingAspect
from engine.disconnect.scenario.declaring import Declaring
from engine.disconnect.scenario.first_player import TieBreak
from engine.disconnect.scenario.opening import ScenarioTest
from engine.disconnect.scenario.picking import PickingScenario
from engine.disconnect.scenario.skill_tests import SkillTest
from engine.disconnect.scenario.winning import NarratingEnding
from engine.disconnect.scenes import scenario_of
from engine.disconnect.setting_up.briefing import Briefing
from engine.disconnect.state import EXPERIENCE, KITTY
from engine.records import Event, SeatId
from game.prompts.common import talk
from game.prompts.context import Context
from game.prompts.disconnect import debrief, places
from game.prompts.disconnect.drafts import DisconnectDrafts, TurnDraft
from game.prompts.disconnect.scenario import (
    aspects,
    declaring,
    dossier,
    ending,
    fifteen,
    opening,
    picking,
    promises,
    skill_tests,
)
from game.prompts.disconnect.scenario.verdicts import Verdicts
from game.prompts.disconnect.setting_up import briefing, casting, experience
from game.prompts.disconnect.words import aspect_text, bonus
from game.prompts.hand import HandPieces
from game.prompts.nodes import Button, Node
from game.prompts.prompt import GamePrompts, PlaceFacts, Prompt
from game.prompts.stage import Beat, FeltCard, latest_beat
from game.prompts.targets import Lift, Target


class DisconnectPrompts(GamePrompts):
    """Picks the prompt and the drop targets for the procedure on top of the stack."""

    mood = "corporate"
    rack = (KITTY, EXPERIENCE)

    def __init__(self) -> None:
        self._drafts = DisconnectDrafts()
        self._verdicts = Verdicts()

    def prompt(self, at: Context) -> Prompt:
        prompt = self._asked(at)
        idle = at.table.rules.underway and not (
            at.awaited or prompt.sheet or any(row.controls for row in prompt.choices)
        )
        if not idle:
            return prompt
        return replace(prompt, sentence=_being_out(at) + prompt.sentence, asides=talk.asides(at))

    def beat(self, at: Context) -> Beat | None:
        mission, scenario = at.table.rules.mission, scenario_of(at.table)
        if at.awaited and isinstance(at.table.top, Briefing | PickingScenario):
            return None  # A form covers the stage.
        if isinstance(at.table.top, Briefing):
            return briefing.beat(at)
        if mission and isinstance(at.table.top, PickingScenario):
            return picking.beat(at, mission)
        if not (mission and scenario and at.table.rules.play and not isinstance(at.table.top, Debrief)):
            return None
        return self.typists.beat(at) or latest_beat(at.table) or Beat(mission.title, scenario.title)

    def cards(self, at: Context) -> Sequence[FeltCard]:
        play, scenario = at.table.rules.play, scenario_of(at.table)
        if not (play and scenario):
            return ()
        told = (FeltCard(f"aspect:{a.number}", bonus(a.rating), aspect_text(at, a)) for a in play.dossier)
        return [FeltCard("scenario", "The Scenario", scenario.title), *told]

    def _asked(self, at: Context) -> Prompt:
        if choosing := briefing.choosing_agent(at, self._drafts):
            return choosing
        match at.table.top:
            case Briefing():
                return briefing.prompt(at, self._drafts)
            case PickingScenario():
                return picking.prompt(at)
            case ScenarioTest() as test:
                return opening.prompt(at, test)
            case TieBreak() as tie:
                return opening.tie_prompt(at, tie)
            case NarratingAspect() as frame:
                return aspects.prompt(at, self.turn_draft(at), frame)
            case Declaring() as frame:
                return draft.prompt() if (draft := self.test_draft(at)) else declaring.watching(at, frame)
            case SkillTest() as test:
                return skill_tests.prompt(at, test)
            case NarratingEnding() as frame:
                return ending.prompt(at, frame)
            case Debrief():
                return debrief.prompt(at)
            case _:
                return Prompt("Play is paused.")

    def lobby(self, at: Context) -> Node:
        return casting.lobby(at, self._drafts)

    def open_file(self, at: Context, path: Path) -> None:
        casting.open_mission_file(at, self._drafts, path)

    def place(self, at: Context, seat: SeatId) -> PlaceFacts:
        return places.facts(at.table, seat)

    def character_sheet(self, at: Context, seat: SeatId) -> Node:
        return places.sheet(at, seat)

    def targets(self, at: Context, lift: Lift) -> Sequence[Target]:
        found = [*promises.targets(at, lift), *experience.targets(at, lift)]
        if draft := self.test_draft(at):
            return [*found, *draft.targets(lift)]
        if isinstance(at.table.top, SkillTest) and (defence := skill_tests.picking(at, at.table.top)):
            return [*found, *dossier.card_targets(at, defence, lift)]
        return [*found, *aspects.targets(at, self.turn_draft(at), lift)]

    def hand(self, at: Context, seat: SeatId) -> HandPieces:
        top, rules, agent = at.table.top, at.table.rules, at.table.rules.find_agent_state(seat)
        verb = "Narrate with" if isinstance(top, NarratingAspect) and top.seat == seat else ""
        pegs = f"{agent.pegs} of {rules.target} pegs" if agent and rules.play else ""
        return replace(super().hand(at, seat), tap_verb=verb, caption=pegs)

    def die_tapped(self, at: Context, seat: SeatId, die: int) -> None:
        lift = Lift(seat, prop=f"{aspects.DIE_PROP}{die}")
        for target in aspects.targets(at, self.turn_draft(at), lift):
            if target.on_drop:
                target.on_drop(lift)

    def standing_buttons(self, at: Context) -> Sequence[Button]:
        return [*fifteen.buttons(at), *promises.buttons(at)]

    def witness(self, at: Context, event: Event) -> None:
        self._verdicts.witness(at, event)

    def turn_draft(self, at: Context) -> TurnDraft:
        return self._drafts.for_prompt(at.table.prompt_opened)

    def test_draft(self, at: Context) -> declaring.TestDraft | None:
        top = at.table.top
        mine = isinstance(top, Declaring) and top.seat in at.seats
        return declaring.TestDraft(at, self.turn_draft(at), top.seat) if mine and top else None


def _being_out(at: Context) -> str:
    play = at.table.rules.play
    entrants = play.entrants if play and not play.over else ()
    out = any(each.drained and at.is_you(each.seat) for each in entrants)
    return "You are out until the next Scenario. " if out else ""
