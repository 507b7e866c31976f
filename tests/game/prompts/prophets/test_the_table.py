from random import Random

import pytest

import assets
from engine.bots import Bot
from engine.felt.pieces import FELT
from engine.prophets import questions
from engine.prophets.break_time.feeding import Feed
from engine.prophets.break_time.rest import RestingAtBreak
from engine.prophets.options import DRAFT_OPTIONS, GENEROUS_BANK, SCREEN_TIME
from engine.prophets.setting_up import cast
from engine.prophets.turns.call import BuyScreenTime
from engine.prophets.turns.plan import Planning
from engine.prophets.turns.traits import ObjectToTrait
from engine.prophets.votes.facts import ObjectToFact, StateFact
from engine.prophets.votes.motions import ProposeBreak, ProposeFinish
from engine.prophets.votes.vote import CastVote, FlipVote
from engine.seats import Admit
from engine.simulation import next_choice, perform
from engine.table import finished
from game.prompts.prophets.break_time.feeding import row_box
from game.prompts.prophets.prompts import PROMPTS
from game.prompts.targets import track_box
from tests.engine.prophets.staging import ADA, BO, CY, DI, Stage
from tests.game.driving import type_text
from tests.game.prompts.prophets.desk import GUESTS, Desk


def test_a_world_and_prophets_are_one_click_each():
    desk = (
        Desk(Stage(2, until="world"), (ADA, BO)).click("Surprise me").press("n").click("Lowtide").press("y")
    )
    assert desk.sentence.startswith("Ada, choose your Prophet")
    desk.click("Surprise me", "Surprise me")
    assert (desk.stage.table.rules.world.title, desk.stage.top) == ("Lowtide", Planning(ADA))


def test_a_latecomer_chooses_a_prophet_while_watching():
    desk = Desk(Stage().join("Di"), (DI,)).click("Choose my Prophet…", "Lulu Marquee, of Fame")
    assert cast.next_of(desk.stage.table, DI) is None
    desk.click("Pip Tumble, of Chaos").elsewhere(ADA, Admit(DI))
    assert desk.stage.prophet(DI).sheet.god == "Chaos" and "Change my Prophet…" not in desk.labels


def test_a_place_opens_the_whole_sheet():
    desk = Desk(Stage())
    x, y = track_box(desk.stage.table.felt.layout.place(BO), 0).centre
    assert "Saint Wealth" in desk.click((x, y)).words
    assert "Never apologise" in desk.words and "42% for a 6" in desk.words


def test_a_fact_is_typed_by_one_person_and_objected_to_by_another_at_the_same_screen():
    desk = Desk(Stage(), (ADA, BO)).press("f").click("speaker:2", "draft:fact")
    type_text(desk.app, "Geese vote.")
    desk.press("return", "o").click("Object")
    assert desk.stage.top.question == questions.OnFact(BO, ADA, 1, "Geese vote.")
    assert [desk.prop(f"vote:{seat}").state for seat in (ADA, BO, CY)] == [False, True, None]


def disputed():
    return (
        Stage()
        .holding(ADA, 3, 1)
        .do(ADA, StateFact("Up is down."))
        .do(BO, ObjectToFact(1))
        .do(CY, CastVote(True))
    )


def test_a_vote_is_bought_by_a_drop_on_its_marker():
    desk = Desk(disputed())
    desk.drag(desk.chips_at("plot"), desk.prop(f"vote:{BO}").box.centre)
    assert desk.prop(f"vote:{BO}").state is True and desk.stage.chips(BO) == (4, 0)


def test_votes_are_bought_bought_back_and_accepted_by_buttons():
    desk = Desk(disputed(), (ADA, BO)).press("m").click("pay:2:rewards").click("Buy my vote back: 1 Plot")
    assert (desk.stage.chips(ADA), desk.stage.chips(BO)) == ((4, 0), (2, 1))
    assert desk.press("space").stage.awaited == (CY,)
    assert desk.elsewhere(CY, FlipVote(BO, "plot")).press("space").stage.top == Planning(ADA)


def test_a_gift_asks_first():
    desk = Desk(Stage())
    desk.drag(desk.chips_at("plot"), desk.stage.table.felt.layout.place(CY).centre)
    assert desk.stage.chips(CY) == (3, 0) and desk.click("Give Cy 1 Plot").stage.chips(CY) == (4, 0)
    assert desk.press("k").click("Give chips…", "Plot +").press("y").stage.chips(BO) == (5, 0)


