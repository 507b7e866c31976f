"""The host's duties, on a table that runs on a clock of the test's own."""

from concurrent.futures import Future
from random import Random

import pytest

import assets
from engine.bots import Bot
from engine.dice import LandDice, Throw
from engine.fold import evolve, new_table
from engine.handling import MoveChips
from engine.lobby import SetReady, StartGame
from engine.presence import MarkAway, SetHabit
from engine.prophets.turns.traits import ShowingTraits
from engine.rolls import owed_roll
from engine.sandbox.moves import AddDice, DrawChips, RemoveDice, ReturnChips, TidyUp
from engine.schema import digest
from engine.seats import AddBot
from engine.table import Refused, finished, timer, waiting_on
from engine.throwing.placing import place_without_physics
from engine.throwing.throw import Tumble
from engine.throwing.track_header import Header, write_header
from net import TableError
from net.in_process import InProcessTable
from net.protocol.messages import Hand
from net.server import server
from net.server.command_queue import BUG
from net.session import Declined, HandSeen, HoldDenied, Moved


def answer(session, command, seat=None):
    number = session.submit(session.seats[0] if seat is None else seat, command)
    return next(
        each for each in session.poll() if isinstance(each, Moved | Declined) and each.number == number
    )


def of_kind(session, kind):
    return [update for update in session.poll() if isinstance(update, kind)]


def game(name="prophets", people=("Ada", "Bo"), bots=0, **terms):
    room = InProcessTable(name, **{"draw": Random(1).randrange, "bot": Bot(assets.deck, Random(1)), **terms})
    sessions = [room.join(person) for person in people]
    for session in sessions:
        answer(session, SetReady())
    for _ in range(bots):
        room.move(AddBot("Bot"))
    room.move(StartGame())
    return room, *sessions


def play_until(room, condition):
    bot = Bot(assets.deck, Random(2))
    for _ in range(500):
        if condition(room.table):
            return
        for seat in waiting_on(room.table)[:1]:
            room.move(bot.choose(room.table, seat), seat)
        if not waiting_on(room.table) and not condition(room.table):
            room.advance(1)
    raise AssertionError("the game never came to it")


@pytest.fixture
def felt():
    """Ada and Bo at a sandbox with stack 1, of five chips, and dice 2 to 5."""
    room = InProcessTable("sandbox")
    ada, bo = room.join("Ada"), room.join("Bo")
    answer(ada, DrawChips("red", 5))
    answer(ada, AddDice(4))
    bo.poll()
    return room, ada, bo


def test_a_late_watcher_has_exactly_the_hosts_state_and_journal(felt):
    room = felt[0]
    watcher, table = room.join(), new_table("sandbox", "Table")
    for move in watcher.moves():
        table = evolve(table, move)
    assert digest(table) == digest(watcher.table) == digest(room.table)


def test_nobody_acts_for_anothers_seat_or_as_the_host(felt):
    room, ada, bo = felt
    assert answer(bo, TidyUp(), seat=1).reason == "That seat is Ada’s."
    assert isinstance(answer(room.join(), TidyUp(), seat=0), Declined)
    assert answer(ada, LandDice(room.table.felt.dice)).reason == "Only the host can do that."


def test_a_ninth_player_is_told_that_the_table_is_full():
    room = InProcessTable("sandbox")
    for _ in range(8):
        room.join("Ada")
    with pytest.raises(TableError, match="seats 8"):
        room.join("Ada")


def test_eight_moves_at_one_instant_all_land():
    room = InProcessTable("sandbox")
    players = [room.join(f"P{number}") for number in range(8)]
    for player in players:
        player.submit(player.seats[0], DrawChips("red", 1))
    room.pump()
    assert room.table.count("red") == 8


def test_a_long_burst_of_commands_lands_in_order(felt):
    _, ada, _ = felt
    numbers = [ada.submit(1, DrawChips("blue", 1)) for _ in range(200)]
    assert [update.number for update in of_kind(ada, Moved)] == numbers


def test_limits_are_named_in_the_refusal(felt):
    _, ada, _ = felt
    assert "80 dice" in answer(ada, AddDice(300)).reason
    assert "64 KiB" in answer(ada, DrawChips("x" * 70_000, 1)).reason
    assert "out of range" in answer(ada, DrawChips("red", -1)).reason


