"""Disconnect's part of the table screen."""

from collections.abc import Sequence
from pathlib import Path

import pygame

from engine.disconnect.debrief import Debrief
from engine.disconnect.scenario.aspects import NarratingAspect
from engine.disconnect.scenario.declaring import Declaring
from engine.disconnect.scenario.first_player import TieBreak
from engine.disconnect.scenario.opening import ScenarioTest
from engine.disconnect.scenario.picking import PickingScenario
from engine.disconnect.scenario.promises import ShareOffered
from engine.disconnect.scenario.skill_tests import SkillTest
from engine.disconnect.scenario.winning import NarratingEnding
from engine.disconnect.setting_up.briefing import Briefing
from engine.disconnect.state import EXPERIENCE, KITTY
from engine.records import Event, SeatId
from game.boards.disconnect import board, dossier, pools
from game.felt.scene import Prop
from game.prompts.context import Context
from game.prompts.disconnect import (
    aspects,
    briefing,
    casting,
    debrief,
    declaring,
    ending,
    experience,
    fifteen,
    hand,
    opening,
    picking,
    places,
    promises,
    skill_tests,
)
from game.prompts.disconnect.drafts import Drafts, Turn
from game.prompts.prompt import GameView, PlaceFacts, Prompt
from game.prompts.targets import Lift, Target
from game.widgets import Button, Node


class View(GameView):
    mood = "corporate"
    rack = (KITTY, EXPERIENCE)

    def __init__(self) -> None:
        self._drafts = Drafts()
        self._pegs = board.FrontPegs()

    def prompt(self, at: Context) -> Prompt:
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
                return aspects.prompt(at, self._turn(at), frame)
            case Declaring() as frame:
                return plan.prompt() if (plan := self._plan(at)) else declaring.watching(at, frame)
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

    def props(self, at: Context) -> Sequence[Prop]:
        pegs, top = board.board_of(at), at.table.top
        self._pegs.follow(pegs, still=at.app.settings.reduced_motion)
        laid = [board.board_prop(at, pegs), pools.kitty_prop(at)]
        laid += [*dossier.scenario_prop(at), *pools.result_props(at)]
        for place in at.table.felt.layout.places:
            laid += [*pools.place_props(at, place), *promises.props(at, place)]
        plan = self._plan(at)
        defence = skill_tests.picking(at, top) if isinstance(top, SkillTest) else None
        if plan:
            laid.append(plan.prop())
        elif defence and isinstance(top, SkillTest):
            laid.append(skill_tests.hand_prop(at, top, defence.seat))
        cards = dossier.card_props(at, plan.picking if plan else defence)
        return [*laid, *cards, *aspects.props(at, self._turn(at))]

    def targets(self, at: Context, lift: Lift) -> Sequence[Target]:
        found = [*promises.targets(at, lift), *experience.targets(at, lift)]
        if plan := self._plan(at):
            return [*found, *plan.targets(lift)]
        if isinstance(at.table.top, SkillTest) and (defence := skill_tests.picking(at, at.table.top)):
            return [*found, *hand.card_targets(at, defence, lift)]
        return [*found, *aspects.targets(at, self._turn(at), lift)]

    def standing_buttons(self, at: Context) -> Sequence[Button]:
        return [*fifteen.buttons(at), *promises.buttons(at)]

    def witness(self, at: Context, event: Event) -> None:
        if isinstance(event, ShareOffered) and event.offer.taker in at.seats:
            at.app.sounds.play("ping")

    def update(self, dt: float) -> bool:
        return self._pegs.update(dt)

    def draw_over(self, surface: pygame.Surface, felt: pygame.Rect, scale: float) -> None:
        self._pegs.draw(surface, felt, scale)

    def _turn(self, at: Context) -> Turn:
        return self._drafts.for_prompt(at.table.prompt_opened)

    def _plan(self, at: Context) -> declaring.Plan | None:
        top = at.table.top
        mine = isinstance(top, Declaring) and top.seat in at.seats
        return declaring.Plan(at, self._turn(at), top.seat) if mine and top else None
