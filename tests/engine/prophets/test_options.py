import pytest

from engine.presence import MarkAway
from engine.prophets.break_time.feeding import Feed, FinishFeeding, TryAdvance
from engine.prophets.break_time.rest import PlayOn
from engine.prophets.flow import GAME
from engine.prophets.options import (
    COMMANDMENTS_BITE,
    DIVINE_INTERVENTION,
    GENEROUS_BANK,
    HUNGRY_PROPHECY,
    SCREEN_TIME,
)
from engine.prophets.payment import Payment
from engine.prophets.turns.call import BuyScreenTime
from engine.prophets.turns.intervention import Concede, Intervene, Invoke
from engine.prophets.turns.narration import Narrating
from engine.prophets.turns.plan import Planning
from engine.prophets.turns.refresh import ClaimCommandment
from engine.prophets.votes.facts import MOST_OPEN_EACH, ObjectToFact, StateFact
from engine.prophets.votes.motions import ProposeOptions
from engine.prophets.votes.vote import AcceptOutcome, CastVote
from tests.engine.prophets.staging import ADA, BO, CY, Stage


def twisted(bid=1):
    return Stage(2, [DIVINE_INTERVENTION]).holding(ADA, 3, 2).holding(BO, 3, 2).plan(bid).twist()


def test_only_divine_intervention_is_on_by_default_and_campaigns_get_a_generous_bank():
    assert GAME.presets["classic"].options == tuple(option.key for option in GAME.options if option.default)
    assert GAME.presets["campaign"].options == (DIVINE_INTERVENTION, GENEROUS_BANK)


def test_an_intervention_opens_between_the_ante_and_the_lower_of_wrath_and_chips():
    stage = twisted(2)
    assert [n for n in range(3) if not stage.why_not(ADA, Intervene(Payment(1, n), 0))] == [1, 2]
    assert "Wrath" in stage.holding(ADA, 9).why_not(ADA, Intervene(Payment(4), 0))
    assert "at least 2, and you have 1 chip" in stage.holding(ADA, 1).why_not(ADA, Intervene(Payment(2), 0))
    assert stage.why_not(BO, Intervene(Payment(1, 1), 0)) and stage.why_not(ADA, Intervene(Payment(2), 3))


def test_an_intervention_needs_the_option_and_never_comes_after_the_answer():
    assert "switched off" in Stage().plan().twist().why_not(ADA, Intervene(Payment(1), 0))
    assert twisted().answer().why_not(ADA, Intervene(Payment(1), 0))


def test_the_winner_of_an_intervention_pays_the_loser_takes_the_stakes_and_narrates():
    stage = twisted().do(ADA, Intervene(Payment(1), 0))
    assert "at least 2" in stage.why_not(BO, Invoke(Payment(1), 0))
    stage.do(BO, Invoke(Payment(1, 1), 2)).do(ADA, Concede())
    assert (stage.chips(ADA), stage.chips(BO)) == ((3, 3), (1, 3))
    assert (stage.top, stage.awaited) == (Narrating("failed"), (BO,))
    assert "“Arrive late”" in stage.told("narration")[-1]


def test_a_side_that_cannot_raise_or_is_away_concedes_unasked():
    assert twisted().do(ADA, Intervene(Payment(2, 1), 0)).top == Narrating("reached")
    assert twisted().do(ADA, Intervene(Payment(1), 0)).do(BO, MarkAway(BO)).top == Narrating("reached")


def test_a_prophet_has_one_intervention_a_game_session():
    stage = twisted().do(ADA, Intervene(Payment(1), 0)).do(BO, Concede()).finish_turn().quiet_turn()
    assert "already" in stage.plan().twist().why_not(ADA, Intervene(Payment(0, 1), 0))
    stage.answer().wait().round("661", "111").finish_turn().to_feeding().do(ADA, PlayOn()).do(BO, PlayOn())
    assert not stage.prophet(ADA).intervened


@pytest.mark.parametrize(("twisters", "stakes", "banked"), [((BO,), 4, 0), ((), 0, 2)])
def test_screen_time_does_not_raise_the_ante_and_joins_the_stakes_or_the_bank(twisters, stakes, banked):
    stage = Stage(3, [SCREEN_TIME]).plan().do(CY, BuyScreenTime(2)).call(*twisters)
    assert (stage.stakes, stage.table.chips.returned, stage.chips(CY)) == (stakes, banked, (1, 0))
    assert stage.chips(BO) == (3 - len(twisters), 0)


