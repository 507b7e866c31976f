import pytest

from engine.presence import MarkAway
from engine.prophets.gifts import Give
from engine.prophets.payment import Payment
from engine.prophets.questions import OnBreak, OnMotion
from engine.prophets.turns.narration import Narrating
from engine.prophets.turns.plan import PassTurn, Planning
from engine.prophets.turns.rounds import Round
from engine.prophets.turns.traits import Nod, ObjectToTrait, ShowingTraits
from engine.prophets.votes.facts import MOST_OPEN_EACH, ObjectToFact, StateFact
from engine.prophets.votes.motions import ProposeBreak, ProposeMotion
from engine.prophets.votes.vote import AcceptOutcome, CastVote, FlipVote, Vote
from engine.table import CHANGED, TOO_LATE, check, intent_of, timer
from tests.engine.prophets.staging import ADA, BO, CY, DI, FLO, Stage


def disputed(players=3):
    """Ada's fact, with only the last player against it."""
    stage = Stage(players).do(ADA, StateFact("The moon is a lid.")).do(players, ObjectToFact(1))
    return stage.all_vote() if players > 2 else stage


def test_a_fact_stands_at_any_time_without_holding_up_play():
    stage = Stage().plan().to_round()
    prompt = stage.table.prompt
    stage.do(CY, StateFact("Geese vote."))
    assert (stage.told("fact"), stage.table.prompt) == (["Geese vote."], prompt)


def test_a_fact_that_fails_consensus_is_struck_and_cannot_be_objected_to_again():
    stage = disputed().do(ADA, AcceptOutcome()).do(BO, AcceptOutcome())
    assert stage.told("struck") == ["The moon is a lid."] and stage.top == Planning(ADA)
    assert "no longer" in stage.why_not(BO, ObjectToFact(1))


def test_a_fact_can_be_objected_to_until_the_end_of_the_next_turn_with_a_plan():
    stage = Stage().plan().do(CY, StateFact("Geese vote.")).call().finish_turn().do(BO, PassTurn())
    assert stage.plan().why_not(ADA, ObjectToFact(1)) is None
    assert "your own" in stage.why_not(CY, ObjectToFact(1))
    assert stage.call().finish_turn().why_not(ADA, ObjectToFact(1))


def test_one_player_cannot_bury_the_table_in_facts():
    stage = Stage().do(BO, *[StateFact("Hm.")] * MOST_OPEN_EACH)
    assert stage.why_not(BO, StateFact("Hm.")) and not stage.why_not(CY, StateFact("Hm."))


def test_a_unanimous_vote_closes_at_once():
    stage = Stage().do(BO, ProposeMotion("Ties are rerolled")).all_vote()
    assert stage.top == Planning(ADA) and stage.told("vote")[-1] == "Agreed: “Ties are rerolled”"


def test_five_yes_and_a_bought_no_pass_with_the_seller_one_chip_richer():
    stage = disputed(6).do(ADA, FlipVote(FLO, "plot"))
    assert stage.awaited == (FLO,)
    stage.do(FLO, AcceptOutcome())
    assert (stage.told("struck"), stage.chips(ADA), stage.chips(FLO)) == ([], (2, 0), (4, 0))
    assert stage.told("vote")[-1].startswith("Agreed")


def test_turning_a_vote_back_pays_whoever_flipped_it_in_the_same_kind():
    stage = disputed().holding(BO, 0, 1).do(BO, FlipVote(CY, "rewards")).do(CY, FlipVote(CY, "plot"))
    assert (stage.chips(BO), stage.chips(CY), stage.top.ballot(CY).yes) == ((1, 0), (2, 1), False)
    assert "as you cast it" in stage.why_not(CY, FlipVote(CY, "plot"))


def test_a_chip_paid_in_a_vote_cannot_be_spent_again_so_the_vote_ends():
    stage = disputed(2).holding(ADA, 1).holding(BO, 0, 1).do(ADA, FlipVote(BO, "plot"))
    assert "cannot be spent" in stage.why_not(BO, FlipVote(BO, "plot"))
    stage.do(BO, FlipVote(BO, "rewards"))
    assert stage.told("struck") and stage.chips(ADA) == (0, 1)


