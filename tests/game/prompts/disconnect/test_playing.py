from random import Random

import pytest
from msgspec.structs import replace

import assets
from engine.bots import Bot
from engine.disconnect.layout import middle_of
from engine.disconnect.options import SUITED_ASPECTS
from engine.disconnect.roles import bots_turn
from engine.disconnect.scenario.declaring import DeclareTest, Declaring
from engine.disconnect.scenario.picking import PickScenario
from engine.disconnect.scenario.promises import OfferShare
from engine.disconnect.scenario.skill_tests import Defend, SkillTest
from engine.disconnect.setting_up.briefing import Briefing
from engine.disconnect.state import KITTY, Share, experience_of
from engine.disconnect.successes import MILD, STRONG
from engine.felt.pieces import FELT
from engine.lobby import StartGame
from engine.ownership import HandToBot
from engine.presence import MarkAway
from engine.rolls import plain_throw
from engine.simulation import next_choice, perform
from engine.table import finished
from engine.talk import SetSpoken
from game.library import AGENTS, Veteran
from game.prompts.forms.decks import disconnect_deck
from tests.engine.disconnect.staging import ADA, BO, CY, NONE, ONE, THREE, TWO, Stage, agent
from tests.game.driving import press, type_text
from tests.game.prompts.desk import GUESTS, Desk


def handle_of(desk, face):
    die = next(die for die in desk.stage.play.entrant(ADA).unused if die.face == face)
    return desk.prop(f"die:{die.id}").box.centre


def centre(desk, key):
    return desk.prop(key).box.centre


def test_the_opening_and_the_tie_break_are_thrown_by_key_at_a_shared_screen():
    desk = Desk(Stage.briefed(2).do(ADA, PickScenario(0)), (ADA, BO))
    assert "78%" in desk.sentence
    assert "A tie between Ada and Bo" in desk.throw(TWO).throw(TWO).sentence
    assert desk.throw("2").throw("6").sentence.startswith("Bo, say what")


def test_a_shared_screen_can_throw_for_everyone_at_once():
    desk = Desk(Stage.briefed(3).do(ADA, PickScenario(0)), (ADA, BO, CY))
    desk.faces += THREE + TWO + ONE
    assert [desk.press("t").stage.pegs(seat) for seat in (ADA, BO, CY)] == [3, 2, 1]


def test_the_stage_keeps_out_of_the_way_until_thrown_dice_are_sorted():
    desk = Desk(Stage.briefed(2).do(ADA, PickScenario(0)), (ADA,))
    desk.faces += THREE + ONE
    desk.elsewhere(BO, plain_throw(desk.stage.table, BO))
    press(desk.app, "r")
    felt = desk.screen.felt
    while felt.busy:
        assert "stage" not in [prop.key for prop in desk.screen.board.props(desk.screen.context)]
        desk.app.step(dt=0.05)
    assert desk.prop("stage") and not felt._animator.dice.moving


def test_sliding_a_die_forward_narrates_an_aspect_that_becomes_a_card():
    desk = Desk(Stage.opened(THREE, ONE))
    desk.drag(handle_of(desk, 2), middle_of(desk.stage.table).tray.centre)
    assert "A Mild Aspect" in desk.words
    (aspect,) = desk.press("1").stage.play.dossier
    assert aspect.rating == MILD and aspect.text in desk.prop("card:1").label


def test_any_die_of_the_fifteen_slides_forward_as_its_highest():
    desk = Desk(Stage.opened(TWO, ONE))
    three = next(die for die in desk.stage.play.entrant(ADA).part("fifteen") if die.face == 3)
    desk.drag(centre(desk, f"die:{three.id}"), middle_of(desk.stage.table).tray.centre)
    assert desk.press("a").stage.pool(ADA) == "14"


def test_long_names_are_shortened_in_the_prompt():
    stage = Stage.arrived().do(ADA, DeclareTest("social", BO))
    stage.table = stage.table.with_seat(ADA, name="A" * 40).with_seat(BO, name="B" * 40)
    assert len(Desk(stage, (ADA, BO)).sentence) < 130


def test_the_picker_shows_a_scenario_without_scrolling_at_the_largest_text():
    stage = Stage.briefed(2)
    stage.table = stage.table.with_rules(mission=disconnect_deck().missions[0])
    ui = Desk(stage, text_size=200).screen.ui
    assert all(ui.find(f"scenario:{index}").bottom < 440 for index in range(2))