def test_each_chip_of_screen_time_buys_one_fact_that_cannot_be_objected_to():
    stage = Stage(3, [SCREEN_TIME]).plan().do(CY, BuyScreenTime(), StateFact("One"), StateFact("Two"))
    assert stage.why_not(ADA, ObjectToFact(1)) and not stage.why_not(ADA, ObjectToFact(2))


def test_screen_time_is_sold_only_after_the_first_bid_and_with_the_option():
    assert Stage().plan().why_not(CY, BuyScreenTime())
    stage = Stage(3, [SCREEN_TIME]).plan(steps=2).to_round().round("661", "111").narrate().bid(1)
    assert stage.why_not(CY, BuyScreenTime())


def judged(wrath=3):
    stage = Stage(2, [COMMANDMENTS_BITE]).plan().to_round().round("111", "661").narrate()
    return stage.scoring(ADA, "wrath", wrath, 3)


@pytest.mark.parametrize(
    ("kept", "had", "wrath", "rewards"), [(True, 3, 3, 1), (False, 3, 2, 0), (False, 0, 0, 0)]
)
def test_a_kept_commandment_earns_a_reward_and_a_broken_one_costs_wrath(kept, had, wrath, rewards):
    stage = judged(had).do(BO, ClaimCommandment(1, kept)).all_vote()
    assert (stage.current(ADA)[0], stage.chips(ADA)[1]) == (wrath, rewards)


def test_one_claim_a_twisted_turn_and_consensus_decides():
    stage = judged().do(BO, ClaimCommandment(1, False)).do(ADA, CastVote(False)).do(BO, AcceptOutcome())
    assert stage.current(ADA)[0] == 3 and stage.why_not(BO, ClaimCommandment(0, False))
    untwisted = Stage(2, [COMMANDMENTS_BITE]).holding(BO, 1, 1).plan().call().narrate()
    assert untwisted.why_not(BO, ClaimCommandment(0, True))


def test_hungry_prophecy_drops_to_one_must_be_full_to_advance_and_sets_the_plot():
    stage = Stage(2, [HUNGRY_PROPHECY]).to_feeding(20).do(ADA, Feed(("wrath",) * 3 + ("career",) * 2))
    assert stage.current(ADA) == (3, 2, 1) and stage.why_not(ADA, TryAdvance("wrath"))
    stage.do(ADA, Feed(("prophecy",)), FinishFeeding(), PlayOn()).do(BO, PlayOn())
    assert (stage.chips(ADA)[0], stage.chips(BO)[0]) == (2, 1)
    assert stage.plan().call().narrate().prophet(ADA).may_refresh == 2


def test_a_generous_bank_matches_each_chip_taken_from_the_stakes():
    stage = Stage(2, [GENEROUS_BANK]).plan(2).to_round().round("666", "611")
    assert (stage.chips(ADA), stage.chips(BO), stage.turn.score) == ((1, 6), (1, 2), (3, 1))


def test_options_are_changed_at_a_break_by_consensus():
    stage = Stage(2, [HUNGRY_PROPHECY])
    assert "at a break" in stage.why_not(ADA, ProposeOptions(()))
    assert "options are" in stage.to_feeding().why_not(ADA, ProposeOptions(("cheat",)))
    stage.do(ADA, ProposeOptions((GENEROUS_BANK,))).all_vote().do(ADA, PlayOn()).do(BO, PlayOn())
    assert (stage.table.options, stage.chips(ADA)) == ((GENEROUS_BANK,), (3, 0))


def test_the_turn_waits_for_screen_time_that_is_paid_for_however_many_facts_are_open():
    stage = Stage(2, [SCREEN_TIME]).holding(BO, 1).do(BO, *[StateFact("It rains.")] * MOST_OPEN_EACH)
    assert stage.plan().do(BO, BuyScreenTime()).narrate().awaited == (BO,)
    assert stage.do(BO, StateFact("It pours.")).top == Planning(ADA)