def test_a_bug_in_a_rule_discards_only_that_command(felt, monkeypatch, caplog):
    room, ada, _ = felt
    monkeypatch.setattr(server, "play", lambda table, intent: 1 / 0)
    before = room.table
    assert answer(ada, TidyUp()).reason == BUG
    assert room.table is before and "ZeroDivisionError" in caplog.text
    monkeypatch.undo()
    assert isinstance(answer(ada, AddDice(1)), Moved)


def test_a_refused_host_move_raises(felt):
    with pytest.raises(Refused, match="Bots need"):
        felt[0].move(AddBot("Bot"))


def test_of_two_who_grab_one_stack_the_second_is_told(felt):
    _, ada, bo = felt
    ada.show_hand(Hand(1, 0, 5, 5, chips=((1, 1),)))
    bo.show_hand(Hand(2, 0, 6, 6, chips=((1, 1),)))
    assert of_kind(bo, HoldDenied) == [HoldDenied(0, "Ada is holding that.")]
    assert of_kind(ada, HandSeen) == [HandSeen(Hand(2, 0, 6, 6))]


@pytest.mark.parametrize(
    "command", [MoveChips(1, 1, 9, 9), ReturnChips(1, 1), RemoveDice((2,)), Throw(0, 0, 0, 0, (2, 3))]
)
def test_a_piece_in_anothers_hand_cannot_be_moved(felt, command):
    _, ada, bo = felt
    ada.show_hand(Hand(1, 0, 5, 5, chips=((1, 1),), dice=(2,)))
    assert answer(bo, command).reason == "Ada is holding that."
    assert isinstance(answer(ada, command), Moved)


def test_a_lease_lasts_while_it_is_renewed_and_ends_in_silence(felt):
    room, ada, bo = felt
    for _ in range(5):
        ada.show_hand(Hand(1, 0, 5, 5, dice=(2,)))
        room.advance(1)
    assert not of_kind(ada, HoldDenied)
    room.advance(3)
    assert of_kind(ada, HoldDenied) and of_kind(bo, HandSeen)[-1].hand.gone
    assert isinstance(answer(bo, RemoveDice((2,))), Moved)


def test_a_transfer_ends_the_hold_on_its_chips(felt):
    room, ada, _ = felt
    ada.show_hand(Hand(1, 3, 5, 5, chips=((1, 2),)))
    room.move(ReturnChips(1, 1), 2)
    assert [denied.hand for denied in of_kind(ada, HoldDenied)] == [3]


def test_nobody_lifts_anothers_chips_and_a_watcher_has_no_hand():
    room, ada, bo = game()
    play_until(room, lambda table: table.count("plot:1"))
    bo.show_hand(Hand(2, 0, 5, 5, chips=((room.table.felt.stacks_of("plot:1")[0].id, 1),)))
    assert of_kind(bo, HoldDenied)[0].reason == "Those chips are Ada’s."
    ada.poll()
    room.join().show_hand(Hand(1, 0, 5, 5))
    bo.show_hand(Hand(1, 1, 5, 5))
    assert not of_kind(ada, HandSeen)


def test_moves_go_on_while_dice_are_worked_out_and_the_next_throw_meets_them():
    throws = []
    room = InProcessTable(
        "sandbox", thrower=lambda request: throws.append((request, Future())) or throws[-1][1]
    )
    ada, bo = room.join("Ada"), room.join("Bo")
    answer(ada, AddDice(4))
    first = ada.submit(1, Throw(100, 300, 0, 0, (1, 2)))
    bo.submit(2, Throw(800, 300, 0, 0, (3, 4)))
    assert answer(bo, Throw(0, 0, 0, 0, (1,))).reason == "Those dice are already in the air."
    assert isinstance(answer(bo, DrawChips("red", 1)), Moved) and len(throws) == 1

    track = write_header(Header(2, 90, 0))
    throws[0][1].set_result(Tumble(place_without_physics(throws[0][0]).dice, track))
    assert [(moved.number, moved.track) for moved in of_kind(ada, Moved)][-1] == (first, track)
    assert [die.id for die in throws[1][0].airborne[0].dice] == [1, 2]


