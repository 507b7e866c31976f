import pytest

from engine.presence import MarkAway, SetHabit
from engine.prophets.break_time.advancement import Advancement
from engine.prophets.break_time.feeding import Feed, Feeding, FinishFeeding, TryAdvance
from engine.prophets.break_time.rest import PlayOn, RestingAtBreak
from engine.prophets.bumps import FinishBumping
from engine.prophets.ending import PickUpStory, TellEpilogue
from engine.prophets.setting_up.cast import MakeProphet
from engine.prophets.setting_up.casting import Casting
from engine.prophets.turns.plan import Planning
from engine.prophets.votes.facts import StateFact
from engine.prophets.votes.motions import ProposeBreak, ProposeFinish
from engine.prophets.votes.vote import AcceptOutcome, CastVote
from engine.rolls import owed_roll
from engine.table import finished
from tests.engine.prophets.staging import ADA, BO, Stage, sheet

FULL = Feed(("wrath",) * 3 + ("career",) * 2)


def trying(maximum, spare):
    stage = Stage(2).scoring(ADA, "prophecy", maximum).to_feeding(10 + spare)
    return stage.do(ADA, FULL, TryAdvance("prophecy"))


def test_a_break_needs_consensus():
    stage = Stage(2).do(ADA, ProposeBreak()).do(BO, CastVote(False)).do(ADA, AcceptOutcome())
    assert stage.top == Planning(ADA)


def test_recuperation_rolls_the_lower_current_score_and_needs_plot():
    stage = Stage().scoring(ADA, "wrath", 1, 3).holding(3).to_break()
    assert [roll and roll.count for roll in (owed_roll(stage.table, seat) for seat in (1, 2, 3))] == [
        1,
        2,
        None,
    ]


def test_each_six_saves_one_plot_and_the_rest_is_discarded():
    stage = Stage(2).holding(BO, 1).to_break().throw(ADA, "61").throw(BO, "66")
    assert (stage.chips(ADA), stage.chips(BO)) == ((0, 1), (0, 1))
    assert isinstance(stage.wait().top, Feeding) and stage.table.felt.dice == ()


def test_a_bump_at_a_break_is_paid_to_the_bank_and_disturbs_nobody_else():
    stage = Stage(2).holding(ADA, 8).to_break().throw(ADA, "51").throw(BO, "51").do(BO, FinishBumping())
    prompt = stage.table.prompt
    stage.bump(ADA, 5, plot=1)
    assert (stage.chips(ADA), stage.chips(BO), stage.awaited) == ((7, 0), (3, 0), (ADA,))
    assert stage.table.prompt == prompt


def test_a_recuperating_player_is_asked_to_bump_only_if_that_could_save_a_chip():
    def is_asked(plot, faces):
        return ADA in Stage(2).holding(ADA, plot, 9).to_break().throw(ADA, faces).awaited

    assert is_asked(3, "41") and is_asked(3, "65")
    assert not (is_asked(2, "41") or is_asked(2, "65") or is_asked(3, "11"))


def test_a_prophet_that_ascends_at_a_break_leaves_after_that_roll():
    stage = Stage(2).scoring(ADA, "wrath", 6).scoring(ADA, "career", 6).holding(BO).to_break()
    stage.throw(ADA, "666666").wait().wait()
    assert stage.chips(ADA) == (0, 0) and stage.awaited == (BO,)
    assert isinstance(stage.do(BO, PlayOn()).top, Casting)
    assert stage.do(ADA, MakeProphet(sheet("Luck"))).chips(ADA) == (3, 0)


def test_traits_drain_and_what_is_not_refilled_stays_low_and_rewards_are_kept():
    stage = Stage(2).to_feeding(4)
    assert stage.current(ADA) == (0, 0, 3) and stage.awaited == (ADA,)
    assert "only 2" in stage.why_not(ADA, Feed(("career",) * 3)) and stage.why_not(ADA, FULL)
    assert "full" in stage.why_not(ADA, Feed(("prophecy",)))
    stage.do(ADA, Feed(("wrath", "wrath")), FinishFeeding(), PlayOn()).do(BO, PlayOn())
    assert (stage.table.rules.session, stage.current(ADA), stage.chips(ADA)) == (2, (2, 0, 3), (3, 2))


