from random import Random

from engine.prophets.deck import ProphetsDeck, ProphetsScene, SuggestedPlan
from engine.prophets.ending import TellEpilogue
from engine.prophets.turns.auction import Raise
from engine.prophets.turns.bid import PlaceBid
from engine.prophets.turns.call import OfferTwist, PassTwist, TwistCall
from engine.prophets.turns.narration import Narrate
from engine.prophets.turns.plan import StatePlan
from engine.prophets.turns.refresh import Refresh
from engine.prophets.turns.rounds import Round
from engine.prophets.turns.twist import TellTwist
from engine.prophets.votes.card_writing import AddCard
from engine.prophets.votes.motions import ProposeFinish
from engine.story.entries import StoryEntry
from engine.talk import SetSpoken
from game.library import FLOCK, FlockEntry
from game.prompts.context import Context
from game.prompts.driver import PromptDriver
from game.prompts.forms.decks import prophets_deck
from game.prompts.moments import previously
from game.widgets import Typed
from net.in_process import device_named
from net.protocol.messages import Typing
from tests.engine.prophets.staging import ADA, BO, CY, Stage
from tests.game.prompts.prophets.desk import Desk

TWINS = FlockEntry("The Twins", "They block both doors.")


def beat(desk):
    return desk.prop("stage").state


def ring(desk):
    return desk.room.table.felt.layout.home("stakes")


def write(desk, text):
    desk.app.step([Typed(text)])
    return desk.settle()


def with_a_neighbour(stage, seat):
    """A window for Bo, and another device for this seat."""
    stage.table = stage.table.with_seat(seat, device=device_named("There"))
    desk = Desk(stage, (BO,))
    return desk, PromptDriver(desk.room.join("There"), print, print)


def type_there(driver, key, text):
    driver.offer()
    assert driver.work(key, text) is None
    driver.offer()


def test_a_line_is_seen_as_it_is_typed_and_is_no_move():
    desk, ada = with_a_neighbour(Stage(), ADA)
    moves = desk.room.table.moves
    ada.work("1:write")
    type_there(ada, "draft:1:plan:0", "Steal the b")
    assert (beat(desk.settle()).label, beat(desk).text) == ("Ada is writing", "Steal the b")
    assert desk.room.table.moves == moves
    ada.work("back")
    ada.offer()
    assert not beat(desk.settle()).typing


def test_nobody_sees_a_flock_card_being_written_and_its_writer_is_not_overdue():
    desk, ada = with_a_neighbour(Stage(), ADA)
    watcher = desk.room.join(None)
    ada.work("Flock")
    ada.work("Write a card…")
    for letters in range(1, 4):
        type_there(ada, "draft:1:flock::name", "The Twins"[:letters])
        desk.wait(15)
    assert not [update for update in watcher.poll() if isinstance(update, Typing)]
    assert desk.screen.session.status.overdue == ()
    assert desk.wait(20).screen.session.status.overdue == (ADA,)


def test_a_flock_card_is_written_while_waiting_and_dragged_into_the_ring():
    desk = write(Desk(Stage(), (BO,)).click("Write a Flock card…"), TWINS.name).press("tab")
    write(desk, TWINS.twist).click("Keep it")
    assert FLOCK.list().items == [FlockEntry(TWINS.name, TWINS.twist, "Wealth")]
    desk = Desk(desk.stage.plan(), (BO,))
    desk.drag(desk.prop("flock:The Twins").box.centre, ring(desk)).elsewhere(CY, PassTwist())
    assert (beat(desk).label, beat(desk).text, beat(desk).note) == ("Bo’s twist", TWINS.twist, TWINS.name)
    assert desk.prop("card:1") and TWINS.twist not in desk.click("Flock").words.partition("Your Flock")[2]


def test_a_flock_card_stays_secret_when_the_role_is_lost():
    FLOCK.save(TWINS)
    desk = Desk(Stage().plan(), (BO,))
    desk.drag(desk.prop("flock:The Twins").box.centre, ring(desk)).elsewhere(CY, OfferTwist(), Raise(1))
    assert desk.click("Give way").stage.turn.antagonist == CY
    assert "Twins" not in repr(list(desk.screen.session.moves())) and desk.prop("flock:The Twins")


