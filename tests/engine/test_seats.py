import pytest

from engine.dice import LandDice
from engine.lobby import SetOptions, SetOrder, SetReady, StartGame
from engine.ownership import GiveSeat, HandToBot, PassOwnership, SetLock
from engine.presence import MarkAway, SetHabit
from engine.seats import AddBot, AddPlayer, Admit, Remove, Rename
from engine.table import Intent, pause_reason, play, waiting_on, why_not
from tests.engine.tables import do, joined, refusal, started, table_of


def test_the_first_person_owns_the_table_and_it_passes_on_when_they_leave():
    table = do(table_of("prophets", 0), 0, AddBot("Imp"))
    table = joined(joined(table, "Ada"), "Bo")
    assert table.name(table.owner) == "Ada"
    table = do(table, table.owner, Remove(table.owner))
    assert table.name(table.owner) == "Bo"


def test_two_players_never_share_a_name_or_a_colour():
    table = joined(joined(table_of("prophets", 1), "ada", "second"), "Ada", "third")
    assert [seat.name for seat in table.seats] == ["Ada", "ada 2", "Ada 3"]
    assert [seat.colour for seat in table.seats] == [0, 1, 2]


def test_a_ninth_player_is_refused_with_the_limit():
    assert "8" in refusal(table_of("prophets", 8), Intent("ninth", 0, 0, AddPlayer("Io")))


def test_nobody_acts_for_a_seat_of_another_device():
    table = table_of("prophets", 2)
    assert refusal(table, Intent("bo", 1, 0, Rename("Fool"))) == "That seat is Ada’s."
    assert "only watch" in refusal(table, Intent("watcher", 0, 0, SetLock(True)))
    assert refusal(table, Intent("bo", 2, 0, LandDice(()))) == "Only the host can do that."


def test_a_seat_goes_to_the_device_that_asked_whatever_it_claims():
    _, table = play(table_of("prophets", 1), Intent("bo", 0, 0, AddPlayer("Bo", device="")))
    assert (table.seat(2).device, table.seat(2).bot) == ("bo", False)


@pytest.mark.parametrize(
    "command",
    [
        SetLock(True),
        Remove(1),
        AddBot("Imp"),
        PassOwnership(2),
        HandToBot(1, True),
        SetOrder((2, 1)),
        StartGame(),
    ],
)
def test_the_owners_controls_are_the_owners_alone(command):
    assert "Only Ada" in why_not(table_of("prophets", 2), 2, command)


def test_a_locked_table_still_takes_a_player_at_a_seated_device():
    table = do(table_of("prophets", 1), 1, SetLock(True))
    assert "locked" in refusal(table, Intent("bo", 0, 0, AddPlayer("Bo")))
    assert joined(table, "Bo", "ada").seats_of("ada") == (1, 2)


def test_play_starts_once_everyone_else_is_ready():
    assert "needs 2" in why_not(table_of("prophets", 1), 1, StartGame())
    table = table_of("prophets", 2)
    assert why_not(table, 1, StartGame()) == "Waiting for Bo to be ready."
    assert do(do(table, 2, SetReady()), 1, StartGame()).started


def test_the_lobby_sets_the_order_and_the_options():
    table = table_of("prophets", 3)
    assert do(table, 1, SetOrder((3, 1, 2))).playing == (3, 1, 2)
    assert "once" in why_not(table, 1, SetOrder((1, 1, 2)))
    assert do(table, 1, SetOptions(("generous-bank",))).options == ("generous-bank",)
    assert "generous-bank" in why_not(table, 1, SetOptions(("free-beer",)))


def test_a_new_turn_order_needs_everyones_consent_again():
    table = do(do(table_of("prophets", 2), 2, SetReady()), 1, SetOrder((2, 1)))
    assert why_not(table, 1, StartGame()) == "Waiting for Bo to be ready."


def test_a_latecomer_watches_until_the_owner_seats_them_last():
    table = joined(started("prophets", 2), "Cy")
    assert (table.seat(3).status, table.playing) == ("waiting", (1, 2))
    assert do(table, 1, Admit(3)).playing == (1, 2, 3)


def test_a_player_on_a_new_device_can_be_given_their_old_seat():
    table = do(joined(started("prophets", 2), "Bo", "phone"), 1, GiveSeat(2, 3))
    assert (table.seats_of("phone"), table.seats_of("bo")) == ((2,), ())


def test_any_action_brings_an_away_player_back():
    table = do(started("prophets", 3), 2, MarkAway(2))
    assert table.present == (1, 3)
    assert 2 not in waiting_on(table)
    table = do(table, 2, SetHabit("never-bump", True))
    assert (table.present, table.seat(2).habits) == ((1, 2, 3), ("never-bump",))


def test_play_pauses_below_two_players():
    table = do(started("prophets", 2), 2, Remove(2))
    assert "2 players" in pause_reason(table)
    assert waiting_on(table) == ()
    assert pause_reason(do(table, 1, AddBot("Imp"))) is None
