"""One machine's part in a table: a client, a host or both, and the changes between them."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from engine.text import one_line
from net.client.client import Client, Visitor
from net.client.probe import Call, Caller
from net.environment import Address, Door, Job, Link, Listener, Machine
from net.errors import TableError, cause
from net.protocol import limits
from net.protocol.limits import mismatch
from net.protocol.messages import Goodbye, Greeting, Handover, Roster
from net.server.auto_moves import Staff
from net.server.server import Host
from net.session import Mailbox, Notice, Status
from net.storage.format import Whereabouts
from net.storage.journal import Journal
from net.storage.replay import AnyLedger, replayed
from net.transport import memory as loopback
from net.transport.addresses import is_loopback, typed


def of_host(host: Host | None) -> Status:
    """For a node that has no client."""
    if host is None:
        return Status("connecting", "Looking for the table…")
    trouble, addresses = host.clerk.trouble, tuple(map(typed, host.steward.addresses))
    return Status("paused" if trouble else "live", trouble, addresses=addresses, hosting=True)


def live(client: Client, hosting: bool) -> Status:
    roster = client.roster
    return Status(
        "paused" if roster.paused else "live",
        roster.paused,
        disconnected=roster.disconnected,
        watchers=roster.watchers,
        addresses=tuple(map(typed, roster.addresses)),
        hosting=hosting,
        coded=bool(client.ledger and client.ledger.code),
        overdue=roster.overdue,
        counting=roster.counting,
        starts_at=roster.starts_at,
    )


def lost(client: Client, now: float, may_take_over: bool, handed_over: bool, distrusted: str) -> Status:
    if client.ledger is None:
        return Status("connecting", "Connecting to the table…")
    heir = client.ledger.table.find_seat(client.roster.heir)
    if may_take_over:
        text = "The host is not answering. Wait for it, or continue the game on this machine."
    elif distrusted:
        text = distrusted
    elif handed_over:
        text = "The table is moving to another machine…"
    elif now - client.heard < limits.HOST_SILENCE:
        text = "The connection was lost. Reconnecting…"
    elif heir:
        text = f"The host is not answering. Still trying; {heir.name} can continue the game."
    else:
        text = "The host is not answering. Still trying; check this machine’s network."
    return Status("reconnecting", text, may_take_over)


def closed(failure: TableError | None) -> Status:
    return Status("closed", str(failure) if failure else "The table is closed.")


_MOST = 48


class Leads:
    def __init__(self, known: Whereabouts, usual_ports: tuple[int, ...]) -> None:
        self.port = known.port
        """The port that the table last had. Its next host tries to keep it."""
        self._addresses = dict.fromkeys(known.addresses)
        self._usual_ports = usual_ports
        self._roster = Roster()

    def __iter__(self) -> Iterator[Address]:
        return reversed(self._addresses)

    @property
    def whereabouts(self) -> Whereabouts:
        return Whereabouts(tuple(self._addresses), self.port)

    def add(self, addresses: Iterable[Address], told_by: str = "") -> None:
        """What is loopback to the machine that told of it is that machine to us."""
        for host, port in addresses:
            self._addresses[told_by if told_by and is_loopback(host) else host, port] = None
        while len(self._addresses) > _MOST:
            del self._addresses[next(iter(self._addresses))]

    def discard(self, address: Address) -> None:
        self._addresses.pop(address, None)

    def learn(self, roster: Roster, told_by: str = "") -> None:
        """Any player's machine may be the next host, on the same port or the usual one."""
        if roster is not self._roster:
            self._roster = roster
            ports = (*self._usual_ports, self.port)
            self.add([(peer, port) for peer in roster.peers for port in ports if port], told_by)
            self.add(roster.addresses if told_by else (), told_by)


