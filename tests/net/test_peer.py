"""Coming back, losing the host and failing disks, on a simulated LAN."""

from io import BytesIO

import pytest
from msgspec.structs import replace

from engine.lobby import SetReady, StartGame
from engine.ownership import GiveSeat
from engine.sandbox.moves import DrawChips, ReturnChips
from engine.schema import digest
from net.protocol.messages import Hand
from net.session import Declined, Moved, Notice
from net.storage.saves import parse_save
from tests.net.party import KEY, Laptop, Party


def draw(laptop, colour="red"):
    return laptop.do(DrawChips(colour, 1))


def united(party, laptops=None):
    laptops = laptops or party.laptops
    return len(party.hosts) == 1 and all(
        each.status.state == "live" and each.peer.client.live for each in laptops
    )


def test_a_sleeping_laptop_frees_its_pieces_and_gets_its_seat_back():
    party = Party()
    ada, bo, _ = party
    draw(bo)
    bo.session.show_hand(Hand(2, 0, 5, 5, chips=((1, 1),)))
    party.run(0.1)
    assert isinstance(ada.do(ReturnChips(1, 1)), Declined)
    bo.computer.island = 1
    party.run(4.5)
    assert isinstance(ada.do(ReturnChips(1, 1)), Moved) and bo.status.state == "reconnecting"
    party.run(55)
    bo.computer.island = 0
    assert party.until(lambda: united(party)) < 5
    party.run(1)
    assert bo.session.seats == (2,) and not bo.table.seat(2).away and bo.table == ada.table


@pytest.mark.parametrize("delay", [0.0, 0.004, 0.008, 0.012, 0.016, 0.02, 0.03])
def test_a_command_runs_once_wherever_the_link_breaks(delay):
    party = Party()
    ada, bo, _ = party
    number = bo.session.submit(2, DrawChips("red", 1))
    party.run(delay)
    for end in bo.computer.ends:
        end.reset()
    party.run(3)
    assert ada.table.count("red") == 1
    assert [type(each) for each in bo.seen(Moved | Declined) if each.number == number] == [Moved]


def test_continue_here_goes_to_one_player_first_and_later_to_all():
    party = Party()
    ada, bo, cy = party
    watcher = party.join("Watcher", watches=True)
    ada.crash(silently=True)
    assert 2 <= party.until(lambda: bo.status.may_take_over) <= 3.5
    assert not cy.status.may_take_over
    party.run(1)
    assert "Bo can continue" in cy.status.text
    party.run(12)
    assert cy.status.may_take_over and not watcher.status.may_take_over


def test_a_live_table_cannot_be_taken_over():
    party = Party()
    ada, bo, _ = party
    bo.session.take_over()
    party.run(5)
    assert party.hosts == [ada]


@pytest.mark.parametrize("multicast", [True, False])
def test_the_others_follow_a_new_host_within_five_seconds_and_so_does_the_old_one(multicast):
    party = Party()
    party.world.multicast = multicast
    ada, bo, cy = party
    draw(cy)
    ada.crash()
    party.until(lambda: bo.status.may_take_over)
    bo.session.take_over()
    assert party.until(lambda: united(party, [bo, cy])) < 5
    draw(cy)
    ada.start()
    party.until(lambda: united(party) and ada.table.count("red") == 2)
    assert party.hosts == [bo] and ada.session.seats == (1,)


def test_a_new_host_goes_on_from_the_longest_copy():
    party = Party()
    ada, bo, cy = party
    bo.computer.island = 1
    for _ in range(3):
        draw(cy)
    ada.crash()
    party.until(lambda: bo.status.may_take_over)
    party.run(3)
    bo.computer.island = 0
    bo.session.take_over()
    party.until(lambda: united(party, [bo, cy]))
    assert draw(bo).after.count("red") == 4 and not cy.computer.store.asides


def test_of_two_hosts_the_one_with_more_players_stays_and_the_others_moves_are_set_aside():
    party = Party()
    ada, bo, cy = party
    ada.computer.island = 1
    party.until(lambda: bo.status.may_take_over)
    bo.session.take_over()
    for _ in range(5):
        draw(ada, "blue")
    draw(cy)
    ada.computer.island = 0
    party.until(lambda: united(party))
    party.run(1)
    assert party.hosts == [bo] and digest(ada.table) == digest(bo.table)
    assert parse_save(BytesIO(ada.computer.store.asides[0]), False).state.table.count("blue") == 5
    assert any("side-1" in notice.text for notice in ada.seen(Notice))


def test_a_host_who_leaves_hands_the_table_over():
    party = Party()
    ada, bo, cy = party
    ada.session.close()
    assert party.until(lambda: party.hosts == [bo] and united(party, [bo, cy])) < 2
    assert isinstance(draw(cy), Moved)


def test_a_host_without_the_key_is_shown_no_token():
    party = Party()
    ada, bo, _ = party
    ada.crash()
    stranger = Laptop(party, "Eve").start(replace(party.header, key=b"a guess"))
    host = stranger.peer.start_hosting()
    party.run(10)
    assert list(host.connections.welcomed) == [stranger.peer.client.device]
    assert not [
        connection for connection in host.connections if connection.hello and not connection.link.local
    ]
    assert bo.status.state == "reconnecting"


def test_a_watcher_never_gets_the_key_and_no_save_holds_a_token():
    party = Party()
    watcher = party.join("Watcher", watches=True)
    assert KEY not in watcher.computer.store.data and KEY in party.laptops[1].computer.store.data
    assert not any(b"token of" in each.computer.store.data for each in party)


def test_a_player_on_a_new_device_is_given_their_old_seat():
    party = Party("prophets", ("Ada", "Bo"))
    ada, bo = party
    bo.do(SetReady())
    ada.do(StartGame())
    bo.crash()
    again = party.join("Bo again")
    assert again.table.seat(again.seat).status == "waiting" and not again.peer.journal.header.key
    ada.do(GiveSeat(2, again.seat))
    party.until(lambda: again.session.seats == (2,) and again.peer.journal.header.key)


def test_a_full_disk_pauses_the_table_and_loses_nothing():
    party = Party()
    ada, bo, cy = party
    ada.computer.store.full = True
    number = bo.session.submit(2, DrawChips("red", 1))
    party.until(lambda: cy.status.state == "paused")
    assert "no space left" in cy.status.text and "paused" in draw(cy).reason and not bo.answer(number)
    ada.computer.store.full = False
    party.until(lambda: bo.answer(number) and cy.status.state == "live")
    reading = parse_save(BytesIO(ada.computer.store.data), False)
    assert not reading.damage and reading.state.table.count("red") == 1


def test_a_players_full_disk_stops_nobody_and_catches_up():
    party = Party()
    ada, bo, _ = party
    bo.computer.store.full = True
    assert isinstance(draw(bo), Moved)
    party.until(lambda: bo.seen(Notice))
    bo.computer.store.full = False
    party.run(1)
    assert parse_save(BytesIO(bo.computer.store.data), False).state.table == ada.table
