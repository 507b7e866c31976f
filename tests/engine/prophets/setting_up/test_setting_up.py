import pytest

from engine.lobby import SetOrder
from engine.presence import ComeBack, MarkAway
from engine.prophets.break_time.feeding import Feed, FinishFeeding
from engine.prophets.break_time.rest import PlayOn, RestingAtBreak
from engine.prophets.options import HUNGRY_PROPHECY
from engine.prophets.setting_up.cast import MOST_OWNED, ChooseProphet, MakeProphet
from engine.prophets.setting_up.casting import Casting
from engine.prophets.setting_up.world import ChoosingWorld, ProposeWorld
from engine.prophets.sheet import World
from engine.prophets.state import players
from engine.prophets.turns.auction import Auction
from engine.prophets.turns.plan import PassTurn, Planning, StatePlan
from engine.prophets.votes.motions import ProposeMotion
from engine.prophets.votes.vote import CastVote
from engine.rolls import owed_roll
from engine.seats import Admit, Remove
from engine.table import pause_reason, why_not
from tests.engine.prophets.staging import ADA, BO, CY, DI, WORLD, Stage, sheet
from tests.engine.tables import table_of


def play_on(stage):
    for seat in stage.awaited:
        stage.do(seat, PlayOn())
    return stage


def test_a_world_needs_consensus():
    stage = Stage(until="world").do(ADA, ProposeWorld(WORLD)).do(BO, CastVote(True)).do(CY, CastVote(False))
    assert isinstance(stage.top, ChoosingWorld) and stage.table.rules.world is None
    assert "title is missing" in stage.why_not(CY, ProposeWorld(World(" ")))
    assert stage.do(CY, ProposeWorld(World("Mars"))).all_vote().table.rules.world.title == "Mars"


def test_nothing_is_played_in_the_lobby():
    lobby = table_of("prophets", 2)
    assert why_not(lobby, ADA, SetOrder((BO, ADA))) is None
    for command in (MakeProphet(sheet("Fame")), ProposeWorld(WORLD), ProposeMotion("x"), PassTurn()):
        assert why_not(lobby, ADA, command)


@pytest.mark.parametrize("traits", [(3, 3, 3), (6, 1, 1), (0, 4, 4)])
def test_traits_share_eight_points_from_one_to_five(traits):
    assert Stage(until="cast").why_not(ADA, MakeProphet(sheet("Fame", *traits)))


def test_a_god_belongs_to_one_player_while_its_prophet_is_in_play():
    stage = Stage()
    assert "already serves" in stage.why_not(BO, MakeProphet(sheet(" ｆA me")))
    assert stage.do(ADA, Remove(ADA)).why_not(BO, MakeProphet(sheet("Fame"))) is None


def test_a_session_opens_with_plot_equal_to_prophecy():
    stage = Stage(2, until="cast").do(ADA, MakeProphet(sheet("Fame", 2, 1, 5)))
    assert stage.awaited == (BO,)
    stage.do(BO, MakeProphet(sheet("Art", 4, 3, 1)))
    assert (stage.chips(ADA), stage.chips(BO), stage.top) == ((5, 0), (1, 0), Planning(ADA))


def test_turns_go_round_in_seat_order():
    stage = Stage()
    assert [stage.quiet_turn().top.seat for _ in range(4)] == [BO, CY, ADA, BO]


def test_a_swap_happens_at_the_end_of_a_break_and_does_not_dodge_feeding():
    stage = Stage(2).do(ADA, MakeProphet(sheet("Luck", 1, 5, 2))).to_feeding(7)
    stage.do(ADA, Feed(("wrath", "wrath", "career")), FinishFeeding())
    assert stage.prophet(ADA).sheet.god == "Fame"
    play_on(stage)
    assert (stage.prophet(ADA).sheet.god, stage.current(ADA), stage.chips(ADA)) == ("Luck", (1, 1, 2), (2, 0))
    play_on(stage.do(ADA, ChooseProphet(1)).to_feeding())
    assert (stage.prophet(ADA).sheet.god, stage.current(ADA), stage.chips(ADA)) == ("Fame", (0, 0, 3), (3, 4))