_OWN_HOST: Address = ("", 0)
_REDIAL = 0.5
_RIVAL_WATCH = 1.5
_WRITE_BEHIND = 0.25
_SEAT_CONTEST = 5.0
"""A client that loses its seat to another connection twice within this time gives it up."""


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
        self.leads = Leads(journal.whereabouts, machine.network.usual_ports if machine.network else ())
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
        self._caller = Caller(machine, self._connect, self._host_answered, _REDIAL)
        self._rivals = Caller(machine, self._connect, self._rival_answered, _RIVAL_WATCH)
        self._yielded_at: float | None = None
        self._handed_over = False
        self._contests_until = machine.clock()
        self._flushed_at = machine.clock()
        self._copy_failing = False
        journal.disk = machine.disk
        journal.on_set_aside = lambda name: self.notify(
            f"Some moves in your copy are not part of this table any more. They are kept in {name}."
        )
        if self.client:
            self.client.on_farewell = self._farewell
            self.client.on_live = self._arrived

    @property
    def addresses(self) -> tuple[Address, ...]:
        return self._listener.addresses() if self._listener else ()

    @property
    def has_found_host(self) -> bool:
        return self.closed or bool(self.client and self.client.call)

    @property
    def leads_are_dead(self) -> bool:
        return all(address in self._caller.failures for address in self.leads)

    def notify(self, text: str) -> None:
        self.mailbox.put(Notice(text))

    def start_hosting(self) -> Host:
        """Raises `TableError` if it cannot listen."""
        header, network = self.journal.header, self._machine.network
        host = Host(self.journal, self._last_state(), self._machine, self._staff(), self._door.announce)
        if network:
            accept = host.guests.accept
            self._listener = network.listen(self._door, header.id, header.title, self.leads.port, accept)
            self.leads.port = self._listener.port
            self._rivals.rival = header.id, self._listener.port
        host.on_rival = lambda address: self.leads.add([address])
        host.steward.addresses = self.addresses
        self.host, self.reach_own_host, self._yielded_at = host, host.guests.accept, None
        host.tick()
        self._caller.hang_up()
        if self.client:
            self.client.hang_up()
            self.client.keeps_copy = False
            self._caller.call([_OWN_HOST], at_once=True)
        return host

    def take_over(self) -> None:
        if self._may_take_over(self._machine.clock()):
            self._take_over()

    def tick(self) -> None:
        if self.closed:
            return
        now = self._machine.clock()
        if self.host:
            self.host.steward.addresses = self.addresses
            self.host.tick()
            self.leads.learn(self.host.steward.roster)
            self._rivals.call(self._candidates())
        if self.client:
            self.client.tick(now)
            self._learn_from(self.client)
        lost = self.client.call is None if self.client else self.host is None
        # A host that has just given way may still be adding its last move to the journal.
        if lost and (self.host or not self.journal.committing):
            self._caller.call([_OWN_HOST] if self.reach_own_host else self._candidates())
            # Two hosts can give way to each other at the same moment.
            if self._yielded_at is not None and now - self._yielded_at > limits.HOST_SILENCE:
                self._take_over()
        if now - self._flushed_at >= _WRITE_BEHIND:
            self._flushed_at = now
            self._write_behind()
        self.publish()

    def publish(self) -> None:
        client, now = self.client, self._machine.clock()
        if self.closed:
            return
        if client is None:
            status = of_host(self.host)
        elif client.live:
            status = live(client, hosting=self.host is not None)
        else:
            status = lost(client, now, self._may_take_over(now), self._handed_over, self.distrusted)
        self.mailbox.set_status(status)

    def close(self, done: Job = lambda: None, failure: TableError | None = None) -> None:
        if not self.closed:
            self.closed = True
            if self.host:
                self._stop_hosting(self.host.hand_over)
            elif self.client:
                self._ledger = self.client.ledger
            self._caller.hang_up()
            if self.client:
                self.client.hang_up()
                self.client.abandon("The table is closed.")
            self.mailbox.failure = failure
            self.mailbox.set_status(closed(failure))
            self.journal.note_whereabouts(self.leads.whereabouts)
        self.journal.close(self._ledger, done)

    def _connect(self, address: Address) -> Link:
        if address == _OWN_HOST and self.reach_own_host:
            return loopback.link_to(self.reach_own_host, self._machine.post)
        assert self._machine.network
        return self._machine.network.connect(address)

    def _candidates(self) -> list[Address]:
        network, own = self._machine.network, self.addresses
        if network is None:
            return []
        sighted = network.sightings(self.journal.header.id) if self._door.announce else ()
        return [address for address in (*self.leads, *sighted) if address not in own]

    def _is_this_table(self, call: Call, greeting: Greeting) -> bool:
        header = self.journal.header
        if greeting.listing.id != header.id:
            call.failure = "another table answered"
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
            self.close(failure=TableError(f"This table is live at {typed(call.address)}: join it there."))
            return False
        self.client.follow(call, greeting)
        return True

    def _rival_answered(self, call: Call, greeting: Greeting) -> bool:
        if self.host and self._is_this_table(call, greeting):
            own = self.host.reception.standing()
            if greeting.standing.host_id == own.host_id:
                self.leads.discard(call.address)
            elif greeting.standing.outranks(own):
                self._stop_hosting(partial(self.host.redirect, call.address))
                self.leads.add([call.address])
                self._yielded_at = self._machine.clock()
        return False

    def _stop_hosting(self, dismiss_guests: Job) -> None:
        assert self.host
        self.host.steward.call_roll(self._machine.clock())
        self.leads.learn(self.host.steward.roster)
        self._ledger = self.host.clerk.ledger
        self.host = self.reach_own_host = None
        self._rivals.hang_up()
        # The port is freed first, since the next host may be on this machine and want it.
        if self._listener:
            self._listener.close()
            self._listener = None
        dismiss_guests()
        if self.client:
            self.client.hang_up()
            self.client.keeps_copy = True

    def _farewell(self, message: Goodbye | Handover) -> None:
        assert self.client and self.client.call
        self._learn_from(self.client)
        there = self.client.call.address[0]
        self.client.hang_up()
        if isinstance(message, Handover):
            self._handed_over = bool(message.addresses)
            self.leads.add(message.addresses, there)
            if message.yours and self._can_host and self.journal.header.key:
                self._take_over()
        elif message.displaced and self._machine.clock() >= self._contests_until:
            # It may have been a late hello from this player's own crashed window. A live one comes back.
            self._contests_until = self._machine.clock() + _SEAT_CONTEST
        elif message.final:
            self.close(failure=TableError(one_line(message.reason), needs_code=message.needs_code))
        self.publish()

    def _arrived(self) -> None:
        assert self.client and self.client.call
        address = self.client.call.address
        if self._yielded_at is not None:
            self.notify("Another machine was hosting this table too, so the game goes on there.")
        self._yielded_at, self._handed_over = None, False
        if address != _OWN_HOST:
            self.leads.port = address[1]
            self.leads.add([address])
        self.publish()

    def _learn_from(self, client: Client) -> None:
        if client.call and client.call.address != _OWN_HOST:
            self.leads.learn(client.roster, client.call.address[0])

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
            self.notify(str(fault))
        else:
            self.notify("This machine hosts the table now.")
        self.publish()

    def _last_state(self) -> AnyLedger:
        """The state at the journal's end. A client's own may be further on, while its copy fills in."""
        chain = self.journal.chain
        known = (self.client.ledger if self.client else None, self._ledger, self.journal.opening())
        ledger = replayed(
            next(each for each in known if each and chain.passes(each.length, each.link)), chain
        )
        if ledger.length < len(chain):
            self.journal.rewind(ledger.length)
        return ledger

    def _write_behind(self) -> None:
        journal = self.journal
        journal.flush()
        journal.note_whereabouts(self.leads.whereabouts)
        if self.host is None:
            if self.client and self.client.ledger:
                journal.remember(self.client.ledger)
            if journal.fault and not self._copy_failing:
                self.notify(f"Your copy of the table cannot be saved ({cause(journal.fault)}). Play goes on.")
            self._copy_failing = journal.fault is not None
