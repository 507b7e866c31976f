from engine.disconnect.roles import still_in
from engine.disconnect.scenario.aspects import NarratingAspect
from engine.disconnect.scenario.declaring import DeclareTest, Declaring
from engine.disconnect.scenario.picking import PickScenario
from engine.disconnect.scenario.promises import AnswerOffer, OfferShare
from engine.disconnect.scenario.winning import NarrateEnding
from engine.disconnect.setting_up.casting import ChooseAgent
from engine.disconnect.state import Share
from engine.ownership import HandToBot
from engine.presence import ComeBack, MarkAway
from engine.rolls import owed_roll
from engine.seats import Admit, Remove
from engine.table import pause_reason
from tests.engine.disconnect.staging import ADA, BO, CY, NONE, ONE, THREE, TWO, Stage, agent


def away(stage, seat):
    return stage.do(seat, MarkAway(seat))


def test_an_away_players_opening_roll_is_made_for_them():
    stage = away(Stage.briefed().do(ADA, PickScenario(0)), BO)
    assert [owed_roll(stage.table, seat).automatic for seat in (ADA, BO)] == [False, True]


def test_an_away_players_turn_is_skipped_whatever_it_was():
    assert away(Stage.opened(TWO, ONE, ONE), ADA).table.top == NarratingAspect(BO)
    assert away(Stage.opened(TWO, NONE, ONE).narrate(), BO).table.top == NarratingAspect(CY)
    assert away(Stage.arrived(), ADA).table.top == Declaring(BO)


def test_an_away_rival_defends_with_no_aspect():
    stage = away(Stage.arrived().do(ADA, DeclareTest("social", BO)), BO)
    assert (stage.owes(BO), owed_roll(stage.table, BO).automatic) == (5, True)


def test_an_away_agent_who_has_not_arrived_counts_as_out_until_they_are_back():
    stage = away(Stage.opened(TWO, ONE, ONE), BO)
    assert still_in(stage.table) == (ADA, CY)
    assert stage.do(BO, ComeBack()).narrate().awaited == (BO,)


def test_nobody_wins_while_their_only_rival_is_away():
    stage = away(Stage.opened(TWO, ONE), BO)
    assert (stage.awaited, stage.table.rules.winner) == ((), 0)
    assert stage.do(BO, ComeBack()).awaited == (ADA,)
    away(Stage.arrived(2), BO).refuses(ADA, DeclareTest("social"), "only rival is away")


def test_with_the_owner_away_the_other_player_can_have_a_bot_stand_in():
    stage = Stage.arrived(2)
    stage.refuses(BO, HandToBot(ADA, True), "owns the table")
    assert away(stage, ADA).do(BO, HandToBot(ADA, True)).awaited == (ADA,)


def test_a_departed_agent_who_had_arrived_can_be_opposed_and_keeps_its_place_until_out():
    stage = Stage.arrived().do(BO, Remove(BO))
    assert stage.table.felt.layout.place(BO)
    stage.oppose(BO, THREE, NONE)
    assert (stage.kitty, stage.table.felt.layout.place(BO)) == (1, None)


def test_play_waits_when_all_who_are_left_are_away():
    stage = Stage.arrived().oppose(BO, NONE, THREE).alone(NONE).alone(ONE)
    assert (away(away(stage, CY), BO).awaited, stage.kitty) == ((), 2)


def test_a_departed_players_chips_go_to_the_bank_and_promises_to_them_lapse():
    stage = Stage.arrived().do(ADA, OfferShare(BO, 1)).do(BO, AnswerOffer(Share(ADA, BO, 1), True))
    stage.oppose(BO, ONE, NONE).do(BO, Remove(BO)).oppose(ADA, NONE, ONE)
    assert stage.experience(ADA) == 2
    stage.join("Di")
    assert stage.do(ADA, Remove(ADA)).table.chips.piles == {}


def test_play_pauses_below_two_players():
    stage = Stage.arrived(2).do(BO, Remove(BO))
    assert pause_reason(stage.table)
    stage.refuses(ADA, DeclareTest("social"), "2 players")


def test_a_latecomer_makes_an_agent_while_waiting_and_joins_the_next_scenario():
    stage = Stage.arrived(2)
    late = stage.join("Cy", "elsewhere")
    stage.do(late, ChooseAgent(agent(late))).do(ADA, Admit(late))
    assert still_in(stage.table) == (ADA, BO)
    stage.oppose(BO, ONE, NONE).do(ADA, NarrateEnding()).do(ADA, PickScenario(1))
    assert (stage.owes(late), stage.pegs(late)) == (5, 0)


def test_a_latecomer_with_no_agent_holds_nobody_up():
    stage = Stage.briefed(2)
    stage.join("Cy")
    assert stage.do(ADA, PickScenario(0)).awaited == (ADA, BO)
