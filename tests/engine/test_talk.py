from engine.prophets.ending import TellEpilogue
from engine.prophets.turns.answer import AnswerTwist
from engine.prophets.turns.plan import StatePlan
from engine.prophets.turns.rounds import Round
from engine.prophets.turns.twist import TellTwist
from engine.prophets.votes.card_writing import AddCard, CorrectCard
from engine.prophets.votes.facts import ObjectToFact, StateFact
from engine.prophets.votes.motions import ProposeFinish
from engine.prophets.votes.vote import AcceptOutcome, CastVote, FlipVote, Vote
from engine.story import entries
from engine.story.chronicle import to_markdown
from engine.story.entries import tale_of
from engine.story.honours import honours
from engine.takeback import AnswerTakeBack, AskTakeBack
from engine.talk import Applaud, CaptionBeat, SetSpoken
from tests.engine.prophets.staging import ADA, BO, CY, Stage


def latest(stage, kind):
    return next(entry for entry in reversed(stage.table.story) if entry.kind == kind)


def spoken_turn():
    stage = Stage().do(ADA, SetSpoken(True), StatePlan("")).bid(1).call(BO)
    return stage.do(BO, TellTwist("", "wrath")).do(ADA, AnswerTwist("", "wrath"))


def test_at_a_table_that_talks_nobody_is_asked_to_narrate():
    stage = spoken_turn().round("611", "111")
    assert isinstance(stage.top, Round) and stage.told("narration") == [""]
    assert latest(stage.round("611", "111"), "narration").detail == "reached"


def test_a_chronicle_with_no_line_written_still_tells_what_happened():
    stage = spoken_turn().round("661", "111")
    page = to_markdown("Friday", "prophets", stage.table.story)
    assert "aloud" not in page and "The answer" not in page
    assert "Something gets in the way." in page and "The goal is reached" in page


def test_anyone_captions_a_line_and_a_take_back_leaves_the_caption():
    stage = Stage(2).do(ADA, StatePlan("")).bid(2)
    stage.do(BO, CaptionBeat(latest(stage, "plan").number, "Steal the moon"), AskTakeBack(1))
    assert "Steal the moon" in to_markdown("", "prophets", stage.do(ADA, AnswerTakeBack(True)).table.story)
    assert stage.why_not(BO, CaptionBeat(latest(stage, "chapter").number, "No"))


def test_a_line_that_has_left_the_state_can_still_be_captioned(monkeypatch):
    stage = Stage().do(ADA, StatePlan(""))
    early, plan = stage.table.story, latest(stage, "plan")
    monkeypatch.setattr(entries, "KEPT", 2)
    stage.do(BO, StateFact("One."), StateFact("Two."), CaptionBeat(plan.number, "Steal the moon"))
    assert plan not in stage.table.story
    assert [e.words for e in tale_of([*early, *stage.table.story]) if e.kind == "plan"] == ["Steal the moon"]


def test_the_caption_of_a_spoken_fact_fills_its_card_until_the_card_is_corrected():
    stage = Stage().do(ADA, StateFact(""))
    line = latest(stage, "fact").number
    stage.do(BO, CaptionBeat(line, "Eels can red."), CaptionBeat(line, "Eels can read."))
    assert stage.table.rules.cards[0].text == stage.table.rules.facts[0].text == "Eels can read."
    assert to_markdown("", "prophets", stage.table.story).count("Eels can read.") == 1
    stage.do(ADA, CorrectCard(1, "", "Eels can write.")).do(BO, CaptionBeat(line, "Eels."))
    assert stage.table.rules.cards[0].text == "Eels can write."


def test_an_honour_quotes_what_it_is_for():
    stage = Stage().plan().to_round(CY).round("661", "111").finish_turn()
    assert [each.reason for each in honours(tale_of(stage.table.story))] == [
        "Reached 1 goal: “Steal the bell”",
        "Told 1 twist: “A goose objects.”",
    ]


def test_a_line_is_applauded_once_by_each_other_player():
    stage = Stage().plan()
    applaud = Applaud(latest(stage, "plan").number)
    assert latest(stage.do(BO, applaud).do(CY, applaud), "plan").applause == (BO, CY)
    assert stage.why_not(ADA, applaud) and stage.why_not(BO, applaud)


def test_the_chronicle_has_commandments_cards_bought_votes_and_honours():
    stage = Stage().do(BO, AddCard("place", "The Crypt", "Damp."), StateFact("Eels can read."))
    stage.do(CY, ObjectToFact(2)).do(ADA, CastVote(True)).do(BO, FlipVote(CY, "plot"))
    while stage.table.find_frame(Vote):
        stage.do(stage.awaited[0], AcceptOutcome())
    stage.plan().to_round(CY).round("661", "111").finish_turn()
    stage.do(BO, Applaud(latest(stage, "twist").number)).do(ADA, ProposeFinish()).all_vote()
    for seat in ADA, BO, CY:
        stage.do(seat, TellEpilogue("Rests."))
    given = honours(tale_of(stage.table.story))
    assert [(each.title, each.who) for each in given] == [
        ("The Crowd’s Darling", "Cy"),
        ("The Chosen One", "Ada"),
        ("The Silver Tongue", "Bo"),
    ]
    page = to_markdown("Friday", "prophets", stage.table.story)
    parts = "“Never apologise”", "Bo buys Cy’s vote", "**The Crypt** (Place)", "for “A goose objects.”"
    assert [part for part in parts if part not in page] == []