def test_an_aspect_can_be_typed_or_said_aloud_with_any_die():
    desk = Desk(Stage.opened(THREE, TWO), (ADA, BO)).press("w")
    type_text(desk.app, "A sleeping guard")
    first, second = desk.press("return", "d", "a").stage.play.dossier
    assert (first.text, first.rating, second.text, second.rating) == ("A sleeping guard", STRONG, "", MILD)


def test_another_fifteen_is_chosen_on_an_enlarged_sheet():
    desk = Desk(Stage.opened("66543", ONE)).press("f").click("Strong, Moderate, Moderate")
    assert [die.face for die in desk.stage.play.entrant(ADA).part("fifteen")] == [6, 6, 5]


def test_dragging_a_card_to_the_hand_adds_its_dice():
    desk = Desk(Stage.arrived())
    desk.drag(centre(desk, "card:1"), centre(desk, "hand")).click(centre(desk, "hand")).press("a")
    assert (desk.stage.owes(ADA), desk.stage.play.entrant(ADA).exploited) == (7, (1,))
    desk.throw("6541111")
    assert desk.prop(f"result:{ADA}").state[0] == "Ada: 5 Successes"


def test_dragging_the_hand_onto_a_rival_opposes_them():
    desk = Desk(Stage.arrived())
    desk.drag(centre(desk, "hand"), desk.stage.table.felt.layout.place(CY).centre)
    desk.click("Go ahead with no Aspect").press("1")
    assert desk.stage.table.frame(SkillTest).rival.seat == CY


def test_a_whole_test_is_chosen_by_keys_and_can_be_reconsidered():
    desk = Desk(Stage.arrived()).press("3", "return", "backspace", "e", "4", "o")
    assert "to win" in desk.words
    test = desk.press("1", "return", "a").stage.table.frame(SkillTest)
    assert (test.skill, test.challenger.dice, test.rival.seat) == ("mental", 5, BO)


@pytest.mark.parametrize(("keys", "dice"), [(["return"], 7), (["n"], 5), (["e", "4"], 6), ([], 6)])
def test_the_rival_defends_by_key_or_with_a_card(keys, dice):
    desk = Desk(Stage.arrived().do(ADA, DeclareTest("social", BO)), (BO,))
    assert desk.sentence.startswith("Ada opposes you in Social")
    desk.press(*keys) if keys else desk.drag(centre(desk, "card:4"), centre(desk, "hand"))
    assert desk.stage.owes(BO) == dice


def test_a_large_dossier_is_condensed_and_every_card_can_still_be_picked():
    stage = Stage.opened(*[THREE] * 8).all_roll(*"61111111")
    for _ in range(25):
        stage.narrate()
    desk = Desk(stage, (BO,))
    assert desk.prop("more-cards").state == 16
    desk.click(centre(desk, "more-cards")).click("aspect:25").press("return", "a")
    assert desk.stage.play.entrant(BO).exploited == (25,)


def test_a_kitty_chip_dropped_on_a_place_offers_a_share():
    desk = Desk(Stage.arrived().oppose(BO, TWO, THREE))
    layout = desk.stage.table.felt.layout
    desk.drag(layout.home(KITTY), layout.place(CY).centre).click("Offer it")
    assert (desk.stage.play.offers, desk.stage.kitty) == ((Share(ADA, CY, 1),), 1)
    assert desk.press("s").click("Cy").click("Withdraw my offer").stage.play.offers == ()


def test_an_offer_is_accepted_with_its_chip_or_declined_by_key():
    desk = Desk(Stage.arrived().do(BO, OfferShare(ADA, 2)).do(CY, OfferShare(ADA, 1, "Leave me be")))
    desk.drag(centre(desk, f"offer:{ADA}"), desk.stage.table.felt.layout.home(experience_of(ADA)))
    assert "Leave me be" in desk.press("y").words
    play = desk.press("n").stage.play
    assert (play.promises, play.offers) == ((Share(BO, ADA, 2),), ())


def won_mission():
    stage = Stage.arrived(2, target=10).oppose(BO, THREE, THREE).alone(NONE).oppose(BO, THREE, THREE)
    return stage.alone(NONE).oppose(BO, TWO, NONE)


def test_the_winner_narrates_keeps_the_agent_and_calls_another_mission():
    AGENTS.save(Veteran(agent(ADA)))
    desk = Desk(won_mission())
    assert desk.sentence.startswith("You win the Mission with 10 pegs")
    desk.press("1").click("Skip to the end")
    standings = desk.screen.ui.texts()
    assert "The Mission goes to" in standings and any(text.endswith(": 10 pegs") for text in standings)
    desk.press("k")
    assert AGENTS.list().items == [Veteran(agent(ADA), 1)]
    assert isinstance(desk.press("m").stage.table.top, Briefing)


