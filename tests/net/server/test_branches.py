"""Copies of one table that have gone different ways, on a simulated LAN."""

from io import BytesIO

import pytest

from engine.lobby import SetReady, StartGame
from engine.presence import MarkAway, SetHabit
from engine.schema import digest
from net.protocol import auth
from net.storage.saves import parse_save
from tests.net.party import KEY, TABLE_ID, Party


def play(laptop, moves):
    for number in range(moves):
        laptop.do(SetHabit("auto-throw", number % 2 == 0))


def sides(laptop):
    return [len(parse_save(BytesIO(side), False).chain) for side in laptop.computer.store.asides]


@pytest.fixture
def evening():
    """Ada left early, and Bo and Cy played 75 more moves. The next evening only Ada's old copy is open."""
    party = Party("prophets")
    ada, bo, cy = party
    bo.do(SetReady())
    cy.do(SetReady())
    ada.do(StartGame())
    ada.session.close()
    party.until(lambda: party.hosts == [bo] and cy.status.state == "live")
    ada.crash()
    play(cy, 75)
    party.run(1)
    party.last_night = bo.peer.journal.chain.after(0)
    bo.crash()
    cy.crash()
    ada.start().peer.start_hosting()
    party.until(lambda: ada.status.state == "live")
    return party


def others_resume(party):
    for laptop in party.laptops[1:]:
        laptop.start()
    party.run(8)
    assert all(each.status.state == "live" for each in party)
    assert len({digest(each.table) for each in party}) == 1


def goes_on_from_last_night(party):
    return all(party.last_night in each.computer.store.data for each in party)


def test_the_hosts_automatic_moves_do_not_outweigh_an_evenings_play(evening):
    ada, bo, _ = evening
    stale = ada.table.moves
    evening.run(35)
    assert ada.table.moves > stale
    others_resume(evening)
    assert goes_on_from_last_night(evening) and not ada.status.other_copy
    assert not sides(bo) and not any(seat.away for seat in bo.table.seats)


def test_a_code_given_to_the_old_host_still_guards_the_table(evening):
    sealed = auth.sealed(auth.verifier_of("word", TABLE_ID), KEY, bytes(auth.SALT_BYTES))
    evening.laptops[0].peer.server.set_code(sealed)
    evening.run(3)
    others_resume(evening)
    assert goes_on_from_last_night(evening) and evening.join("Eve").peer.failure.needs_code


@pytest.mark.parametrize("switch", [True, False])
def test_if_people_played_on_both_the_owner_is_asked_once_and_the_other_is_set_aside(evening, switch):
    ada, bo, cy = evening
    play(ada, 2)
    others_resume(evening)
    other = ada.status.other_copy
    assert (other.moves_here, other.moves_there) == (2, 75) and ada.status.may_grant
    assert not cy.status.may_grant
    cy.session.choose_copy(True)
    evening.run(1)
    assert ada.status.other_copy == other
    ada.session.choose_copy(switch)
    evening.run(8)
    assert goes_on_from_last_night(evening) == switch and not ada.status.other_copy
    assert sides(bo)[0] >= other.since + 75 and bool(sides(ada)) == switch
    play(cy, 1)
    evening.run(1)
    assert len({digest(each.table) for each in evening}) == 1


def test_a_copy_with_only_automatic_moves_gives_way_unasked(evening):
    ada, bo, _ = evening
    evening.run(3)
    ada.peer.server.move(MarkAway(2))
    evening.run(1)
    ada.crash()
    bo.start().peer.start_hosting()
    ada.start()
    evening.run(8)
    assert evening.last_night in ada.computer.store.data and not bo.status.other_copy and not sides(ada)