def test_a_swap_does_not_dodge_hungry_prophecy():
    stage = Stage(2, [HUNGRY_PROPHECY]).do(ADA, MakeProphet(sheet("Luck", 1, 2, 5)))
    assert play_on(stage.to_feeding()).chips(ADA) == (1, 0)


def test_a_swap_can_be_called_off_and_only_ones_own_prophets_chosen():
    stage = Stage(2).do(ADA, MakeProphet(sheet("Luck")), ChooseProphet(1))
    assert "not yours" in stage.why_not(BO, ChooseProphet(3))
    assert play_on(stage.to_feeding()).prophet(ADA).sheet.god == "Fame"
    for _ in range(MOST_OWNED - 2):
        stage.do(ADA, MakeProphet(sheet("Luck")))
    assert "at most 8" in stage.why_not(ADA, MakeProphet(sheet("Luck")))


def test_a_latecomer_makes_a_prophet_while_watching_and_enters_between_turns_last():
    stage = Stage().plan().join("Di").do(DI, MakeProphet(sheet("Luck", 2, 2, 4)))
    assert stage.why_not(DI, ProposeMotion("Let me in"))
    stage.do(ADA, Admit(DI))
    assert (stage.awaited, stage.chips(DI)) == ((BO, CY), (0, 0))
    stage.call().finish_turn()
    assert (players(stage.table), stage.chips(DI)) == ((ADA, BO, CY, DI), (4, 0))


def test_a_latecomer_without_a_prophet_holds_nobody_up():
    stage = Stage().join("Di").do(ADA, Admit(DI))
    assert [stage.quiet_turn().top.seat for _ in range(3)] == [BO, CY, ADA]


def test_the_table_waits_for_a_latecomer_when_it_needs_one():
    stage = Stage(2).join("Cy").do(ADA, Admit(CY)).do(BO, Remove(BO))
    assert isinstance(stage.top, Casting) and stage.awaited == (CY,)
    assert stage.do(CY, MakeProphet(sheet("Luck"))).top == Planning(ADA)


def test_an_away_player_passes_and_does_not_vote():
    stage = Stage().do(ADA, MarkAway(ADA))
    assert stage.top == Planning(BO)
    assert stage.do(BO, ProposeMotion("Snacks")).awaited == (CY,)
    assert stage.all_vote().plan().awaited == (CY,)


def test_an_away_protagonist_who_has_not_bid_passes():
    stage = Stage().do(ADA, StatePlan("Win"), MarkAway(ADA))
    assert (stage.top, stage.chips(ADA)) == (Planning(BO), (3, 0))


def test_an_away_rival_gives_way():
    stage = Stage().plan().call(BO, CY)
    assert isinstance(stage.top, Auction)
    assert stage.do(BO, MarkAway(BO)).turn.antagonist == CY


def test_an_away_player_rolls_their_best_trait_without_bumps_and_skips_narration():
    stage = Stage().plan().call(BO).do(BO, MarkAway(BO)).answer().wait()
    roll = owed_roll(stage.table, BO)
    assert (roll.count, roll.automatic) == (3, True)
    stage.holding(ADA).throws("111", "655")
    assert (stage.chips(BO), stage.told("narration"), stage.awaited) == ((2, 1), [], (ADA, BO))


def test_an_away_players_traits_are_refilled_evenly():
    stage = Stage().do(CY, MarkAway(CY)).to_feeding(0, 0, 3)
    assert isinstance(stage.top, RestingAtBreak) and stage.current(CY) == (2, 1, 3)
    assert stage.do(CY, ComeBack()).awaited == (ADA, BO, CY)


def test_a_player_who_leaves_is_away_until_the_turn_ends_and_then_their_chips_go_to_the_bank():
    stage = Stage().plan().to_round().do(BO, Remove(BO)).round("611", "611")
    assert stage.chips(BO) == (2, 1)
    stage.finish_turn()
    assert (stage.chips(BO), stage.top, stage.table.chips.returned) == ((0, 0), Planning(CY), 3)


def test_play_pauses_below_two_players():
    stage = Stage(2).do(BO, Remove(BO))
    assert stage.awaited == () and stage.why_not(ADA, StatePlan("Win")) == pause_reason(stage.table)