@pytest.mark.parametrize(
    ("clicks", "question"),
    [
        (["Propose a break"], questions.OnBreak(ADA)),
        (["Propose to finish"], questions.OnFinish(ADA)),
        (["Put a motion…", "motion-aloud"], questions.OnMotion(ADA, "")),
    ],
)
def test_motions_are_put_from_more_moves(clicks, question):
    assert Desk(Stage()).press("k").click(*clicks).stage.top.question == question


def test_a_break_is_played_with_chips_and_dice():
    desk = Desk(Stage(2).holding(ADA, 2, 11).holding(BO).to_break()).throw("51")
    desk.drag(desk.chips_at("plot"), desk.stage.die(ADA, 5).at).wait(6)
    desk.drag(desk.chips_at("rewards"), row_box(1).centre).click(row_box(0).centre)
    assert (desk.stage.current(ADA), desk.stage.chips(ADA)) == ((1, 1, 3), (0, 10))
    desk.press("space").drag(desk.chips_at("rewards"), row_box(0).centre)
    assert "4 or more" in desk.words
    desk.press("y").throw("2").drag(desk.chips_at("rewards"), desk.stage.die(ADA, 2).at).press("b")
    assert desk.sentence == "Ada raises Wrath to 4." and isinstance(desk.wait(6).stage.top, RestingAtBreak)


def test_at_a_shared_screen_the_second_player_feeds_at_their_own_place():
    desk = Desk(Stage(2).to_feeding(3, 12).do(BO, Feed(("wrath",) * 3)), (ADA, BO))
    desk.drag(desk.chips_at("rewards", BO), track_box(desk.stage.table.felt.layout.place(BO), 1).centre)
    assert desk.stage.current(BO) == (3, 1, 3)
    assert desk.press("1", "n", "2", "3").stage.awaited == (BO,) and desk.stage.chips(BO) == (0, 2)


def test_at_the_end_of_a_break_options_and_prophets_are_changed():
    desk = Desk(Stage(2).to_feeding(), (ADA, BO)).press("c").click("Generous bank", "Propose these options")
    desk.press("y", "s").click("Pip Tumble, of Chaos", "Play on as Pip Tumble").press("space")
    assert (desk.stage.table.options, desk.stage.prophet(ADA).sheet.god) == ((GENEROUS_BANK,), "Chaos")


def test_a_story_ends_with_its_chronicle_and_is_picked_up_again():
    desk = (
        Desk(Stage(2, until="world"), (ADA, BO))
        .click("Lowtide")
        .press("y")
        .click("Surprise me", "Surprise me")
    )
    desk.elsewhere(ADA, ProposeFinish()).press("y").click("1:line-1").press("a")
    assert "Read the chronicle" not in desk.labels
    assert "Save as a page" in desk.click("Skip to the end", "Read the chronicle").labels
    assert desk.click("Close").press("g").stage.top == Planning(ADA)


def test_guests_are_offered_no_typing_anywhere():
    for stage in (Stage(until="world"), Stage(until="cast"), Stage(), Stage().plan().call()):
        assert not {"Write…", "Make my own", "Describe my own"} & set(Desk(stage, guests=GUESTS).labels)
    for guests, fields in ((None, True), (GUESTS, False)):
        desk = Desk(Stage(), guests=guests)
        assert bool(desk.press("f").screen.ui.find("draft:fact")) == fields
        assert (
            bool(desk.click("Back").press("k").click("Put a motion…").screen.ui.find("draft:motion"))
            == fields
        )


def moments():
    """A table for each kind of prompt that bots meet in a game of eight."""
    random, stage = Random(5), Stage(8, [option.key for option in DRAFT_OPTIONS], until="world")
    bot, table, seen = Bot(assets.deck, random), stage.table, {}
    while not finished(table):
        seen.setdefault(type(table.top), table)
        table = perform(table, *next_choice(table, bot, random), random)[1]
    assert len(seen) >= len(PROMPTS) - 1
    for stage.table in seen.values():
        yield stage