def test_advancing_needs_both_traits_full_and_five_rewards():
    assert "Fill" in Stage(2).to_feeding(20).why_not(ADA, TryAdvance("wrath"))
    assert isinstance(Stage(2).to_feeding(9).do(ADA, FULL).top, RestingAtBreak)


@pytest.mark.parametrize(("face", "maximum"), [("3", 3), ("4", 4)])
def test_the_die_must_be_greater_than_the_maximum_and_the_fee_is_spent_either_way(face, maximum):
    stage = trying(3, 0).throw(ADA, face).wait()
    assert (stage.prophet(ADA).prophecy.maximum, stage.current(ADA)[2]) == (maximum, maximum)
    assert stage.chips(ADA) == (0, 0) and stage.why_not(ADA, TryAdvance("wrath"))


@pytest.mark.parametrize(("bumps", "maximum"), [(1, 5), (2, 6)])
def test_against_a_maximum_of_five_a_four_needs_two_bumps(bumps, maximum):
    stage = trying(5, 2).throw(ADA, "4").bump(ADA, 4, rewards=bumps).keep()
    assert stage.prophet(ADA).prophecy.maximum == maximum


def test_an_advancement_die_is_bumped_past_six():
    stage = trying(7, 3).throw(ADA, "5").bump(ADA, 5, rewards=2)
    assert isinstance(stage.top, Advancement)
    assert stage.bump(ADA, 6, rewards=1).prophet(ADA).prophecy.maximum == 8


def test_no_trait_passes_twelve():
    stage = Stage(2).scoring(ADA, "prophecy", 12).to_feeding(20).do(ADA, FULL)
    assert stage.why_not(ADA, TryAdvance("prophecy")) == "No trait passes 12."


@pytest.mark.parametrize(("after_a_break", "session"), [(False, 1), (True, 2)])
def test_a_story_is_finished_with_epilogues_and_can_be_picked_up_again(after_a_break, session):
    stage = Stage(2).to_feeding() if after_a_break else Stage(2)
    stage.do(BO, ProposeFinish()).all_vote().do(ADA, TellEpilogue("She bakes."))
    assert not finished(stage.table) and stage.why_not(ADA, PickUpStory())
    stage.do(BO, TellEpilogue(""))
    assert finished(stage.table) and stage.told("epilogue") == ["She bakes.", ""]
    assert stage.why_not(ADA, StateFact("More!"))
    assert stage.do(BO, PickUpStory()).top == Planning(ADA) and stage.table.rules.session == session


def test_a_player_left_alone_brings_no_break_on_those_who_are_away():
    stage = Stage(2).holding(BO, 3, 12).do(BO, MarkAway(BO)).quiet_turn().quiet_turn().quiet_turn()
    assert (stage.top, stage.table.rules.session, stage.chips(BO)) == (Planning(ADA), 1, (3, 12))


def test_a_try_that_cannot_succeed_is_refused():
    def refusal(spare):
        stage = Stage(2).scoring(ADA, "prophecy", 7).to_feeding(10 + spare).do(ADA, FULL)
        return stage.why_not(ADA, TryAdvance("prophecy"))

    assert "7 Rewards" in refusal(1) and refusal(2) is None


@pytest.mark.parametrize(("maximum", "asked"), [(5, False), (6, True)])
def test_one_who_never_bumps_is_asked_only_when_the_try_needs_bumps(maximum, asked):
    stage = trying(maximum, 4).do(ADA, SetHabit("never-bump", True)).throw(ADA, "5")
    assert isinstance(stage.top, Advancement) == asked


def test_a_prophet_who_ascends_in_the_last_turn_has_an_epilogue_and_then_leaves():
    stage = Stage(2).scoring(ADA, "wrath", 6).plan().to_round().throws("666666", "111").wait().keep()
    stage.do(BO, ProposeFinish()).finish_turn().all_vote()
    stage.do(ADA, TellEpilogue("Up.")).do(BO, TellEpilogue("Down."))
    assert finished(stage.table)
    assert isinstance(stage.do(BO, PickUpStory()).top, Casting) and stage.awaited == (ADA,)
