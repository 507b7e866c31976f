"""A table of Disconnect whose dice show whatever a test needs."""

import pytest
from msgspec.structs import replace

from engine.dice import LandDice
from engine.disconnect.scenario.aspects import NarrateAspect, NarratingAspect
from engine.disconnect.scenario.declaring import DeclareTest
from engine.disconnect.scenario.picking import PickScenario
from engine.disconnect.scenario.skill_tests import Defend, SkillTest
from engine.disconnect.setting_up.casting import BeGameMaster, ChooseAgent
from engine.disconnect.setting_up.mission import SetMission, SetTarget
from engine.disconnect.sheet import Agent, Mission, Scenario
from engine.disconnect.state import KITTY, experience_of
from engine.fold import new_table
from engine.lobby import SetOptions, StartGame
from engine.records import NOBODY
from engine.rolls import owed_roll, plain_throw, throw_request
from engine.seats import AddPlayer
from engine.table import Intent, Refused, intent_of, play, waiting_on
from engine.throwing.placing import place_without_physics
from tests.engine.tables import NAMES

ADA, BO, CY, DI = 1, 2, 3, 4
MISSION = Mission("The Heist", "Get it.", tuple(Scenario(f"Place {number}") for number in range(5)))
NONE, ONE, TWO, THREE = "43322", "33333", "44431", "65421"
"""Rolls of five dice, by their Successes."""


def agent(seat):
    """Social rolls five dice, and the others four."""
    return Agent(NAMES[seat - 1] if seat <= len(NAMES) else f"Agent {seat}", f"Firm {seat}", 2, 1, 1)


class Stage:
    """Everyone sits at the owner's device, Ada is the owner, and no option is on."""

    def __init__(self, players=3, table=None):
        self.table = table or new_table("disconnect", "Test")
        for name in () if table else NAMES[:players]:
            self.join(name)
        if not table:
            self.do(NOBODY, SetOptions(()))

    @classmethod
    def briefed(cls, players=3, target=60, game_master=NOBODY):
        stage = cls(players)
        if game_master:
            stage.do(game_master, BeGameMaster())
        for seat in set(stage.table.playing) - {game_master}:
            stage.do(seat, ChooseAgent(agent(seat)))
        stage.do(game_master or ADA, SetMission(MISSION))
        stage.do(game_master or ADA, SetTarget(target))
        return stage.do(ADA, StartGame())

    @classmethod
    def opened(cls, *rolls, target=60):
        """The first Scenario, after each player's opening roll."""
        return cls.briefed(len(rolls), target).do(ADA, PickScenario(0)).all_roll(*rolls)

    @classmethod
    def arrived(cls, players=3, target=60):
        """Ada has a Pool of 2 and 2 pegs, the others 1 and 1. All have arrived, and it is Ada's turn."""
        stage = cls.opened(TWO, *[ONE] * (players - 1), target=target)
        while not all(each.arrived for each in stage.play.entrants) or stage.awaited != (ADA,):
            stage.narrate() if isinstance(stage.table.top, NarratingAspect) else stage.alone(NONE)
        return stage

    def under(self, *options):
        self.table = replace(self.table, options=options)
        return self

    def join(self, name, device="here"):
        self.table = play(self.table, Intent(device, NOBODY, 0, AddPlayer(name)))[1]
        return self.table.seats_made

    def do(self, seat, command):
        self.table = play(self.table, intent_of(self.table, seat, command))[1]
        return self

    def refuses(self, seat, command, words):
        with pytest.raises(Refused, match=words):
            self.do(seat, command)

    def roll(self, seat, faces):
        assert self.owes(seat) == len(faces)
        draws = iter([*(int(face) - 1 for face in faces), 0])
        request = throw_request(self.table, seat, plain_throw(self.table, seat), lambda _: next(draws))
        return self.do(seat, LandDice(place_without_physics(request).dice))

    def all_roll(self, *rolls):
        for seat, faces in zip(self.awaited, rolls, strict=True):
            self.roll(seat, faces)
        return self

    def narrate(self, face=None, text="A detail"):
        (seat,) = self.awaited
        die = next(die for die in self.play.entrant(seat).unused if face in (None, die.face))
        return self.do(seat, NarrateAspect(die.id, text))

    def alone(self, faces):
        (seat,) = self.awaited
        return self.do(seat, DeclareTest("social")).roll(seat, faces)

    def oppose(self, rival, faces, against):
        (seat,) = self.awaited
        self.do(seat, DeclareTest("social", rival))
        if self.table.frame(SkillTest).step == "defending":
            self.do(rival, Defend())
        return self.roll(seat, faces).roll(rival, against)

    def owes(self, seat):
        roll = owed_roll(self.table, seat)
        return roll.count if roll else 0

    def pool(self, seat):
        return "".join(str(die.face) for die in self.play.entrant(seat).pool)

    def pegs(self, seat):
        return self.table.rules.agent_state(seat).pegs

    def experience(self, seat):
        return self.table.count(experience_of(seat))

    @property
    def kitty(self):
        return self.table.count(KITTY)

    @property
    def play(self):
        return self.table.rules.play

    @property
    def awaited(self):
        return waiting_on(self.table)