def test_a_flip_cancels_earlier_acceptances_and_those_still_on_their_way():
    stage = disputed().do(BO, AcceptOutcome())
    late = intent_of(stage.table, BO, AcceptOutcome())
    stage.do(ADA, FlipVote(CY, "plot")).do(CY, FlipVote(CY, "plot"))
    assert stage.awaited == (ADA, BO) and check(stage.table, late) == CHANGED


def test_a_late_vote_does_not_land_in_the_next_ballot():
    stage = Stage().do(ADA, ProposeMotion("One")).do(BO, ProposeMotion("Two"), CastVote(True))
    late = intent_of(stage.table, CY, CastVote(False))
    stage.do(CY, CastVote(True))
    assert stage.top.question == OnMotion(BO, "Two") and check(stage.table, late) == TOO_LATE


def test_the_vote_of_a_player_who_goes_away_is_not_counted():
    assert disputed().do(CY, MarkAway(CY)).told("vote")[-1].startswith("Agreed")


@pytest.mark.parametrize(("di_agrees", "trait"), [(True, "wrath"), (False, "career")])
def test_a_majority_decides_a_trait_and_a_tie_keeps_the_proposal(di_agrees, trait):
    stage = Stage(4).plan().twist().answer().do(CY, ObjectToTrait(ADA))
    stage.do(BO, CastVote(False)).do(DI, CastVote(di_agrees))
    while isinstance(stage.top, Vote):
        stage.do(stage.awaited[0], AcceptOutcome())
    assert stage.turn.protagonist_trait == trait and stage.why_not(CY, ObjectToTrait(ADA))
    assert stage.why_not(CY, ObjectToTrait(BO)) is None


def test_a_majority_can_be_bought():
    stage = Stage(2).plan().twist().answer().do(BO, ObjectToTrait(ADA), FlipVote(ADA, "plot"))
    assert stage.do(ADA, AcceptOutcome()).turn.protagonist_trait == "career"


def test_the_traits_show_for_four_seconds_or_until_all_have_nodded():
    stage = Stage().plan().twist().answer()
    assert timer(stage.table).seconds == 4 and stage.awaited == ()
    assert isinstance(stage.do(ADA, Nod()).do(BO, Nod()).top, ShowingTraits)
    assert isinstance(stage.do(CY, Nod()).top, Round)


def test_traits_with_equal_dice_are_not_shown_for_objection():
    stage = Stage().scoring(ADA, "career", 3).scoring(BO, "career", 3)
    assert isinstance(stage.plan().twist().answer().top, Round)


def test_a_vote_raised_during_bumping_waits_and_play_resumes_where_it_was():
    stage = Stage().plan().to_round().throws("651", "111").do(CY, ProposeMotion("Tea"))
    assert isinstance(stage.top, Round)
    assert isinstance(stage.keep().top, Vote)
    assert stage.all_vote().top == Narrating() and stage.stakes == 1


def test_a_vote_raised_during_bidding_waits():
    stage = Stage().plan().do(CY, ProposeMotion("Tea"))
    assert stage.awaited == (BO, CY) and not stage.table.find_frame(Vote)
    assert isinstance(stage.call(BO).top, Vote)


def test_a_break_proposed_in_a_turn_is_voted_on_when_it_ends():
    stage = Stage().plan().call().do(CY, ProposeBreak())
    assert isinstance(stage.top, Narrating) and "waits" in stage.why_not(BO, ProposeBreak())
    assert stage.narrate().top.question == OnBreak(CY)


def test_gifts_go_into_the_same_kind_of_pile_and_only_between_turns():
    stage = Stage().holding(BO, 2, 2).do(BO, Give(CY, Payment(1, 2)))
    assert (stage.chips(BO), stage.chips(CY)) == ((1, 0), (4, 2))
    assert stage.why_not(BO, Give(CY, Payment(2))) and stage.why_not(BO, Give(BO, Payment(1)))
    assert "between turns" in stage.plan().why_not(BO, Give(CY, Payment(1)))
    assert stage.call().narrate().why_not(BO, Give(CY, Payment(1))) is None