def test_every_prompt_speaks_to_a_watcher_and_guides_the_player_that_it_waits_on():
    for stage in moments():
        awaited = stage.awaited[:1]
        watcher = Desk(stage, ())
        assert 10 < len(watcher.sentence) < 150 and "you" not in watcher.sentence.lower().split()
        if awaited:
            prompt = Desk(stage, awaited).screen.prompt
            assert 10 < len(prompt.sentence) < 150 and (prompt.sheet or prompt.choices[0].controls)
            assert all(map(FELT.holds, prompt.tip.gesture if prompt.tip and prompt.tip.gesture else ()))


def test_a_proposal_that_must_wait_says_so_until_its_vote():
    desk = Desk(Stage().plan()).click("More…", "Propose a break")
    notice = "You propose a break. The table votes between turns."
    assert desk.prop("agenda").state == notice and notice in desk.app.toasts.texts


def test_a_long_fact_is_put_to_the_vote_as_a_whole_question():
    desk = Desk(Stage().do(BO, StateFact("Geese rule. " * 20)).do(CY, ObjectToFact(1)))
    assert "to “Geese rule." in desk.sentence and "…”. Is it true?" in desk.sentence


def test_thrown_sixes_glow_and_dice_in_waiting_do_not():
    def glowing(desk):
        return sum(prop.key.startswith("six:") for prop in desk.screen.board.props(desk.screen.context))

    desk = Desk(Stage().scoring(BO, "wrath", 6).plan(2).to_round())
    assert glowing(desk) == 0
    assert glowing(desk.throw("646")) == 2


def test_the_moves_to_take_back_are_named_by_what_they_did():
    stage = Stage().plan(2).twist().answer().wait()
    offered = Desk(stage).click("Menu", "Take back…").labels
    assert {"Ada’s move “Steal the bell”", "Bo’s move “A goose objects”"} <= set(offered)
    assert not any("host" in label for label in offered)


def test_a_refresh_warns_that_a_proposed_break_would_cost_the_plot():
    stage = Stage().plan().do(BO, ProposeBreak()).call().holding(ADA, 0, 2).narrate()
    assert "Plot is lost at a break" in Desk(stage).sentence


def test_a_narrator_is_told_why_it_is_their_turn_and_how_much_to_tell():
    tied = Stage().plan(steps=2).to_round().round("611", "611")
    assert Desk(tied).sentence == "You won the tie as Protagonist: tell how this step ends."
    ahead = Stage().plan().to_round().round("611", "111")
    assert Desk(ahead).sentence.startswith("You won the round: tell what happens, but do not end")


def test_the_key_that_skips_bumps_does_not_give_up_a_paid_try_at_advancing():
    desk = Desk(Stage(2).to_feeding(12)).press("space", "1").throw("2").press("space")
    assert "Give up" in desk.labels
    assert desk.press("b").stage.prophet(ADA).wrath.maximum == 4


def test_at_a_shared_screen_an_objection_is_not_offered_in_the_tellers_name():
    desk = Desk(Stage().do(ADA, StateFact("Geese rule.")), (ADA, BO)).press("o").click("object:1")
    assert desk.stage.top.question.objector == BO


def test_an_ascended_prophet_is_not_told_to_save_rewards_for_the_break():
    stage = Stage().scoring(ADA, "wrath", 6).plan().to_round().throws("666666", "111").wait().narrate()
    desk = Desk(stage)
    assert "chips go to the bank" in desk.sentence and "Move 1 to Plot" not in desk.labels


def test_unused_screen_time_is_offered_before_the_turn_ends():
    stage = Stage(2, [SCREEN_TIME]).holding(BO, 1).plan().do(BO, BuyScreenTime()).narrate()
    desk = Desk(stage, (ADA, BO))
    assert "Bo, state the 1 fact" in desk.sentence
    assert "You paid for 1 fact" in desk.click("State my fact…").words
    assert desk.click("Said it aloud").stage.top == Planning(ADA)


def test_a_bought_voter_on_the_winning_side_has_a_button_to_buy_the_vote_back():
    stage = Stage(5).plan().twist().answer().do(BO, ObjectToTrait(ADA)).all_vote()
    desk = Desk(stage.do(BO, FlipVote(CY, "plot")).holding(CY, 3), (CY,))
    assert CY not in desk.stage.awaited
    desk.click(next(label for label in desk.labels if label.startswith("Buy my vote back")))
    assert desk.stage.top.ballot(CY).yes


def test_a_swap_says_that_it_cuts_the_traits():
    assert "A swap cuts" in Desk(Stage().to_feeding()).click("Another Prophet…").words
