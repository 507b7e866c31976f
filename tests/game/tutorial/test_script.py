"""The guided turns on the bare engine, where hundreds of visits are quick."""

from collections import Counter
from random import Random

import pytest

import assets
from engine.bots import Bot
from engine.fold import new_table
from engine.prophets.setting_up.cast import MakeProphet
from engine.prophets.state import prophet
from engine.records import NOBODY
from engine.rolls import owed_roll, plain_throw
from engine.seats import AddPlayer
from engine.simulation import perform
from engine.table import Intent, finished, play, waiting_on, why_not
from game.prompts.forms.decks import prophets_deck
from game.tutorial.script import step_for
from game.tutorial.setup import GODS, begin_story, visitors_prophet
from game.tutorial.step import SKILLS, Progress
from game.tutorial.summary import summarise


class BareVisit:
    def __init__(self, seed, people=1, in_depth=False, grown_up=False):
        self.actions = Counter()
        self.random = Random(seed)
        self.table, self.progress, self.asked = new_table("prophets", "Visit"), None, []
        self.gods = self.random.sample(GODS, 4)
        sheets = [self.seat_next() for _ in range(people)]
        self.progress = Progress(begin_story(self, sheets, self.random, grown_up=grown_up), seed, in_depth)

    def seat_next(self):
        sheet = visitors_prophet(self.gods.pop())
        self.table = play(self.table, Intent("kiosk", NOBODY, 0, AddPlayer(sheet.name)))[1]
        return sheet

    def move(self, command, seat=NOBODY):
        if isinstance(command, str):
            self.progress.told.add(command)
            return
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
                commands = [each for each in step.choices if not isinstance(each.command, str)]
                assert not any(why_not(self.table, each.seat, each.command) for each in commands)
                self.asked.append(step.skill)
                choice = pick(step.choices, self.random)
                self.actions[choice.seat] += 1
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
    visits = [BareVisit(seed).play(obedient) for seed in range(40)]
    for visit in visits:
        assert visit.asked[:3] == [None, "Bid", "Throw"] and visit.table.rules.chapter == 2
        assert set(visit.progress.done) >= set(SKILLS) - {"Bump"}
    # Fair dice may leave no 6 within reach of the visitor's chips in either turn.
    assert sum("Bump" in visit.progress.done for visit in visits) >= 37


@pytest.mark.parametrize("people", [1, 2, 3, 4])
@pytest.mark.parametrize("pick", [contrary, erratic])
def test_any_answers_lead_to_a_card_with_an_ending_for_each(pick, people):
    for seed in range(6):
        visit = BareVisit(seed, people, in_depth=seed % 2).play(pick)
        summary = summarise(visit.table, visit.progress.best_throw)
        assert len(summary.endings) == people == len(summary.gods)
        assert len(summary.chapters) >= 2 and all(each.plan and each.outcome for each in summary.chapters)


@pytest.mark.parametrize(("people", "turns"), [(2, 2), (3, 3), (4, 2)])
def test_friends_get_like_shares_and_each_a_plan_or_a_twist_on_the_card(people, turns):
    for seed in range(10):
        visit = BareVisit(seed, people).play(obedient)
        assert len(visit.actions) == people and max(visit.actions.values()) <= 1.8 * min(
            visit.actions.values()
        )
        chapters = summarise(visit.table, ()).chapters
        assert [each.number for each in chapters if each.twist] == list(range(1, turns + 1))
        assert len({name for each in chapters for name in (each.who, each.twister)}) == people


def test_grown_up_worlds_and_prophets_come_only_when_asked_for():
    def met(grown_up):
        tables = [BareVisit(seed, grown_up=grown_up).table for seed in range(30)]
        return {table.rules.world for table in tables}, {prophet(table, 2).sheet.god for table in tables}

    usual = set(prophets_deck().worlds), {each.god for each in prophets_deck().prophets}
    assert all(some <= cosy for some, cosy in zip(met(False), usual, strict=True))
    assert all(some - cosy for some, cosy in zip(met(True), usual, strict=True))


def test_a_friend_who_joins_in_the_middle_gets_to_throw():
    for seed in range(14):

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

    for seed in range(12):
        assert BareVisit(seed, seed % 4 + 1).play(erratic, meddle).progress.turns <= 12
