"""What is under a cup reaches one device, and outlasts all but the loss of both host and holder."""

import shutil

import msgspec
import pytest

import net
from engine.presence import MarkAway
from engine.sandbox.cups import CupLifted, CupPeeked, CupRolledAgain, cup_dice
from engine.sandbox.moves import LayOut, LiftCup, Peek, ShakeCup
from engine.secrets import Secret
from engine.takeback import AnswerTakeBack, AskTakeBack
from net import folders
from net.protocol import codec
from net.server.presence import LONG_GONE
from net.session import Moved
from net.storage.saves import delete_save
from tests.engine.sandbox.kit import KIT
from tests.net.party import Party
from tests.net.sessions import until


def faces(laptop, holder):
    return tuple(die.face for die in cup_dice(laptop.table, holder))


def events(laptop, kind):
    return [event for move in laptop.session.moves() for event in move.events if isinstance(event, kind)]


@pytest.fixture
def party():
    party = Party()
    ada, bo, _ = party
    ada.do(LayOut(KIT))
    party.run(1)
    bo.do(ShakeCup())
    return party


def take_over(party, heir, *others):
    party.laptops[0].crash()
    party.until(lambda: heir.status.may_take_over, 30)
    heir.session.take_over()
    party.until(lambda: heir.peer.server and all(each.status.state == "live" for each in (heir, *others)), 30)
    party.run(6)


def test_only_the_holders_device_learns_the_faces(party, monkeypatch):
    ada, bo, cy = party
    watcher, heard = party.join("Watcher", watches=True), b""
    for laptop in (ada, cy, watcher):
        receive = laptop.peer.client._receive

        def overhear(message, receive=receive):
            nonlocal heard
            heard += codec.encode(message)
            receive(message)

        monkeypatch.setattr(laptop.peer.client, "_receive", overhear)
    seen = tuple(die.face for die in cup_dice(bo.do(Peek()).after, 2))
    latecomer = party.join("Late", watches=True)
    party.run(2)
    before_lifting = heard + b"".join(each.computer.store.data for each in party)
    before_lifting += b"".join(data for each in (ada, cy) for data in each.computer.store.caches.values())
    assert [bool(each.computer.store.secrets) for each in (ada, bo, cy, watcher)] == [
        False,
        True,
        False,
        False,
    ]
    assert all(seen) and faces(bo, 2) == seen
    assert {faces(each, 2) for each in (ada, cy, watcher, latecomer)} == {(0,) * 5}
    bo.do(LiftCup())
    party.run(1)
    (peeked,), (lifted,) = events(cy, CupPeeked), events(cy, CupLifted)
    assert faces(watcher, 2) == seen and Secret(seen, lifted.salt).seal == peeked.seal
    assert peeked.seal in before_lifting and lifted.salt not in before_lifting
    assert msgspec.msgpack.encode(seen) not in before_lifting


def test_a_cup_survives_its_holders_restart_and_a_takeover(party):
    _, bo, cy = party
    bo.do(Peek())
    seen = faces(bo, 2)
    party.run(1)
    bo.crash()
    take_over(party, cy)
    bo.start()
    assert faces(bo, 2) == seen
    party.until(lambda: bo.status.state == "live", 30)
    bo.do(LiftCup())
    party.run(1)
    assert faces(cy, 2) == seen and not events(cy, CupRolledAgain)


def test_the_host_gives_a_holder_back_what_their_device_has_lost(party):
    _, bo, _ = party
    bo.do(Peek())
    seen = faces(bo, 2)
    party.run(1)
    bo.crash()
    bo.computer.store.secrets = b""
    bo.start()
    party.until(lambda: faces(bo, 2) == seen, 30)


def test_with_host_and_holder_lost_the_cup_is_rolled_again_and_everyone_is_told(party):
    _, bo, cy = party
    bo.do(Peek())
    party.run(1)
    bo.crash()
    take_over(party, cy)
    cy.peer.server.move(MarkAway(2))
    assert isinstance(cy.do(LiftCup(2)), Moved) and all(faces(cy, 2))
    assert "rolled again" in cy.table.story[-2].text


def test_marking_a_connected_player_away_does_not_open_their_cup(party):
    ada, bo, _ = party
    bo.do(Peek())
    ada.do(MarkAway(2))
    assert "still connected" in ada.do(LiftCup(2)).reason


def test_taking_back_a_shake_under_a_new_host_brings_back_the_same_faces(party):
    _, bo, cy = party
    bo.do(Peek())
    seen = faces(bo, 2)
    bo.do(ShakeCup())
    party.run(1)
    take_over(party, cy, bo)
    cy.peer.server.move(MarkAway(1))
    bo.do(AskTakeBack(1))
    party.run(1)
    cy.do(AnswerTakeBack(True))
    party.run(1)
    bo.do(LiftCup())
    assert faces(bo, 2) == seen


def test_a_cup_is_as_it_was_when_its_table_is_resumed_without_the_caches():
    session = net.play("sandbox", setup=KIT)
    try:
        for command in (ShakeCup(), Peek()):
            session.submit(1, command)
        until(session, lambda _: session.table.rules.seals)
        seen = [die.face for die in cup_dice(session.table, 1)]
    finally:
        session.close()
    shutil.rmtree(folders.cache())
    session = net.resume(session.save)
    try:
        session.submit(1, LiftCup())
        until(session, lambda _: session.table.rules.lifted)
        assert all(seen) and [die.face for die in cup_dice(session.table, 1)] == seen
    finally:
        session.close()
    delete_save(session.save)
    assert not list(session.save.parent.iterdir())


def test_a_player_who_is_long_gone_finds_their_seat_and_cup_as_they_were(party):
    ada, bo, _ = party
    bo.do(Peek())
    seen = faces(bo, 2)
    party.run(1)
    bo.crash()
    party.run(LONG_GONE + 10)
    assert ada.table.seat(2).away
    bo.start()
    party.until(lambda: not ada.table.seat(2).away, 30)
    assert faces(bo, 2) == seen