def test_at_a_shared_screen_no_flock_lies_face_up():
    FLOCK.save(TWINS)
    desk = Desk(Stage().plan(), (BO, CY))
    assert not [prop for prop in desk.screen.board.props(desk.screen.context) if "Twins" in prop.label]
    assert desk.click("Flock").click("3:flock", "flock:0").stage.top == TwistCall(twisting=(CY,))


def test_a_card_is_added_corrected_and_dragged_into_a_plan():
    desk = write(Desk(Stage()).click("Cards").click("Add a card…", "Place", "draft:card:0:name"), "The Cript")
    desk.click("Add it").click(desk.prop("card:1").box.centre).click("Correct…").press(
        "backspace", "backspace", "backspace"
    )
    write(desk, "ypt").click("Correct it")
    desk.drag(desk.prop("card:1").box.centre, ring(desk)).click("1:line-1")
    assert desk.stage.turn.goal == "Take control of the Crypt"
    assert desk.stage.table.rules.cards[0].plays == 1


def test_a_spoken_turn_needs_no_click_for_its_lines():
    desk = Desk(Stage(2).do(ADA, SetSpoken(True)), (ADA, BO))
    desk.drag(desk.chips_at("plot"), ring(desk)).press("space")
    assert desk.stage.turn.bid == 1
    desk.drag(desk.chips_at("plot", BO), ring(desk))
    assert beat(desk).text == "Bo tells what goes wrong." and "Said it aloud" not in desk.labels
    assert isinstance(desk.press("g").stage.top, Round)
    assert "Object to a trait…" in desk.labels


def test_a_spoken_ante_that_is_in_the_ring_already_is_not_taken_unasked():
    desk = Desk(Stage().plan(1), (BO,))
    desk.drag(desk.chips_at("plot", BO), ring(desk)).elsewhere(ADA, SetSpoken(True))
    assert BO in desk.stage.awaited and "Confirm: twist for 1" in desk.labels


def test_a_verdict_makes_way_once_the_next_chapter_needs_the_player():
    desk = Desk(Stage().plan().to_round().round("111", "661"), (CY,))
    desk.elsewhere(BO, Narrate("The bell sinks, " * 12))
    for seat in desk.stage.awaited:
        desk.elsewhere(seat, Refresh(0))
    assert desk.wait(3).screen.moments.current
    assert desk.elsewhere(BO, StatePlan("Dive"), PlaceBid(1)).screen.moments.current is None


def test_a_bystander_applauds_captions_and_pitches():
    desk = Desk(Stage().plan().do(CY, PassTwist()), (CY,))
    write(desk.click("Applaud", "Caption…"), "He meant it.").click("Caption it")
    assert (beat(desk).applause, beat(desk).note) == (1, "“He meant it.”")
    write(desk.click("Pitch a twist…"), "Bees.").click("Pitch it")
    assert "Bees." in Desk(desk.stage.call(BO), (BO,)).labels


def test_a_chapter_ends_with_a_moment_and_a_resumed_story_with_previously():
    desk = Desk(Stage().plan().to_round().round("111", "661"), (CY,))
    assert desk.opened_with.title == "Previously…"
    assert "Steal the bell. It failed." in desk.opened_with.text
    moment = desk.elsewhere(BO, Narrate("The bell sinks.")).screen.moments.current
    assert (moment.kicker, moment.title, moment.text) == (
        "Chapter 1: Saint Fame",
        "The plan fails",
        "The bell sinks.",
    )
    assert desk.wait(5).screen.moments.current is None


def test_the_finale_shows_each_epilogue_and_the_honours_before_the_chronicle():
    desk = Desk(Stage(2).do(BO, AddCard("thing", "Bell")).quiet_turn().do(ADA, ProposeFinish()).all_vote())
    desk.elsewhere(BO, TellEpilogue("He sails.")).elsewhere(ADA, TellEpilogue("She bakes."))
    seen = []
    while moment := desk.screen.moments.current:
        assert "Read the chronicle" not in desk.labels
        seen.append(moment.title)
        desk.click("Next")
    assert seen == ["Saint Wealth", "Saint Fame", "Ada, the Chosen One", "Bo, the Scribe"]
    assert "Read the chronicle" in desk.labels and desk.prop("honour:1").state.heading == "The Scribe: Bo"


def test_the_column_folds_the_bookkeeping_away_and_a_tv_has_no_need_of_it():
    desk = Desk(Stage().plan(2), (CY,))
    assert "Ada bids 2 Plot." not in desk.words and "Ada bids 2 Plot." in desk.click("Log").words
    tv = Desk(desk.stage, ())
    assert "Steal the bell" in tv.words and not {"Log", "Hide", "State a fact"} & set(tv.labels)


