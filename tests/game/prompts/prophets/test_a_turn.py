import pygame

from engine.prophets.bumps import FinishBumping
from engine.prophets.options import COMMANDMENTS_BITE, DIVINE_INTERVENTION, SCREEN_TIME
from engine.prophets.payment import Payment
from engine.prophets.questions import OnCommandment, OnTrait
from engine.prophets.state import STAKES
from engine.prophets.turns.auction import Raise
from engine.prophets.turns.call import OfferTwist, PassTwist
from engine.prophets.turns.intervention import Intervene
from engine.prophets.turns.narration import Narrating
from engine.prophets.turns.plan import Planning, StatePlan
from engine.prophets.turns.rounds import Round
from engine.prophets.turns.traits import ShowingTraits
from game.library import FLOCK, FlockEntry
from game.prompts.prophets.gestures import plan_card
from tests.engine.prophets.staging import ADA, BO, CY, Stage
from tests.game.driving import type_text
from tests.game.prompts.prophets.desk import GUESTS, Desk


def in_ring(desk, shift=0):
    x, y = desk.stage.table.felt.layout.home(STAKES)
    return x + shift, y - 30


def push(desk, count, seat=ADA, kind="plot"):
    for _ in range(count):
        desk.drag(desk.chips_at(kind, seat), in_ring(desk, 40 if kind == "plot" else -40))
    return desk


def test_two_people_at_one_screen_play_a_whole_turn_by_keys():
    desk = Desk(Stage(2), (ADA, BO)).press("a", "1", "t", "c", "1", "2", "space", "space")
    assert (desk.stage.turn.antagonist_trait, desk.stage.stakes) == ("career", 2)
    desk.throw("651").throw("11").press("b", "space", "1")
    assert "The goal is reached. Ada won 2 chips, Bo 0." in desk.words
    assert desk.press("2").stage.chips(ADA) == (3, 0) and desk.stage.top == Planning(BO)


def test_a_plan_is_written_with_steps_and_its_draft_survives_closing():
    desk = Desk(Stage()).press("w")
    type_text(desk.app, "Rob the moon")
    desk.click("Back").press("w").click("Steps +", "draft:1:plan:2")
    type_text(desk.app, "Run")
    assert desk.click("State the plan").stage.turn.steps == ("", "Run")
    assert "step 1 of 2: Rob the moon" in desk.prop("plan").label


def test_a_bid_is_pushed_into_the_ring_taken_back_and_confirmed():
    desk = push(Desk(Stage().do(ADA, StatePlan("Win"))), 3)
    assert desk.stage.stakes == 0 and "Confirm: bid 3" in desk.labels
    assert push(desk.press("x"), 2).press("space").stage.stakes == 2
    assert desk.prop("stakes").state == "Stakes 2"


def test_a_large_bid_is_set_with_a_stepper():
    desk = Desk(Stage().holding(ADA, 9).holding(BO, 9).do(ADA, StatePlan("Win")))
    assert desk.click("Chips +", "Chips +").press("b").stage.stakes == 3


def test_the_ante_and_a_raise_are_pushed_into_the_ring():
    desk = push(Desk(Stage().plan(), (CY,)), 1, CY).click("Confirm: twist for 1").elsewhere(BO, OfferTwist())
    assert push(desk, 1, CY).click("Confirm: offer 2").stage.top.bid == 1
    assert desk.elsewhere(BO, Raise(2)).stage.stakes == 4 and desk.stage.table.felt.in_ring("plot:3") == 0


def test_the_holder_of_the_role_may_give_way_and_a_rival_raises_by_key():
    assert Desk(Stage().plan().call(BO, CY), (BO,)).click("Give way").stage.turn.antagonist == CY
    assert Desk(Stage().plan().call(BO, CY), (CY,)).press("3").stage.stakes == 4


def test_a_bystander_sits_a_turn_out_with_one_key():
    assert Desk(Stage().plan(steps=3), (CY,)).press("s").stage.turn.sitting_out == (CY,)


def test_screen_time_is_bought_by_a_drop_on_the_plan_or_by_key():
    desk = Desk(Stage(3, [SCREEN_TIME]).plan(), (CY,))
    desk.drag(desk.chips_at("plot", CY), plan_card(desk.screen.context).centre).press("b")
    assert "State a fact (2 paid)" in desk.labels
    assert desk.press("f").click("fact-1").stage.table.rules.facts == ()


def test_a_flock_entry_is_suggested_to_its_owner_alone():
    FLOCK.save(FlockEntry("Rene", "Rene wants his ladder back."))
    FLOCK.save(FlockEntry("Sam", "Sam has sold the stairs.", "wealth"))
    FLOCK.save(FlockEntry("Tia", "Tia is of another God.", "Art"))
    assert "Rene" not in Desk(Stage().plan().call(BO), (BO,), GUESTS).words
    desk = Desk(Stage().plan().call(BO), (BO,))
    assert "Rene wants his ladder back." in desk.press("m").words and "Tia" not in desk.words
    assert desk.click("flock:1").stage.turn.twist == "Sam has sold the stairs."


