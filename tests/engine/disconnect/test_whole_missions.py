from random import Random

import msgspec
import pytest

import assets
from engine.bots import Bot
from engine.dice import MOST_ON_FELT
from engine.disconnect import keeping
from engine.disconnect.debrief import CallMission
from engine.disconnect.roles import chair
from engine.disconnect.scenario import fifteen
from engine.disconnect.scenario.declaring import DeclareTest
from engine.disconnect.scenario.promises import OfferShare, WithdrawOffer
from engine.disconnect.scenario.skill_tests import Defend
from engine.disconnect.setting_up.briefing import SaveExperience
from engine.disconnect.setting_up.casting import BeGameMaster
from engine.disconnect.setting_up.mission import SetTarget
from engine.disconnect.state import SKILLS
from engine.fold import evolve, new_table
from engine.lobby import SetReady, StartGame
from engine.presence import ComeBack, MarkAway
from engine.records import NOBODY
from engine.rolls import owed_roll
from engine.schema import digest, schema
from engine.seats import AddBot, AddPlayer, Admit, Remove
from engine.simulation import next_choice, perform, self_play
from engine.studies.disconnect import report, study
from engine.table import Intent, Refused, finished, pause_reason, play, waiting_on
from engine.takeback import AskTakeBack


class Chaos:
    """Bots play on, while people come, go, change their minds and try anything."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.bot = Bot(assets.deck, self.random)
        self.table = self.replayed = new_table("disconnect", "Chaos")
        for _ in range(self.random.randint(2, 8)):
            self.join()
            self.attempt(self.table.seats_made, SetReady())
        self.attempt(1, SetTarget(10 + 5 * (seed % 4)))
        self.attempt(1, StartGame())

    def join(self):
        if sum(seat.status != "left" for seat in self.table.seats) < 8:
            self.record(*play(self.table, Intent(f"device {self.table.moves}", NOBODY, 0, AddPlayer("Pat"))))

    def attempt(self, seat, command):
        try:
            self.record(*perform(self.table, seat, command, self.random))
        except Refused:
            return False
        return True

    def record(self, move, table):
        known = schema("disconnect")
        events = msgspec.msgpack.decode(msgspec.msgpack.encode(move.events), type=tuple[known.event, ...])
        self.table, self.replayed = table, evolve(self.replayed, type(move)(move.seat, events))

    def meddle(self):
        random, table = self.random, self.table
        seat, other = (random.choice(table.seats).id for _ in range(2))
        actor = next(iter(waiting_on(table)), seat)
        choices = [
            (seat, MarkAway(seat)),
            (actor, MarkAway(actor)),
            *[(seat, ComeBack())] * 4,
            (NOBODY, Remove(random.choice([seat, actor, 99]))),
            (NOBODY, Admit(table.seats[-1].id)),
            (NOBODY, AddBot("Bot")),
            (seat, AskTakeBack(random.randint(1, 3))),
            (seat, BeGameMaster(random.random() < 0.5)),
            (seat, OfferShare(other, random.randint(0, 3), "terms")),
            (seat, WithdrawOffer(other)),
            (seat, SaveExperience()),
            (seat, fifteen.ChooseFifteen(random.choice(fifteen.choices(table, seat) or [()]))),
            *[(actor, DeclareTest(random.choice(SKILLS), other, random.randrange(4)))] * 3,
            (actor, Defend(random.randrange(4))),
        ]
        self.join() if random.random() < 0.06 else self.attempt(*random.choice(choices))

    def play_on(self):
        """Someone can always act."""
        table = self.table
        if pause_reason(table) and not table.take_back:
            sleeper = next((seat for seat in table.playing if seat not in table.present), None)
            waiting = next((seat.id for seat in table.seats if seat.status == "waiting"), None)
            cure = Admit(waiting) if waiting else AddBot("Bot")
            assert self.attempt(sleeper, ComeBack()) if sleeper else self.attempt(NOBODY, cure)
        elif finished(table) and not table.take_back:
            assert self.attempt(chair(table), CallMission())
        else:
            choice = next_choice(table, self.bot, self.random)
            assert choice and self.attempt(*choice), (table.top, choice)


def assert_sound(table):
    chips, felt = table.chips, table.felt
    assert sum(chips.piles.values()) == chips.drawn - chips.returned
    assert {pile: sum(stack.count for stack in felt.stacks_of(pile)) for pile in chips.piles} == chips.piles
    assert len({die.id for die in felt.dice}) == len(felt.dice) <= MOST_ON_FELT
    assert len(felt.layout.places) <= 8
    if table.rules.play and not pause_reason(table):
        absent = set(waiting_on(table)) - set(table.present)
        assert all(owed_roll(table, seat).automatic for seat in absent)
        pooled = [die.id for entrant in table.rules.play.entrants for die in entrant.pool]
        assert len(pooled) == len(set(pooled))
        assert not keeping.advance(table)


@pytest.mark.parametrize("seed", range(10))
def test_any_play_conserves_chips_replays_exactly_and_never_sticks(seed):
    chaos = Chaos(seed)
    for _ in range(300):
        chaos.meddle() if chaos.random.random() < 0.3 else chaos.play_on()
        assert_sound(chaos.table)
    assert digest(chaos.replayed) == digest(chaos.table)
    stored = msgspec.msgpack.encode(chaos.table)
    assert msgspec.msgpack.decode(stored, type=schema("disconnect").table) == chaos.table


@pytest.mark.parametrize("players", range(2, 9))
def test_bots_finish_one_mission_and_stop(players):
    random = Random(players)
    bot = Bot(assets.deck, random)
    *_, (_, table) = self_play("disconnect", players, bot, random)
    assert finished(table) and table.rules.agent_state(table.rules.champion).pegs >= 60
    assert "epilogue" in {entry.kind for entry in table.story}
    assert not any(isinstance(bot.choose(table, seat), CallMission) for seat in table.playing)


def test_the_study_is_seeded_and_reports_each_match():
    games = []
    result = study(3, 4, 5, None, assets.deck, lambda: games.append(1))
    assert result == study(3, 4, 5, None, assets.deck, lambda: None)
    assert (len(games), result["games"], result["finished"], len(result["strategies"])) == (4, 4, 4, 4)
    assert "Never attacking won" in report(result) and result["chips_unaccounted"] == 0