def test_a_writer_is_told_when_it_becomes_their_move():
    desk = write(Desk(Stage(), (BO,)).click("Write a Flock card…"), "The Tw")
    assert "It is your move" not in desk.words
    assert "It is your move" in desk.elsewhere(ADA, StatePlan("Go"), PlaceBid(1)).words


def test_a_flock_is_begun_when_the_prophet_is_made():
    desk = Desk(Stage(2, until="cast")).click("Make my own", "Suggest the rest", "prophet:1:flock")
    write(desk, "The Twins").click("Play this Prophet")
    assert desk.prop("flock:The Twins").label == "The Twins gets in the way."


def test_the_owner_is_not_offered_to_mark_away_a_player_who_is_typing():
    stage = Stage().quiet_turn()
    stage.table = stage.table.with_seat(BO, device=device_named("There"))
    desk = Desk(stage, (ADA,))
    bo = PromptDriver(desk.room.join("There"), print, print)
    assert desk.room.table.owner == ADA and "Mark Bo away" in desk.wait(35).labels
    bo.work("2:write")
    for letters in range(1, 4):
        type_there(bo, "draft:2:plan:0", "Rob"[:letters])
        assert "Mark Bo away" not in desk.settle().labels + desk.wait(15).labels


def test_a_pitch_that_comes_too_late_is_kept_for_the_next_plan():
    desk = write(Desk(Stage().plan().do(CY, PassTwist()), (CY,)).click("Pitch a twist…"), "Bees.")
    desk.elsewhere(BO, PassTwist()).press("return")
    assert "There is no step left to twist. Your words are kept" in desk.words
    assert desk.click("Back").screen.ui.text("draft:pitch") == "Bees."


def test_suggestions_name_the_flock_card_that_was_played(monkeypatch):
    stage = Stage().plan().call(BO).do(BO, TellTwist(TWINS.twist, "wrath", flock=TWINS.name))
    offered = ""
    for seed in range(6):
        monkeypatch.setattr(Context, "random", lambda _, salt="", seed=seed: Random(seed))
        offered += " ".join(Desk(stage).labels)
    assert "the Twins" in offered and "the opposition" not in offered


def test_every_ready_prophet_has_a_flock_and_its_card_names_whoever_it_is_played_on():
    deck = prophets_deck(grown_up=True)
    assert all(len(deck.flock(ProphetsScene(deck.worlds[0], each, each))) == 2 for each in deck.prophets)
    FLOCK.save(FlockEntry("The Twins", "They follow the Protagonist home."))
    desk = Desk(Stage(2).plan(), (BO,))
    desk.drag(desk.prop("flock:The Twins").box.centre, ring(desk))
    assert beat(desk).text == "They follow Saint Fame home."


def test_at_a_table_that_talks_the_finale_calls_on_each_player_for_an_epilogue():
    desk = Desk(Stage(2).quiet_turn().do(ADA, SetSpoken(True), ProposeFinish()), (BO,)).press("y")
    assert desk.wait(20).sentence == "The finale. Ada, tell the table what becomes of Saint Fame."
    write(desk.click("Caption…"), "She bakes.").click("Caption it")
    assert desk.screen.moments.current.text == "She bakes."
    assert desk.click("Next").sentence == "The finale. Tell the table what becomes of Saint Wealth."
    assert [line.words for line in desk.room.table.story if line.kind == "epilogue"] == ["She bakes.", ""]


def test_previously_stays_for_long_enough_to_read_every_chapter():
    goal = "Undo the damage of “Swap every signpost between here and the palace”"
    kinds = ("chapter", "Chapter 1: Pip"), ("plan", goal), ("twist", "An eel surfaces, wearing the chain.")
    (moment,) = previously([StoryEntry(*each) for each in kinds * 3])
    assert f"Pip: {goal}. But: An eel" in moment.text and moment.seconds > 20


def test_a_long_plan_leaves_room_for_two_suggestions_only(monkeypatch):
    plans = [SuggestedPlan(goal, ("",)) for goal in ("Run", "Hide away", "Challenge them all " * 4)]
    monkeypatch.setattr(ProphetsDeck, "plans", lambda *_: plans)
    assert {plan.goal for plan in plans} & set(Desk(Stage()).labels) == {"Run", "Hide away"}