def test_a_trait_is_objected_to_by_key_or_stands_after_four_seconds():
    assert Desk(Stage().plan().twist().answer(), (CY,)).press("2").stage.top.question == OnTrait(BO, CY)
    desk = Desk(Stage().plan().twist().answer(), (CY,))
    assert isinstance(desk.wait(3).stage.top, ShowingTraits) and isinstance(desk.wait(3).stage.top, Round)


def test_a_chip_dropped_on_a_die_bumps_it_and_goes_to_the_opponent():
    desk = Desk(Stage().plan().to_round().throws("411", "111"))
    desk.drag(desk.chips_at("plot"), desk.stage.die(ADA, 4).at)
    assert desk.stage.die(ADA, 5) and (desk.stage.chips(ADA), desk.stage.chips(BO)) == ((1, 0), (3, 0))
    assert desk.drag(desk.chips_at("plot"), desk.stage.die(BO, 1).at).stage.chips(ADA) == (1, 0)
    assert "You can bump only your own dice." in desk.screen.felt.remarks


def test_picking_up_ones_dice_means_done_bumping():
    desk = Desk(Stage().plan().to_round().throws("651", "111"))
    desk.drag(desk.stage.die(ADA, 1).at, in_ring(desk, 200))
    assert desk.stage.top == Narrating()


def test_the_menu_has_the_habit_of_never_bumping():
    desk = Desk(Stage().plan().to_round().throws("651", "111")).click("Menu", "Never ask me to bump")
    assert desk.stage.top == Narrating()


def ascending(**settings):
    stage = Stage().scoring(ADA, "wrath", 6).plan().to_round().throws("666665", "111")
    return Desk(stage, **settings)


def test_a_bump_to_the_number_of_the_best_warns_first():
    desk = ascending()
    desk.drag(desk.chips_at("plot"), desk.stage.die(ADA, 5).at)
    assert "leave the story for good" in desk.words and not desk.click("Not yet").stage.prophet(ADA).ascended
    assert desk.press("b").click("Ascend").screen.board.ascension.sheet.god == "Fame"
    assert desk.wait(13).screen.board.ascension is None and desk.stage.top == Narrating("reached")


def test_an_ascension_moves_unless_motion_is_reduced():
    def pictures(desk):
        desk.press("b").click("Ascend").wait(4.5)
        return {
            pygame.image.tobytes(desk.wait(0.5).app.surface.subsurface(200, 0, 600, 630), "RGB")
            for _ in range(2)
        }

    assert (len(pictures(ascending(reduced_motion=False))), len(pictures(ascending()))) == (2, 1)


def twisted():
    return Stage(2, [DIVINE_INTERVENTION]).holding(ADA, 3, 2).holding(BO, 3, 2).plan().twist()


def test_an_intervention_is_opened_with_chips_in_the_ring():
    desk = push(push(Desk(twisted()), 1), 1, kind="rewards").click("Never apologise")
    assert (desk.stage.top.bid, desk.stage.top.commandment) == (Payment(1, 1), 1)


def test_an_intervention_is_opened_raised_and_conceded_by_buttons():
    desk = Desk(twisted(), (ADA, BO)).press("d", "n")
    assert "answer the twist" in desk.sentence
    desk.press("d", "1").click("Pay Rewards first").press("3")
    assert desk.stage.top.bid == Payment(0, 2)
    assert desk.press("n").stage.top == Narrating("failed")


def test_the_antagonist_raises_an_intervention_with_chips():
    desk = push(Desk(twisted().do(ADA, Intervene(Payment(1), 0)), (BO,)), 2, BO)
    assert desk.press("1").stage.top.leader == BO


def test_rewards_are_refreshed_by_dragging_them_to_plot_and_only_at_the_end_of_a_turn():
    desk = Desk(Stage().holding(CY, 1, 4).plan().do(CY, PassTwist()).call(), (CY,))
    refresh = desk.chips_at("rewards", CY), desk.chips_at("plot", CY)
    assert desk.drag(*refresh).stage.chips(CY) == (1, 4)
    desk = Desk(desk.stage.narrate(), (CY,))
    assert desk.drag(*refresh).press("space").stage.chips(CY) == (2, 3)
    assert desk.press("k").click("Move 1 Reward to Plot").stage.chips(CY) == (3, 2)


def test_a_commandment_is_claimed_at_the_refresh_step():
    stage = Stage(2, [COMMANDMENTS_BITE]).plan().to_round().round("661", "111").narrate()
    assert Desk(stage, (BO,)).press("c").click("broke-2").stage.top.question == OnCommandment(
        BO, ADA, 2, False
    )


def test_the_prompt_says_who_is_awaited_and_why_the_dice_are_thrown_again():
    desk = Desk(Stage().plan().to_round().throws("511", "511")).press("space")
    assert desk.sentence.endswith("Waiting for Bo.")
    assert desk.elsewhere(BO, FinishBumping()).sentence.startswith("No 6s, so again.")
