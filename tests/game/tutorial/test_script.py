"""The guided turns on the bare engine, where hundreds of visits are quick."""

from random import Random

import pytest

import assets
from engine.bots import Bot
from engine.fold import new_table
from engine.prophets.setting_up.cast import MakeProphet
from engine.records import NOBODY
from engine.rolls import owed_roll, plain_throw
from engine.seats import AddPlayer
from engine.simulation import perform
from engine.table import Intent, finished, play, waiting_on, why_not
from game.tutorial.result_card import summarise
from game.tutorial.script import step_for
from game.tutorial.setup import GOD_SIGILS, begin_story, visitors_prophet
from game.tutorial.step import SKILLS, Progress


class BareVisit:
    def __init__(self, seed, people=1):
        self.random = Random(seed)
        self.table, self.progress, self.asked = new_table("prophets", "Visit"), None, []
        self.gods = self.random.sample(list(GOD_SIGILS), 4)
        sheets = [self.seat_next() for _ in range(people)]
        self.progress = Progress(begin_story(self, sheets, self.random), seed)

    def seat_next(self):
        sheet = visitors_prophet(self.gods.pop())
        self.table = play(self.table, Intent("kiosk", NOBODY, 0, AddPlayer(sheet.name)))[1]
        return sheet

    def move(self, command, seat=NOBODY):
        made, self.table = perform(self.table, seat, command, self.random)
        for event in made.events if self.progress else ():
            self.progress.witness(event)

    def play(self, pick, meddle=lambda visit: None):
        for _ in range(1500):
            meddle(self)
            if finished(self.table):
                return self
            step = step_for(self.table, self.progress)
            if step.move:
                self.move(step.move.command, step.move.seat)
            elif step.choices:
                assert not any(why_not(self.table, each.seat, each.command) for each in step.choices)
                self.asked.append(step.skill)
                choice = pick(step.choices, self.random)
                self.move(choice.command, choice.seat)
            else:
                seat = next(
                    s
                    for s in waiting_on(self.table)
                    if s == self.progress.rival or owed_roll(self.table, s).automatic
                )
                self.move(plain_throw(self.table, seat), seat)
        pytest.fail(f"stuck at {self.table.top}")


def obedient(choices, random):
    return choices[0]


def contrary(choices, random):
    return choices[-1]


def erratic(choices, random):
    return random.choice(choices)


def test_a_visitor_who_follows_the_guide_meets_every_gesture_in_two_turns():
    visits = [BareVisit(seed).play(obedient) for seed in range(150)]
    for visit in visits:
        assert visit.asked[:2] == ["Bid", "Throw"] and visit.table.rules.chapter == 2
        assert set(visit.progress.done) >= set(SKILLS) - {"Bump"}
    # Fair dice may leave no 6 within reach of the visitor's chips in either turn.
    assert sum("Bump" in visit.progress.done for visit in visits) >= 145


@pytest.mark.parametrize("people", [1, 2, 3, 4])
@pytest.mark.parametrize("pick", [contrary, erratic])
def test_any_answers_lead_to_a_card_with_an_ending_for_each(pick, people):
    for seed in range(15):
        visit = BareVisit(seed, people).play(pick)
        summary = summarise(visit.table, visit.progress.best_throw, "Booth", "")
        leads = [lead for lead, _ in summary.verses]
        assert leads.count("Ever after") == people == len(summary.gods) and "And so" in leads


@pytest.mark.parametrize("people", [2, 3, 4])
def test_every_friend_gets_to_throw(people):
    for seed in range(10):
        assert len(BareVisit(seed, people).play(obedient).progress.done["Throw"]) == people


def test_a_friend_who_joins_in_the_middle_gets_to_throw():
    for seed in range(30):

        def join(visit, moment=seed):
            if len(visit.asked) == moment % 7 and len(visit.gods) == 3:
                sheet = visit.seat_next()
                visit.move(MakeProphet(sheet), visit.table.playing[-1])

        assert len(BareVisit(seed).play(obedient, join).progress.done["Throw"]) == 2


def test_moves_that_the_guide_never_offers_do_not_derail_it():
    def meddle(visit):
        seat = visit.random.choice([s for s in visit.table.playing if s != visit.progress.rival])
        if visit.random.random() < 0.5 and (
            command := Bot(assets.deck, visit.random).choose(visit.table, seat)
        ):
            visit.move(command, seat)

    for seed in range(25):
        assert BareVisit(seed, seed % 4 + 1).play(erratic, meddle).progress.turns <= 12
