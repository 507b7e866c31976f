"""Admitting connections: the handshake, the code, and the limits."""

import pytest

from engine.ownership import SetLock
from engine.sandbox.moves import DrawChips
from engine.seats import Remove
from net.protocol import auth, limits
from net.protocol.codec import client_reader, encode, framed
from net.protocol.messages import Fetch, Goodbye, Greeting, Heartbeat, Hello, Probe, Recorded, Submit, Welcome
from net.session import Declined, Moved, Notice
from tests.net.party import TABLE_ID, Party
from tests.net.world import PORT, End

PROBE = framed(Probe(limits.PROTOCOL, b"nonce"))


def hello(token=b"token", **terms):
    return framed(Hello(token, b"visit", None, (), **terms))


class Caller:
    """A bare connection to the party's host."""

    def __init__(self, party, data=b"", computer=None):
        self.party, self.heard, self.closed = party, [], False
        self.link = (computer or party.world.computer()).connect((party.hosts[0].computer.address, PORT))
        reader = client_reader()
        self.link.on_data = lambda data: self.heard.extend(
            m for byte in data for m in reader.feed(bytes([byte]))
        )
        self.link.on_close = lambda _: setattr(self, "closed", True)
        self.say(data)

    def say(self, data):
        if data:
            self.link.send(data)
        self.party.run(0.05)

    @property
    def farewell(self):
        assert self.closed
        return self.heard[-1].reason

    def got(self, kind):
        return [message for message in self.heard if isinstance(message, kind)]


@pytest.fixture
def party():
    party = Party(names=("Ada", "Bo"))
    yield party
    assert isinstance(party.laptops[0].do(DrawChips("red", 1)), Moved), "the table was disturbed"


def test_the_protocol_works_a_byte_at_a_time(party):
    caller = Caller(party)
    commands = (0, ["add-player", "Cy"]), (3, ["draw-chips", "blue", 2])
    submits = [
        framed(Submit(number + 1, seat, 0, 0, encode(plain))) for number, (seat, plain) in enumerate(commands)
    ]
    for byte in b"".join([PROBE, hello(), *submits]):
        caller.link.send(bytes([byte]))
    party.run(1)
    assert caller.got(Greeting) and caller.got(Welcome) and len(caller.got(Recorded)) == 2
    assert party.laptops[1].table.count("blue") == 2


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"GET / HTTP/1.1\r\n\r\n", "64 KiB"),
        (b"\0\0\0\2\xc1\xc1", "not a Prophets’ Table message"),
        (hello(), "out of turn"),
        (PROBE + framed(Fetch(0)), "out of turn"),
        (PROBE + hello() + hello(b"another"), "out of turn"),
        (framed(Probe(limits.PROTOCOL + 1)), "the host must update"),
        (framed(Probe(limits.PROTOCOL - 1)), "update Prophets’ Table on this machine"),
        (PROBE + hello() + framed(Heartbeat()) * 5000, "2,000 messages a second"),
    ],
    ids=range(8),
)
def test_bad_input_gets_a_clear_goodbye(party, data, words):
    assert words in Caller(party, data).farewell


def test_a_caller_has_five_seconds_to_say_hello(party):
    caller = Caller(party, PROBE)
    party.run(4.5)
    assert not caller.closed
    party.run(1)
    assert "5 seconds" in caller.farewell


def test_connections_are_limited(party):
    computer = party.world.computer()
    callers = [Caller(party, computer=computer) for _ in range(limits.CONNECTIONS - 1)]
    assert "64 connections" in callers[-1].farewell and not callers[-2].closed


def test_watchers_are_limited_but_leave_room_for_players(party):
    callers = [Caller(party, PROBE + hello(bytes([n]), watching=True)) for n in range(limits.WATCHERS + 1)]
    assert "32 watchers" in callers[-1].farewell and not callers[-2].closed
    assert party.join("Cy").session.seats


def test_a_client_that_does_not_read_is_dropped(party, monkeypatch):
    monkeypatch.setattr(limits, "SEND_QUEUE", 500)
    caller, host = Caller(party, PROBE + hello()), party.hosts[0].peer.server
    caller.link.deaf = True
    for _ in range(12):
        caller.say(framed(Heartbeat()))
        assert isinstance(party.laptops[1].do(DrawChips("red", 1)), Moved)
    assert auth.device_of(b"token") not in host.connections.welcomed


def test_a_seat_opened_in_a_second_place_closes_the_first(party):
    bo = party.laptops[1]
    Caller(party, PROBE + hello(bo.token))
    party.until(lambda: bo.status.state == "live")
    Caller(party, PROBE + hello(bo.token))
    assert bo.status.state == "closed" and "another window" in bo.status.text


def test_a_late_hello_from_a_crashed_window_does_not_cost_a_player_the_seat(party):
    bo = party.laptops[1]
    Caller(party, PROBE + hello(bo.token))
    party.run(10)
    assert isinstance(bo.do(DrawChips("red", 1)), Moved)


def test_a_locked_table_seats_nobody_new(party):
    party.laptops[0].do(SetLock(True))
    assert "locked" in party.join("Cy").seen(Declined)[0].reason


def set_code(party, laptop, code):
    laptop.updates.clear()
    laptop.session.set_code(code)
    party.until(lambda: laptop.seen(Notice))
    return laptop.seen(Notice)[0].text


def test_a_code_is_needed_and_never_sent_in_the_clear(party, monkeypatch):
    sent, send = [], End.send
    monkeypatch.setattr(End, "send", lambda end, data: (sent.append(data), send(end, data)))
    ada, bo = party
    assert "Only Ada" in set_code(party, bo, "mine")
    set_code(party, ada, "Swordfish")
    assert party.join("None", watches=True).peer.failure.needs_code
    assert "not this table’s code" in party.join("Wrong", code="trout").status.text
    assert party.join("Right", code=" sword FISH").session.seats
    traffic = b"".join(sent)
    assert b"swordfish" not in traffic.lower() and auth.verifier_of("swordfish", TABLE_ID) not in traffic
    set_code(party, ada, "")
    assert party.join("Later").session.seats


def test_guesses_at_the_code_are_slowed(party):
    set_code(party, party.laptops[0], "swordfish")
    computer = party.world.computer()
    farewells = [Caller(party, PROBE + hello(code_proof=b"guess"), computer).farewell for _ in range(5)]
    assert ["Too many" in farewell for farewell in farewells] == [False, False, False, True, True]


def test_the_code_outlives_the_host():
    party = Party()
    ada, bo, _ = party
    set_code(party, ada, "swordfish")
    party.run(1)
    ada.session.close()
    party.until(lambda: party.hosts == [bo])
    assert party.join("None").status.state == "closed" and party.join("Right", code="swordfish").session.seats


def test_a_removed_player_is_told_and_a_new_code_keeps_them_out(party):
    ada, bo = party
    ada.do(Remove(2))
    party.until(lambda: bo.status.state == "closed")
    assert "removed" in bo.status.text
    set_code(party, ada, "new")
    bo.crash()
    bo.start()
    party.until(lambda: bo.status.state == "closed")
    assert bo.peer.failure.needs_code


def test_a_goodbye_can_be_read_by_any_release():
    assert encode(Goodbye("Bye")) == encode(["goodbye", "Bye", True, False, False])
    assert encode(Probe(1)) == encode(["knock", 1, b"", None])
