import pytest

from engine.ownership import ReturnSeat, SetLock
from engine.records import NOBODY
from engine.sandbox.moves import DrawChips
from engine.seats import AddPlayer, Remove
from net.relay import Relay
from net.session import Declined
from tests.net.party import Party


class Room:
    """Ada hosts, Bo has a laptop, and phones come by way of Ada's machine."""

    def __init__(self):
        self.party = Party(names=("Ada", "Bo"))
        self.ada, self.bo = self.party
        self.hosting = []
        self.relay = Relay(self.ada.peer)
        self.relay.follow_hosting(self.hosting.append)

    def phone(self, secret, name=None, code="", remote="10.0.0.9"):
        session = self.relay.join(secret, code, remote)
        self.wait(session)
        if name:
            session.submit(NOBODY, AddPlayer(name))
            self.wait(session)
        return session

    def wait(self, session, seconds=1):
        self.party.run(seconds)
        return session.poll()

    def lose(self, session):
        seat = session.seats[0]
        session.close()
        self.party.run(1)
        return seat


@pytest.fixture
def room():
    return Room()


def test_a_relayed_device_keeps_its_seat_and_is_never_the_heir(room):
    room.bo.crash()
    cy = room.phone(b"cy", "Cy")
    room.wait(cy, 20)
    assert cy.status.state == "live" and cy.seats[0] not in cy.status.disconnected
    assert not room.ada.peer.server.auto_moves.heirs()
    seat = room.lose(cy)
    assert room.phone(b"cy").seats == (seat,)


def test_the_code_the_lock_and_removal_apply(room):
    cy = room.phone(b"cy", "Cy")
    room.ada.session.set_code("owl")
    room.ada.do(Remove(cy.seats[0]))
    room.wait(cy)
    assert "removed you" in cy.status.text
    assert room.phone(b"cy").peer.failure.needs_code
    room.ada.do(SetLock(True))
    di = room.phone(b"di", "Di", code="OWL")
    assert di.status.state == "live" and not di.seats


def test_wrong_codes_bar_only_the_phone_that_guessed(room):
    room.ada.session.set_code("owl")
    room.party.run(1)
    for _ in range(4):
        guesser = room.phone(b"eve", code="bat")
    assert "Too many wrong codes" in guesser.status.text
    assert room.phone(b"cy", code="owl", remote="10.0.0.10").status.state == "live"


def test_it_can_act_for_no_other_seat_and_cannot_give_itself_one(room):
    cy = room.phone(b"cy", "Cy")
    cy.submit(room.bo.seat, DrawChips("red", 1))
    cy.submit(cy.seats[0], ReturnSeat(room.bo.seat, cy.peer.client.device))
    reasons = [update.reason for update in room.wait(cy) if isinstance(update, Declined)]
    assert reasons == ["That seat is Bo’s.", "Only the host can do that."]


def test_the_address_reaches_every_screen_and_the_end_of_hosting_is_told(room):
    room.relay.advertise("10.0.0.1:4747")
    room.party.run(1)
    assert room.bo.status.phone_address == "10.0.0.1:4747"
    room.ada.peer.close()
    assert room.hosting == [True, False]


def test_one_grant_from_the_owner_returns_a_seat_even_at_a_locked_table(room):
    seat = room.lose(room.phone(b"cy", "Cy"))
    room.ada.do(SetLock(True))
    new, rival = room.phone(b"cy again"), room.phone(b"eve")
    new.claim(seat)
    room.party.run(1)
    rival.claim(seat)
    for session in (new, room.bo.session):
        session.claim(seat, grant=True)
    room.wait(new, 40)
    assert not new.seats and room.ada.status.claims == (seat,)
    assert room.ada.status.may_grant and not room.bo.status.may_grant
    room.ada.session.claim(seat, grant=True)
    room.wait(new)
    assert new.seats == (seat,) and not room.ada.status.claims


def test_the_seat_of_a_player_who_is_here_cannot_be_claimed(room):
    eve = room.phone(b"eve")
    eve.claim(room.bo.seat)
    room.wait(eve)
    assert not eve.status.claims


@pytest.mark.parametrize("locked", [False, True])
def test_with_nobody_to_ask_a_claim_is_granted_after_a_wait_unless_the_table_is_locked(room, locked):
    seat = room.lose(room.phone(b"cy", "Cy"))
    room.ada.do(SetLock(locked))
    room.bo.crash()
    room.ada.peer.client.hang_up()
    room.ada.peer.client = None
    new = room.phone(b"cy again")
    new.claim(seat)
    room.wait(new, 25)
    assert not new.seats
    room.wait(new, 10)
    assert bool(new.seats) != locked