def test_the_host_throws_for_a_player_who_likes_that():
    room, ada, _ = game()
    answer(ada, SetHabit("auto-throw", True))
    play_until(room, lambda table: owed_roll(table, 1) and owed_roll(table, 2))
    room.advance(10)
    assert not owed_roll(room.table, 1) and owed_roll(room.table, 2)


def test_the_window_to_object_starts_once_the_answer_has_been_read():
    room, ada, _ = game(people=("Ada", "Bo"))
    play_until(room, lambda table: isinstance(table.top, ShowingTraits))
    room.advance(0.2)
    assert not ada.status.counting
    while not ada.status.counting:
        room.advance(0.1)
    room.advance(timer(room.table).seconds - 0.3)
    assert isinstance(room.table.top, ShowingTraits)
    room.advance(0.5)
    assert not isinstance(room.table.top, ShowingTraits)


def test_anyone_may_mark_away_only_a_player_awaited_for_thirty_seconds():
    room, _, bo, _ = game(people=("Ada", "Bo", "Cy"))
    room.advance(29, step=1)
    assert "30 seconds" in answer(bo, MarkAway(3)).reason
    room.advance(2, step=1)
    assert 3 in bo.status.overdue and isinstance(answer(bo, MarkAway(3)), Moved)
    room.advance(5, step=1)
    assert room.table.seat(3).away


def test_the_owner_and_oneself_need_not_wait_to_mark_away():
    _, ada, bo, _ = game(people=("Ada", "Bo", "Cy"))
    assert isinstance(answer(ada, MarkAway(3)), Moved) and isinstance(answer(bo, MarkAway(2)), Moved)


def test_an_absent_owner_is_marked_away_loses_the_table_and_comes_back():
    room, ada, bo = game()
    ada.close()
    room.advance(29, step=1)
    assert bo.status.disconnected == (1,) and not room.table.seat(1).away
    room.advance(4, step=1)
    assert room.table.seat(1).away and room.table.owner == 2
    assert room.join("Ada").seats == (1,)
    room.advance(1)
    assert not room.table.seat(1).away


def test_a_lobby_seat_that_is_long_gone_is_freed():
    room = InProcessTable("prophets")
    room.join("Ada")
    room.join("Bo").close()
    room.advance(100, step=5)
    assert [seat.name for seat in room.table.seats] == ["Ada"]


@pytest.mark.parametrize("name", ["prophets", "disconnect"])
def test_bots_alone_finish_a_game(name):
    (room,) = game(name, people=(), bots=2, pace=0)
    for _ in range(3000):
        if not finished(room.table):
            room.advance(0.5, step=0.5)
    assert finished(room.table)


def test_bots_hold_still_while_no_person_is_there():
    room, ada = game(people=("Ada",), bots=2)
    play_until(room, lambda table: waiting_on(table) in ((2,), (3,)))
    ada.close()
    before = room.table
    room.advance(60, step=1)
    assert room.table is before
    room.join("Ada")
    room.advance(15)
    assert room.table.moves > before.moves


def test_bots_leave_more_time_after_a_line_than_after_a_vote():
    (room,) = game(people=(), bots=3)
    watcher, pauses, last = room.join(), {True: [], False: []}, None
    for tick in range(2500):
        room.advance(0.1)
        for moved in of_kind(watcher, Moved):
            if last:
                pauses[last[1]].append(tick - last[0])
            entry = moved.after.story[-1] if moved.after.story != moved.before.story else None
            last = tick, bool(entry and entry.kind in ("twist", "narration") and len(entry.text) > 50)
    assert min(pauses[True]) >= 20 and min(pauses[False]) < 10


def test_a_bot_that_is_not_awaited_is_asked_once_a_prompt():
    asked = []

    class Counting(Bot):
        def choose(self, table, seat):
            if seat not in waiting_on(table):
                asked.append((seat, table.prompt_opened))
            return super().choose(table, seat)

    (room,) = game(people=(), bots=3, bot=Counting(assets.deck, Random(1)))
    room.advance(120, step=0.5)
    assert asked and len(asked) == len(set(asked))