def test_changing_an_experienced_agent_warns_and_offers_to_keep_it():
    desk = Desk(won_mission()).press("a").click("Skip to the end").press("m").click("Change my Agent…")
    assert "What Ada has earned" in desk.words
    desk.click("Keep my Agent").click("Cancel")
    assert AGENTS.list().items == [Veteran(agent(ADA), 1)]
    assert "From your library" in desk.click("Change my Agent…").words


def test_players_at_one_screen_keep_all_their_agents_and_any_of_them_can_change():
    desk = Desk(won_mission(), (ADA, BO)).press("a").click("Skip to the end").press("k", "m")
    assert sorted(veteran.agent.name for veteran in AGENTS.list().items) == ["Ada", "Bo"]
    desk.click("Change an Agent…", "Bo", "Surprise me")
    assert desk.stage.table.rules.agent_state(BO).agent in disconnect_deck().agents


def test_keeping_an_agent_never_replaces_a_more_experienced_one():
    AGENTS.save(Veteran(agent(ADA), 9))
    Desk(won_mission()).press("a").click("Skip to the end").press("k")
    assert sorted(veteran.experience for veteran in AGENTS.list().items) == [1, 9]


def test_guests_are_offered_no_typing_and_no_library():
    assert "Make my own" not in Desk(Stage(2).do(ADA, StartGame()), guests=GUESTS).labels
    assert "Write…" not in Desk(Stage.opened(TWO, ONE), guests=GUESTS).labels
    assert "Keep my Agent" not in Desk(won_mission(), guests=GUESTS).press("a").labels
    typed, picked = (Desk(Stage.arrived(), guests=guests).press("s").labels for guests in (None, GUESTS))
    assert len(typed) == len(picked) + 1


def test_a_peg_hops_to_its_new_hole():
    desk = Desk(Stage.arrived(), reduced_motion=False).press("return", "a")
    desk.faces += THREE
    desk.screen.felt.throw(ADA)
    board, pictures = desk.screen.felt.rect_of(middle_of(desk.stage.table).board), set()
    for _ in range(60):
        desk.app.step(dt=0.05)
        pictures.add(desk.app.surface.subsurface(board).copy().get_buffer().raw)
    assert desk.stage.pegs(ADA) == 5 and len(pictures) >= 6


def moments(players):
    """One table for each kind of prompt in a Mission."""
    random = Random(players)
    bot, table, seen = Bot(assets.deck, random), Stage(players).do(ADA, StartGame()).table, {}
    while not finished(table):
        table = perform(table, *next_choice(table, bot, random), random)[1]
        seen[type(table.top), getattr(table.top, "step", None)] = Stage(table=table)
    return seen.values()


def test_every_prompt_speaks_to_a_watcher_and_guides_the_player_it_waits_on():
    for stage in moments(8):
        watcher, player = Desk(stage, ()), Desk(stage, stage.awaited[:1] or (ADA,))
        assert 10 < len(watcher.sentence) < 150 and "you" not in watcher.sentence.lower().split()
        assert 10 < len(player.sentence) < 150
        prompt = player.screen.prompt
        assert prompt.sheet or any(choices.controls for choices in prompt.choices)
        assert all(map(FELT.holds, prompt.tip.gesture if prompt.tip and prompt.tip.gesture else ()))


def test_a_narrator_chooses_the_skill_and_picking_the_aspect_picks_it_again():
    desk = Desk(Stage.opened(ONE, NONE).under(SUITED_ASPECTS)).click("Suits Social").press("1")
    assert desk.stage.play.dossier[0].skill == "physical"
    desk = Desk(desk.stage.roll(BO, NONE)).press("e", "1", "return", "a")
    assert desk.stage.owes(ADA) == 3 + 1 + 3


def test_an_offer_is_haggled_over():
    desk = Desk(Stage.arrived().do(BO, OfferShare(ADA, 1))).click("offer", "Ask for 2")
    assert "Ada asks for 2…" in Desk(desk.stage, (BO,)).labels


def test_a_bot_can_stand_in_for_the_only_rival():
    desk = Desk(Stage.arrived(2).do(BO, MarkAway(BO)))
    assert "only rival is away" in desk.sentence
    assert desk.click("Let a bot play for Bo").stage.awaited == (ADA,)


