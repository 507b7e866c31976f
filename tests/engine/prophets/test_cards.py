from engine.prophets import cards
from engine.prophets.turns.pitches import PitchTwist
from engine.prophets.turns.plan import StatePlan
from engine.prophets.turns.twist import TellTwist, open_pitches
from engine.prophets.votes.card_writing import AddCard, CorrectCard
from engine.prophets.votes.facts import ObjectToFact, StateFact
from engine.prophets.votes.vote import AcceptOutcome, CastVote
from engine.story.entries import tale_of
from engine.takeback import AnswerTakeBack, AskTakeBack
from tests.engine.prophets.staging import ADA, BO, CY, Stage

QUILL = AddCard("person", "Doctor Quill", "Owes everybody.")


def on_table(stage):
    return [(card.kind, card.name, card.text) for card in stage.table.rules.cards]


def in_the_tale(stage):
    return [(e.title, e.text) for e in tale_of(stage.table.story) if e.kind in ("card", "fact")]


def vote_down(stage, number, objector):
    stage.do(objector, ObjectToFact(number))
    stage.do(stage.awaited[0], CastVote(False))
    return stage.do(stage.awaited[0], AcceptOutcome())


def test_cards_and_facts_outlast_the_time_for_objecting():
    stage = Stage().do(BO, QUILL, StateFact("Eels can read.")).quiet_turn().quiet_turn()
    assert on_table(stage) == [("person", "Doctor Quill", "Owes everybody."), ("fact", "", "Eels can read.")]
    assert stage.why_not(ADA, ObjectToFact(1))


def test_a_card_that_is_voted_down_leaves_the_story():
    stage = vote_down(Stage().do(BO, QUILL), 1, ADA)
    assert on_table(stage) == in_the_tale(stage) == []


def test_a_correction_stands_unless_it_is_voted_down():
    stage = Stage().do(BO, QUILL).do(CY, CorrectCard(1, "Nurse Quill", "Owes nobody."))
    assert in_the_tale(stage) == [("Nurse Quill", "Owes nobody.")]
    vote_down(stage, 1, BO)
    assert on_table(stage) == [("person", "Doctor Quill", "Owes everybody.")]
    assert in_the_tale(stage) == [("Doctor Quill", "Owes everybody.")]


def test_a_card_cannot_be_doubled_or_changed_while_it_waits_for_its_vote():
    stage = Stage().do(BO, QUILL)
    assert "already" in stage.why_not(ADA, AddCard("thing", "doctor  quill"))
    assert "vote" in stage.do(ADA, ObjectToFact(1)).why_not(BO, CorrectCard(1, "Quill", ""))


def test_a_card_is_played_by_number_or_by_its_whole_name():
    stage = Stage().do(BO, QUILL, AddCard("place", "Sea"), AddCard("thing", "The bell"))
    stage.do(ADA, StatePlan("Search for doctor quill", card=3))
    assert [card.plays for card in stage.table.rules.cards] == [1, 0, 1]
    assert tale_of(stage.table.story)[-1].title == "The bell"


def test_a_flock_member_keeps_its_name_and_can_return():
    stage = Stage().plan().call(BO).do(BO, TellTwist("They block the door.", "wrath", flock="The Twins"))
    assert on_table(stage) == [("flock", "The Twins", "They block the door.")]
    assert stage.table.story[-1].title == "The Twins" and stage.why_not(ADA, ObjectToFact(1))
    stage.answer().wait().round("661", "111").finish_turn()
    stage.plan().call(CY).do(CY, TellTwist("Again!", "wrath", flock="the twins"))
    assert [card.plays for card in stage.table.rules.cards] == [2]


def test_taking_back_a_twist_takes_its_flock_card_off_the_table():
    stage = Stage(2).plan().call(BO).do(BO, TellTwist("Boo.", "wrath", flock="A Ghost"), AskTakeBack(1))
    assert on_table(stage.do(ADA, AnswerTakeBack(True))) == []


def test_the_stalest_fact_makes_room_and_the_chronicle_keeps_it(monkeypatch):
    monkeypatch.setattr(cards, "MOST_CARDS", 2)
    stage = Stage().do(BO, QUILL, StateFact("One."), StateFact("Two."))
    assert [text for *_, text in on_table(stage)] == ["Owes everybody.", "Two."]
    assert len(in_the_tale(stage)) == 3


def test_a_pitch_that_is_taken_up_is_credited():
    stage = Stage().plan()
    assert stage.why_not(ADA, PitchTwist("Bees."))
    stage.do(CY, PitchTwist("Wasps."), PitchTwist("Bees."))
    assert [pitch.text for pitch in open_pitches(stage.table)] == ["Bees."]
    stage.call(BO).do(BO, TellTwist("Bees.", "wrath"))
    assert stage.table.story[-1].detail == "pitched by Cy" and not open_pitches(stage.table)
