"""Whatever legal moves are made, by whoever comes and goes, the table stays sound."""

from collections import Counter
from random import Random

import msgspec
import pytest

import assets
from engine import talk
from engine.bots import Bot
from engine.fold import Move, evolve, new_table
from engine.handling import MoveChips
from engine.lobby import SetOptions, SetReady, StartGame
from engine.presence import ComeBack, MarkAway, SetHabit
from engine.prophets import bumps, ending, gifts
from engine.prophets.break_time import feeding
from engine.prophets.options import ACTS, OPTIONS
from engine.prophets.payment import Payment
from engine.prophets.setting_up import cast
from engine.prophets.state import CHIP_KINDS, STAKES, TRAITS
from engine.prophets.turn import Turn
from engine.prophets.turns import (
    auction,
    bid,
    call,
    intervention,
    pitches,
    plan,
    refresh,
    skipping,
    traits,
    twist,
)
from engine.prophets.votes import card_writing, facts, motions, vote
from engine.records import NOBODY
from engine.rolls import owed_roll, plain_throw
from engine.schema import digest, schema
from engine.seats import AddPlayer, Admit, Remove
from engine.simulation import perform
from engine.story.entries import told
from engine.table import Intent, check, finished, pause_reason, play, timer, waiting_on, why_not
from engine.takeback import AnswerTakeBack, AskTakeBack
from tests.engine.prophets.staging import GODS, sheet


def whims(table, seat, random):
    """Moves that no sensible player need make, most of them illegal at any one moment."""
    number, coin = random.randrange(4), random.random() < 0.5
    other, payment = random.choice(table.seats).id, Payment(random.randrange(3), random.randrange(3))
    die = random.choice(table.felt.dice).id if table.felt.dice else 0
    stack = random.choice(table.felt.stacks).id if table.felt.stacks else 0
    often = [
        bid.PlaceBid(number),
        bid.StopPlan(),
        skipping.SkipTurn(),
        call.OfferTwist(),
        call.PassTwist(coin),
        call.BuyScreenTime(number),
        auction.Raise(number),
        auction.GiveWay(),
        intervention.Intervene(payment, number),
        intervention.Invoke(payment, number),
        traits.ObjectToTrait(other),
        bumps.Bump(die, payment),
        refresh.Refresh(number, coin),
        refresh.ClaimCommandment(number, coin),
        vote.CastVote(coin),
        vote.FlipVote(other, random.choice(CHIP_KINDS)),
        feeding.Feed((random.choice(TRAITS),) * number),
        feeding.TryAdvance(random.choice(TRAITS)),
        gifts.Give(other, payment),
        plan.PassTurn(),
        twist.TellTwist("", "wrath", number, "The Twins" * coin),
        ending.PickUpStory(),
        AnswerTakeBack(coin),
    ]
    seldom = [
        facts.StateFact("A fact"),
        facts.ObjectToFact(table.rules.facts_stated),
        card_writing.AddCard("thing", f"Bell {random.randrange(9)}"),
        card_writing.CorrectCard(table.rules.facts_stated, "Bell" * coin, "It is cracked."),
        pitches.PitchTwist("The bell rings."),
        talk.CaptionBeat(max(told(table.story) - number, 0), "So it went."),
        talk.Applaud(max(told(table.story) - number, 0)),
        talk.SetSpoken(coin),
        motions.ProposeMotion(""),
        motions.ProposeBreak(),
        motions.ProposeFinish(),
        motions.ProposeOptions(some_options(random)),
        cast.MakeProphet(sheet(random.choice(GODS), 5, 2, 1)),
        cast.ChooseProphet(random.randrange(12)),
        MarkAway(other),
        SetHabit(random.choice(("never-bump", "auto-throw")), coin),
        MoveChips(stack, 1, 496, 314),
        AskTakeBack(number),
        Remove(seat) if random.random() < 0.3 else ComeBack(),
    ]
    return random.sample(often, len(often)) if random.random() < 0.75 else [random.choice(seldom)]


def some_options(random):
    acts = random.choice([(), (), *((key,) for key in ACTS)])
    return acts + tuple(option.key for option in OPTIONS if not option.group and random.random() < 0.6)


def next_move(table, bot, random):
    seated = [seat for seat in table.seats if seat.status != "left"]
    newcomer = Intent(f"device-{table.moves}", NOBODY, 0, AddPlayer("Late"))
    if (len(seated) < 2 or random.random() < 0.01) and not check(table, newcomer):
        return play(table, newcomer)
    seat = random.choice(seated)
    if seat.status == "waiting" and random.random() < 0.2:
        return perform(table, NOBODY, Admit(seat.id), random)
    if random.random() < (0.15 if seat.away else 0.5):
        for command in [*whims(table, seat.id, random), *([ComeBack()] if seat.away else [])]:
            if not why_not(table, seat.id, command):
                return perform(table, seat.id, command, random)
    if awaited := waiting_on(table):
        seat = random.choice(awaited)
        owes = owed_roll(table, seat) and not table.take_back
        return perform(table, seat, plain_throw(table, seat) if owes else bot.choose(table, seat), random)
    due = timer(table)
    assert due or finished(table) or pause_reason(table), "nobody can act"
    return perform(table, NOBODY, due.command, random) if due else perform(table, seat.id, ComeBack(), random)


def wild_game(seed, moves):
    random = Random(seed)
    bot, table = Bot(assets.deck, random), new_table("prophets", "Wild")
    for seat in range(1, 3 + seed % 7):
        move, table = play(table, Intent(f"device-{seat}", NOBODY, 0, AddPlayer("Early")))
        yield move, table
        move, table = perform(table, seat, SetReady(), random)
        yield move, table
    for command in (SetOptions(some_options(random)), StartGame()):
        move, table = perform(table, NOBODY, command, random)
        yield move, table
    for _ in range(moves):
        move, table = next_move(table, bot, random)
        yield move, table


def assert_sound(table):
    on_the_felt = Counter()
    for stack in table.felt.stacks:
        on_the_felt[stack.pile] += stack.count
    assert on_the_felt == table.chips.piles and all(count > 0 for count in on_the_felt.values())
    assert on_the_felt.total() == table.chips.drawn - table.chips.returned
    assert table.find_frame(Turn) or not table.count(STAKES)
    scores = [each.score(trait) for each in table.rules.characters for trait in TRAITS]
    assert all(0 <= score.current <= score.maximum <= 12 for score in scores)
    playing = [each.seat for each in table.rules.characters if each.status == "playing"]
    assert len(playing) == len(set(playing))


@pytest.mark.parametrize("seed", range(7))
def test_chips_are_conserved_replay_equals_live_play_and_someone_can_always_act(seed):
    known, replayed = schema("prophets"), new_table("prophets", "Wild")
    events = msgspec.msgpack.Decoder(tuple[known.event, ...])
    for move, table in wild_game(seed, 700):
        assert_sound(table)
        replayed = evolve(replayed, Move(move.seat, events.decode(msgspec.msgpack.encode(move.events))))
        if table.moves % 50 == 0:
            assert digest(replayed) == digest(table)
            replayed = msgspec.msgpack.decode(msgspec.msgpack.encode(table), type=known.table)
    assert replayed == table and table.rules.chapter > 0