def test_a_seat_has_one_name_and_its_line_is_on_the_stage():
    stage = Stage.arrived(2)
    states = stage.table.rules.agent_states
    named = tuple(replace(each, agent=replace(each.agent, name=f"Null {each.seat}")) for each in states)
    stage.table = stage.table.with_rules(agent_states=named)
    desk = Desk(stage, (BO,)).elsewhere(ADA, DeclareTest("social", text="She bluffs."))
    beat = desk.prop("stage").state
    assert (beat.label, beat.text) == ("Null 1 tells", "She bluffs.")
    assert desk.sentence.startswith("Null 1 tests") and "Null 1’s sheet" in desk.labels


def test_at_a_table_that_talks_a_test_goes_straight_to_the_throw():
    desk = Desk(Stage.arrived(2).do(ADA, SetSpoken(True))).press("return")
    assert (
        "throw your dice" in desk.sentence.lower()
        and desk.prop("stage").state.text == "Ada tests Social alone."
    )


def test_the_press_that_ends_a_scenarios_moment_picks_nothing_beneath_it():
    stage = Stage.arrived(2).oppose(BO, THREE, THREE).alone(NONE).oppose(BO, THREE, THREE)
    desk = Desk(stage.alone(NONE).oppose(BO, TWO, NONE)).press("a")
    assert desk.screen.moments.current.title == "Ada wins the Scenario"
    assert desk.click("scenario:1").screen.moments.current is None and desk.stage.table.rules.scenarios == 1
    assert desk.click("scenario:1").stage.table.rules.scenarios == 2


def test_at_a_table_that_talks_the_winner_tells_the_ending_over_its_moment():
    desk = Desk(Stage.arrived(2).oppose(BO, NONE, THREE), (BO,)).elsewhere(ADA, SetSpoken(True))
    assert desk.screen.moments.current.text == "Bo tells how it ends."
    assert desk.sentence.startswith("Pick where the Mission goes next")


@pytest.mark.parametrize("players", [2, 8])
def test_whoever_is_deciding_sees_the_stage_between_the_last_roll_and_their_hand(players):
    stage = Stage.arrived(players).alone(TWO)
    while not isinstance(stage.table.top, Declaring):
        stage.narrate()
    desk = Desk(stage, stage.awaited)
    roll, beat, hand = (desk.prop(key).box for key in (f"result:{ADA}", "stage", "hand"))
    assert roll.bottom <= beat.y and beat.bottom <= hand.y and beat.height >= 50


def test_a_throw_covers_no_words():
    desk = Desk(Stage.arrived(2).do(ADA, DeclareTest("social", text="She smiles.")))
    assert desk.prop("stage").box.x >= desk.room.table.felt.layout.tray.right
    desk = Desk(Stage.briefed(2).do(ADA, PickScenario(0)))
    assert "stage" not in [prop.key for prop in desk.screen.board.props(desk.screen.context)]


def test_a_person_who_is_knocked_out_is_told_so_and_the_bots_are_hurried():
    stage = Stage.arrived(3).do(ADA, HandToBot(CY, True))
    assert bots_turn(stage.oppose(BO, THREE, NONE).table) is None
    assert Desk(stage, (BO,)).sentence.startswith("You are out until the next Scenario. Cy")
    assert bots_turn(stage.do(ADA, HandToBot(ADA, True)).table)


@pytest.mark.parametrize(
    ("seats", "faces", "notices"),
    [
        ((ADA,), THREE + ONE, ["You win the test against Bo, 3 Successes to 1."]),
        ((ADA,), NONE + THREE, ["You lose the test, and 2 Pool dice to the Kitty."]),
        ((BO,), TWO + TWO, ["You and Ada draw the test. Nobody loses a Pool die."]),
        ((), TWO + THREE, ["Bo wins the test against Ada, 3 Successes to 2."]),
        ((CY,), TWO + THREE, []),
    ],
)
def test_both_sides_and_the_tv_are_told_how_an_opposed_test_ended(seats, faces, notices):
    desk = Desk(Stage.arrived().do(ADA, DeclareTest("social", BO)).do(BO, Defend()), seats)
    desk.faces += faces
    for seat in (ADA, BO):
        assert not desk.app.toasts.texts
        desk.elsewhere(seat, plain_throw(desk.stage.table, seat))
    assert desk.app.toasts.texts == notices


def test_going_ahead_with_no_aspect_says_what_is_given_up():
    desk = Desk(Stage.arrived()).click("Go ahead with no Aspect")
    assert desk.sentence.endswith("Go Back to pick one, for 2 dice more.")
    assert desk.click("Back").press("e", "1").click("Go ahead").sentence.endswith("Then you throw.")
