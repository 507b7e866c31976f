from random import Random

import msgspec

from engine.fold import evolve
from engine.presence import MarkAway
from engine.records import CHANGED
from engine.rolls import plain_throw
from engine.sandbox.moves import AddDice, DrawChips
from engine.schema import digest, schema
from engine.simulation import perform
from engine.story.entries import KEPT, StoryEntry, extended, whole_story
from engine.table import TOO_LATE, Intent, waiting_on, why_not
from engine.takeback import MOST_MOVES, AnswerTakeBack, AskTakeBack
from tests.engine.tables import do, joined, refusal, table_of


def drawn_three_times():
    table = table_of("sandbox", 3)
    for count in (1, 2, 4):
        table = do(table, 1, DrawChips("red", count))
    return table


def test_moves_go_back_only_when_everyone_has_agreed():
    table = do(drawn_three_times(), 1, AskTakeBack(2))
    assert waiting_on(table) == (2, 3)
    table = do(table, 2, AnswerTakeBack(True))
    assert table.count("red") == 7
    assert "take-back" in why_not(table, 2, DrawChips("red", 1))
    table = do(table, 3, AnswerTakeBack(True))
    assert (table.count("red"), table.felt.stacks[0].count, table.chips.drawn) == (1, 1, 1)
    assert "2 moves taken back" in table.story[-1].text


def test_one_refusal_changes_nothing():
    before = drawn_three_times()
    table = do(do(do(before, 1, AskTakeBack(2)), 2, AnswerTakeBack(True)), 3, AnswerTakeBack(False))
    assert (table.chips, table.felt, table.take_back) == (before.chips, before.felt, None)


def test_an_away_player_holds_no_take_back_up():
    table = do(do(drawn_three_times(), 1, AskTakeBack(1)), 2, AnswerTakeBack(True))
    assert do(table, 3, MarkAway(3)).count("red") == 3


def test_a_take_back_is_called_off_when_somebody_comes_or_goes():
    table = joined(do(drawn_three_times(), 1, AskTakeBack(1)), "Di")
    assert (table.take_back, table.checkpoints, table.count("red")) == (None, (), 7)


def test_a_roll_is_never_taken_back():
    table = do(drawn_three_times(), 1, AddDice(2))
    table = do(table, 1, plain_throw(table, 1, tuple(die.id for die in table.felt.dice)))
    assert "roll" in why_not(table, 1, AskTakeBack(1))
    table = do(table, 1, DrawChips("red", 1))
    assert why_not(table, 1, AskTakeBack(2)) == "At most 1 move can be taken back."


def test_only_so_many_moves_are_remembered():
    table = table_of("sandbox", 1)
    for _ in range(MOST_MOVES + 5):
        table = do(table, 1, DrawChips("red", 1))
    assert do(table, 1, AskTakeBack(MOST_MOVES)).count("red") == 5


def test_a_take_back_replays_from_a_snapshot_and_rewinds_no_counter():
    table = do(do(drawn_three_times(), 1, AskTakeBack(3)), 2, AnswerTakeBack(True))
    snapshot = msgspec.msgpack.decode(msgspec.msgpack.encode(table), type=schema("sandbox").table)
    move, after = perform(table, 3, AnswerTakeBack(True), Random(0))
    assert digest(evolve(snapshot, move)) == digest(after)
    assert after.moves == table.moves + 1
    assert after.prompt > table.prompt


def test_an_answer_to_an_earlier_question_does_not_count_for_a_later_one():
    first = do(drawn_three_times(), 1, AskTakeBack(1))
    second = do(do(first, 2, AnswerTakeBack(False)), 1, AskTakeBack(3))
    assert refusal(second, Intent("cy", 3, first.prompt, AnswerTakeBack(True))) == TOO_LATE


def test_a_take_back_is_not_asked_of_moves_that_the_asker_has_not_seen():
    seen = drawn_three_times()
    later = do(seen, 2, DrawChips("blue", 1))
    assert refusal(later, Intent("ada", 1, seen.prompt, AskTakeBack(1, seen.moves))) == CHANGED


def test_the_whole_story_outlasts_what_the_state_keeps_and_loses_what_was_taken_back():
    tails = [()]
    for number in range(KEPT + 50):
        tails.append(extended(tails[-1], [StoryEntry("fact", str(number))]))
    tails.append(extended(tails[-1][:-2], [StoryEntry("note", "taken back")]))
    assert len(tails[-2]) == KEPT
    assert [entry.text for entry in whole_story(tails)] == [*map(str, range(KEPT + 48)), "taken back"]
