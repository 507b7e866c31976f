"""One machine's part in a table: a client, a host or both, and the changes between them."""

import logging
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from engine.text import one_line
from net import limits, loopback
from net.addresses import is_loopback, typed
from net.client.calls import Call, Caller
from net.client.client import Client, Visitor
from net.errors import TableError, cause
from net.host.host import Host, Staff
from net.journal import Journal
from net.ledger import AnyLedger
from net.machine import Address, Door, Job, Link, Listener, Machine
from net.mailbox import Mailbox
from net.messages import Goodbye, Greeting, Handover
from net.replay import replayed
from net.session import Notice, Status
from net.statuses import closed_status, live_status, lost_status
from net.versions import mismatch

log = logging.getLogger(__name__)

OWN_HOST: Address = ("", 0)
_REDIAL = 0.5
_RIVAL_WATCH = 1.5
_WRITE_BEHIND = 0.25
_MOST_LEADS = 48


class Node:
    def __init__(
        self,
        journal: Journal,
        ledger: AnyLedger | None,
        machine: Machine,
        staff: Callable[[], Staff],
        visitor: Visitor | None,
        door: Door | None = None,
    ) -> None:
        """`ledger` is the journal's last state, if that is known. A host alone has no `visitor`."""
        self.journal = journal
        self.mailbox = Mailbox()
        self.host: Host | None = None
        self.client = Client(visitor, journal, ledger, machine, self.mailbox.put) if visitor else None
        self.closed = False
        self.distrusted = ""
        """Why the last host that answered was not followed."""
        self.reach_own_host: Callable[[Link], None] | None = None
        self._ledger = ledger
        self._machine = machine
        self._staff = staff
        self._door = door or Door()
        self._can_host = visitor is None or visitor.can_host
        self._listener: Listener | None = None
        self._leads: dict[Address, None] = dict.fromkeys(journal.header.addresses)
        self._caller = Caller(machine, self._connect, self._host_answered, _REDIAL)
        self._rivals = Caller(machine, self._connect, self._rival_answered, _RIVAL_WATCH)
        self._port = 0
        self._yielded_at: float | None = None
        self._handed_over = False
        self._flushed_at = machine.clock()
        self._copy_failing = False
        self._roster_seen: object = None
        journal.disk = machine.disk
        journal.on_set_aside = lambda name: self._notify(
            f"Some moves in your copy are not part of this table any more. They are kept in {name}."
        )
        if self.client:
            self.client.on_farewell = self._farewell
            self.client.on_live = self._arrived

    @property
    def addresses(self) -> tuple[Address, ...]:
        return self._listener.addresses() if self._listener else ()

    def add_leads(self, addresses: Iterable[Address]) -> None:
        """Note where a host of this table may be."""
        for address in addresses:
            self._leads.pop(address, None)
            self._leads[address] = None
        while len(self._leads) > _MOST_LEADS:
            del self._leads[next(iter(self._leads))]

    def start_hosting(self) -> Host:
        """Raises `TableError` if it cannot listen."""
        header, network = self.journal.header, self._machine.network
        host = Host(self.journal, self._last_state(), self._machine, self._staff(), self._door.announce)
        if network:
            self._listener = network.listen(
                self._door, header.id, header.title, self._port, host.guests.accept
            )
            self._port = self._listener.port
            self._rivals.rival = header.id, self._port
        host.on_rival = lambda address: self.add_leads([address])
        host.addresses = self.addresses
        self.host, self.reach_own_host, self._yielded_at = host, host.guests.accept, None
        self._caller.hang_up()
        if self.client:
            self.client.hang_up()
            self.client.keeps_copy = False
            self._caller.call([OWN_HOST], at_once=True)
        return host

    def take_over(self) -> None:
        if self._may_take_over(self._machine.clock()):
            self._take_over()

    def tick(self) -> None:
        if self.closed:
            return
        now = self._machine.clock()
        if self.host:
            self.host.addresses = self.addresses
            self.host.tick()
            self._rivals.call(self._candidates())
        if self.client:
            self.client.tick(now)
            self._note_roster(self.client)
        if self.client.call is None if self.client else self.host is None:
            self._caller.call([OWN_HOST] if self.reach_own_host else self._candidates())
            # Two hosts can give way to each other at the same moment.
            if self._yielded_at is not None and now - self._yielded_at > limits.HOST_SILENCE:
                self._take_over()
        if now - self._flushed_at >= _WRITE_BEHIND:
            self._flushed_at = now
            self._write_behind()
        self.publish()

    def publish(self) -> None:
        if not self.closed:
            self.mailbox.set_status(self._status(self._machine.clock()))

    def close(self, done: Job = lambda: None, failure: TableError | None = None) -> None:
        if self.closed:
            self.journal.close(None, done)
            return
        self.closed = True
        ledger = self.host.clerk.ledger if self.host else self.client.ledger if self.client else self._ledger
        if self.host:
            self.host.hand_over()
            self._stop_hosting()
        self._caller.hang_up()
        if self.client:
            self.client.hang_up()
            self.client.abandon("The table is closed.")
        self.mailbox.failure = failure
        self.mailbox.set_status(closed_status(failure))
        self.journal.close(ledger, done)

    def _connect(self, address: Address) -> Link:
        if address == OWN_HOST and self.reach_own_host:
            return loopback.link_to(self.reach_own_host, self._machine.post)
        assert self._machine.network
        return self._machine.network.connect(address)

    def _candidates(self) -> list[Address]:
        network = self._machine.network
        if network is None:
            return []
        sighted = network.sightings(self.journal.header.id) if self._door.announce else ()
        own = self.addresses
        return [address for address in (*reversed(self._leads), *sighted) if address not in own]

    def _is_this_table(self, call: Call, greeting: Greeting) -> bool:
        header = self.journal.header
        if greeting.listing.id != header.id:
            return False
        self.distrusted = mismatch(host=greeting.protocol, client=limits.PROTOCOL)
        if header.key and not self.distrusted and not call.proves_key(greeting, header.key):
            self.distrusted = "That host cannot prove that it has this table’s key: ask a player to host."
        return not self.distrusted

    def _host_answered(self, call: Call, greeting: Greeting) -> bool:
        if not self._is_this_table(call, greeting):
            return False
        self._caller.hang_up()
        if self.client is None:
            self.close(failure=TableError(f"The table goes on at {typed(call.address)}: join it there."))
            return False
        self.client.follow(call, greeting)
        return True

    def _rival_answered(self, call: Call, greeting: Greeting) -> bool:
        if self.host and self._is_this_table(call, greeting):
            own = self.host.reception.standing()
            if greeting.standing.host_id != own.host_id and greeting.standing.outranks(own):
                self._ledger = self.host.clerk.ledger
                self.host.redirect(call.address)
                self._stop_hosting()
                self.add_leads([call.address])
                self._yielded_at = self._machine.clock()
        return False

    def _stop_hosting(self) -> None:
        self.host = self.reach_own_host = None
        self._rivals.hang_up()
        if self._listener:
            self._listener.close()
            self._listener = None
        if self.client:
            self.client.hang_up()
            self.client.keeps_copy = True

    def _farewell(self, message: Goodbye | Handover) -> None:
        assert self.client
        self._note_roster(self.client)
        call = self.client.call
        self.client.hang_up()
        if isinstance(message, Handover):
            self._handed_over = bool(message.addresses)
            self.add_leads(_as_seen_by(call, message.addresses))
            if message.yours and self._can_host and self.journal.header.key:
                self._take_over()
        elif message.final:
            self.close(failure=TableError(one_line(message.reason), needs_code=message.needs_code))
        self.publish()

    def _arrived(self) -> None:
        assert self.client and self.client.call
        address = self.client.call.address
        if self._yielded_at is not None:
            self._notify("Another machine was hosting this table too, so the game goes on there.")
        self._yielded_at, self._handed_over = None, False
        if address != OWN_HOST:
            self._port = address[1]
            self.add_leads([address])
            self.journal.change_header(replace(self.journal.header, addresses=(address,)))
        self.publish()

    def _note_roster(self, client: Client) -> None:
        """Any player's machine may be the next host, on the same port or the usual one."""
        roster, network = client.roster, self._machine.network
        if network and client.call and roster is not self._roster_seen:
            self._roster_seen = roster
            ports = (*network.usual_ports, self._port)
            heirs = [(peer, port) for peer in roster.peers for port in ports]
            self.add_leads(_as_seen_by(client.call, [*heirs, *(() if self.host else roster.addresses)]))

    def _may_take_over(self, now: float) -> bool:
        client = self.client
        if client is None or client.call or self.host or self.closed or self._machine.network is None:
            return False
        named = client.roster.heir in (0, *client.seats)
        wait = limits.HOST_SILENCE if named else limits.ANYONE_MAY_TAKE_OVER
        return self._can_host and bool(self.journal.header.key) and now - client.heard >= wait

    def _take_over(self) -> None:
        try:
            self.start_hosting()
        except TableError as fault:
            self._yielded_at = None
            if self.client is None:
                self.close(failure=fault)
            self._notify(str(fault))
        else:
            self._notify("This machine hosts the table now.")
        self.publish()

    def _last_state(self) -> AnyLedger:
        """The state at the journal's end. A client's own may be further on, while its copy fills in."""
        chain = self.journal.chain
        known = (self.client and self.client.ledger, self._ledger, self.journal.opening())
        start = next(each for each in known if each and chain.passes(each.length, each.link))
        ledger = replayed(start, chain)
        if ledger.length < len(chain):
            self.journal.rewind(ledger.length)
        return ledger

    def _write_behind(self) -> None:
        journal = self.journal
        journal.flush()
        if self.host is None:
            if self.client and self.client.ledger:
                journal.remember(self.client.ledger)
            if journal.fault and not self._copy_failing:
                self._notify(
                    f"Your copy of the table cannot be saved ({cause(journal.fault)}). Play goes on."
                )
            self._copy_failing = journal.fault is not None

    def _status(self, now: float) -> Status:
        client = self.client
        if client is None:
            return (
                Status("paused", self.host.clerk.trouble)
                if self.host and self.host.clerk.trouble
                else Status("live")
            )
        if client.live:
            return live_status(client, hosting=self.host is not None)
        if client.ledger is None:
            return Status("connecting", "Connecting to the table…")
        return lost_status(client, now, self._may_take_over(now), self._handed_over, self.distrusted)

    def _notify(self, text: str) -> None:
        self.mailbox.put(Notice(text))


def _as_seen_by(call: Call | None, addresses: Iterable[Address]) -> list[Address]:
    """What is loopback to a host on another machine is that machine to us."""
    there = call.address[0] if call and call.address != OWN_HOST else ""
    return [(there if there and is_loopback(host) else host, port) for host, port in addresses]
