"""One machine's part in a table."""

from collections.abc import Callable
from functools import partial

from engine.text import one_line
from net.client.client import Client, Credentials
from net.client.known_addresses import KnownAddresses
from net.client.probe import HostConnection, Prober
from net.environment import Address, Environment, Job, Link, Listener, ListenOptions
from net.errors import TableError, cause
from net.protocol import limits
from net.protocol.limits import mismatch
from net.protocol.messages import Goodbye, Greeting, Handover
from net.server.auto_moves import ServerOptions
from net.server.branches import Branches
from net.server.claims import may_grant
from net.server.server import Server
from net.session import Notice, Status, Update
from net.storage.journal import Journal
from net.storage.replay import AnyReplayState, replayed
from net.transport import memory
from net.transport.addresses import typed

_OWN_SERVER: Address = ("", 0)
_REDIAL = 0.5
_RIVAL_WATCH = 1.5
_WRITE_BEHIND = 0.25
_CHECK_SAVE = 1.0
_SEAT_CONTEST = 5.0
"""A client that loses its seat to another connection twice within this time gives it up."""


class Peer:
    """Runs a client, a server or both. It finds the host, takes over from one, and gives way to a rival."""

    def __init__(
        self,
        journal: Journal,
        state: AnyReplayState | None,
        env: Environment,
        options: Callable[[], ServerOptions],
        credentials: Credentials | None,
        listening: ListenOptions | None = None,
    ) -> None:
        """`state` is the journal's last state, if that is known. A host alone has no `credentials`."""
        self.journal = journal
        self.status = Status("connecting", "Connecting to the table…")
        self.failure: TableError | None = None
        """Why the status is "closed", unless that was asked for."""
        self.on_update: Callable[[Update], None] = lambda _: None
        self.on_status: Job = lambda: None
        self.after_tick: Job = lambda: None
        """Also called on closing."""
        self.phone_address = ""
        self.server: Server | None = None
        self.client = Client(credentials, journal, state, env, self._emit) if credentials else None
        self.known = KnownAddresses(journal.address_cache, env.network.usual_ports if env.network else ())
        self.closed = False
        self.distrusted = ""
        """Why the last host that answered was not followed."""
        self.reach_own_server: Callable[[Link], None] | None = None
        self._state = state
        self.env = env
        self._options = options
        self._listening = listening or ListenOptions()
        self._can_host = credentials is None or credentials.can_host
        self._listener: Listener | None = None
        self._prober = Prober(env, self._connect, self._host_answered, _REDIAL)
        self._rivals = Prober(env, self._connect, self._rival_answered, _RIVAL_WATCH)
        self._yielded_at: float | None = None
        self._handed_over = self._has_followed = False
        self._contests_until = env.clock()
        self._flushed_at = self._checked_at = env.clock()
        self._copy_failing = False
        journal.disk = env.disk
        journal.notify = self.notify
        if self.client:
            self.client.on_farewell = self._farewell
            self.client.on_live = self._arrived

    @property
    def addresses(self) -> tuple[Address, ...]:
        return self._listener.addresses() if self._listener else ()

    @property
    def has_found_host(self) -> bool:
        return self.closed or self._has_followed

    @property
    def known_addresses_failed(self) -> bool:
        return all(address in self._prober.failures for address in self.known)

    def notify(self, text: str) -> None:
        self._emit(Notice(text))

    def start_hosting(self) -> Server:
        """Raises `TableError` if it cannot listen."""
        header, network = self.journal.header, self.env.network
        server = self._new_server(self._last_state())
        if network:
            self._listener = network.listen(
                self._listening, header.id, header.title, self.known.port, self._accept
            )
            self.known.port = self._listener.port
            self._rivals.rival = header.id, self._listener.port
        self._serve(server)
        return server

    def take_over(self) -> None:
        if self._may_take_over(self.env.clock()):
            self._take_over()

    def tick(self) -> None:
        if self.closed:
            return
        now = self.env.clock()
        if self.server and self.server.branches.chosen and not self.journal.committing:
            self._switch_branch(self.server)
        if self.server:
            self.server.auto_moves.addresses = self.addresses
            self.server.auto_moves.phone_address = self.phone_address
            self.server.tick()
            self.known.learn(self.server.auto_moves.roster)
            self._rivals.probe(self._candidates())
        if self.client:
            self.client.tick(now)
            self._learn_from(self.client)
        lost = self.client.connection is None if self.client else self.server is None
        # A host that has just given way may still be adding its last move to the journal.
        if lost and (self.server or not self.journal.committing):
            self._prober.probe([_OWN_SERVER] if self.reach_own_server else self._candidates())
            # Two hosts can give way to each other at the same moment.
            if self._yielded_at is not None and now - self._yielded_at > limits.HOST_SILENCE:
                self._take_over()
        if now - self._flushed_at >= _WRITE_BEHIND:
            self._flushed_at = now
            self._write_behind(now)
        self.publish()
        self.after_tick()

    def publish(self) -> None:
        """Bring `status` up to date."""
        if (status := self._status()) != self.status:
            if status.other_copy and not (self.status.other_copy or status.may_grant):
                self.notify(
                    "People have played on two copies of this table. Its owner is asked which to keep."
                )
            self.status = status
            self.on_status()

    def close(self, done: Job = lambda: None, failure: TableError | None = None) -> None:
        if not self.closed:
            self.closed, self.failure = True, failure
            if self.server:
                self._stop_hosting(self.server.hand_over)
            elif self.client:
                self._state = self.client.state
            self._prober.hang_up()
            if self.client:
                self.client.hang_up()
                self.client.abandon("The table is closed.")
            self.publish()
            self.after_tick()
            self.journal.cache_addresses(self.known.address_cache)
        self.journal.close(self._state, done)

    def _new_server(self, state: AnyReplayState, branches: Branches | None = None) -> Server:
        return Server(self.journal, state, self.env, self._options(), self._listening.announce, branches)

    def _serve(self, server: Server) -> None:
        server.on_rival = lambda address: self.known.add([address])
        server.auto_moves.addresses = self.addresses
        self.server, self.reach_own_server, self._yielded_at = server, self._accept, None
        server.tick()
        self._prober.hang_up()
        if self.client:
            self.client.hang_up()
            self.client.keeps_copy = False
            self._prober.probe([_OWN_SERVER], at_once=True)

    def _accept(self, link: Link) -> None:
        assert self.server
        self.server.connections.accept(link)

    def _switch_branch(self, old: Server) -> None:
        """Go on from a player's copy, with a new server: nothing that the old one awaits still holds."""
        assert old.branches.chosen
        summary = old.branches.chosen[0].summary
        old.give_way()
        state = old.branches.switch()
        server = self._new_server(state, old.branches)
        if old.new_code is not None:
            server.set_code(old.new_code)
        self._serve(server)
        if summary.moves_there:
            self.notify(f"The table goes on from {summary.who}’s copy, at move {state.length:,}.")

    def _emit(self, update: Update) -> None:
        self.on_update(update)

    def _status(self) -> Status:
        client, server = self.client, self.server
        if self.closed:
            return Status("closed", str(self.failure or "The table is closed."))
        if client and not client.live:
            return self._lost_status(client, self.env.clock())
        if not (source := client or (server and server.auto_moves)):
            return Status("connecting", "Looking for the table…")
        roster = source.roster
        return Status(
            "paused" if roster.paused else "live",
            roster.paused,
            disconnected=roster.disconnected,
            watchers=roster.watchers,
            addresses=tuple(map(typed, roster.addresses)),
            hosting=server is not None,
            coded=bool(client and client.state and client.state.code),
            overdue=roster.overdue,
            counting=roster.counting,
            starts_at=roster.starts_at,
            claims=roster.claims,
            may_grant=bool(roster.claims or roster.other_copy) and self._may_grant(roster.disconnected),
            phone_address=roster.phone_address,
            other_copy=roster.other_copy,
        )

    def _may_grant(self, disconnected: tuple[int, ...]) -> bool:
        client = self.client
        return bool(
            self.server
            or (client and client.state and may_grant(client.state.table, client.seats, disconnected))
        )

    def _lost_status(self, client: Client, now: float) -> Status:
        if client.state is None:
            return Status("connecting", "Connecting to the table…")
        if may_take_over := self._may_take_over(now):
            text = "The host is not answering. Wait for it, or continue the game on this machine."
        elif self.distrusted:
            text = self.distrusted
        elif self._handed_over:
            text = "The table is moving to another machine…"
        elif now - client.heard < limits.HOST_SILENCE:
            text = "The connection was lost. Reconnecting…"
        elif heir := client.state.table.find_seat(client.roster.heir):
            text = f"The host is not answering. Still trying; {heir.name} can continue the game."
        else:
            text = "The host is not answering. Still trying; check this machine’s network."
        return Status("reconnecting", text, may_take_over)

    def _connect(self, address: Address) -> Link:
        if address == _OWN_SERVER and self.reach_own_server:
            return memory.link_to(self.reach_own_server, self.env.post)
        assert self.env.network
        return self.env.network.connect(address)

    def _candidates(self) -> list[Address]:
        network, own = self.env.network, self.addresses
        if network is None:
            return []
        announced = network.announced(self.journal.header.id) if self._listening.announce else ()
        return [address for address in (*self.known, *announced) if address not in own]

    def _is_this_table(self, connection: HostConnection, greeting: Greeting) -> bool:
        header = self.journal.header
        if greeting.info.id != header.id:
            connection.failure = "another table answered"
            return False
        self.distrusted = mismatch(host=greeting.protocol, client=limits.PROTOCOL)
        if header.key and not self.distrusted and not connection.proves_key(greeting, header.key):
            self.distrusted = "That host cannot prove that it has this table’s key: ask a player to host."
        return not self.distrusted

    def _host_answered(self, connection: HostConnection, greeting: Greeting) -> bool:
        if not self._is_this_table(connection, greeting):
            return False
        self._prober.hang_up()
        if self.client is None:
            self.close(
                failure=TableError(f"This table is live at {typed(connection.address)}: join it there.")
            )
            return False
        self._has_followed = True
        self.client.follow(connection, greeting)
        return True

    def _rival_answered(self, connection: HostConnection, greeting: Greeting) -> bool:
        if self.server and self._is_this_table(connection, greeting):
            own = self.server.handshake.rank()
            if greeting.rank.host_id == own.host_id:
                self.known.discard(connection.address)
            elif greeting.rank.outranks(own):
                self._stop_hosting(partial(self.server.redirect, connection.address))
                self.known.add([connection.address])
                self._yielded_at = self.env.clock()
        return False

    def _stop_hosting(self, dismiss: Job) -> None:
        assert self.server
        self.server.auto_moves.send_roster(self.env.clock())
        self.known.learn(self.server.auto_moves.roster)
        self._state = self.server.queue.state
        self.server = self.reach_own_server = None
        self._rivals.hang_up()
        # The port is freed first, since the next host may be on this machine and want it.
        if self._listener:
            self._listener.close()
            self._listener = None
        dismiss()
        if self.client:
            self.client.hang_up()
            self.client.keeps_copy = True

    def _farewell(self, message: Goodbye | Handover) -> None:
        assert self.client and self.client.connection
        self._learn_from(self.client)
        there = self.client.connection.address[0]
        self.client.hang_up()
        if isinstance(message, Handover):
            self._handed_over = bool(message.addresses)
            self.known.add(message.addresses, there)
            if message.yours and self._can_host and self.journal.header.key:
                self._take_over()
        elif message.displaced and self.env.clock() >= self._contests_until:
            # It may have been a late hello from this player's own crashed window. A live one comes back.
            self._contests_until = self.env.clock() + _SEAT_CONTEST
        elif message.final:
            self.close(failure=TableError(one_line(message.reason), needs_code=message.needs_code))
        self.publish()

    def _arrived(self) -> None:
        assert self.client and self.client.connection
        address = self.client.connection.address
        if self._yielded_at is not None:
            self.notify("Another machine was hosting this table too, so the game goes on there.")
        self._yielded_at, self._handed_over = None, False
        if address != _OWN_SERVER:
            self.known.port = address[1]
            self.known.add([address])
        self.publish()

    def _learn_from(self, client: Client) -> None:
        if client.connection and client.connection.address != _OWN_SERVER:
            self.known.learn(client.roster, client.connection.address[0])

    def _may_take_over(self, now: float) -> bool:
        client = self.client
        if client is None or client.connection or self.server or self.closed or self.env.network is None:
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

    def _last_state(self) -> AnyReplayState:
        """The state at the journal's end. A client's own may be further on, while its copy fills in."""
        chain = self.journal.chain
        states = (self.client.state if self.client else None, self._state, self.journal.opening())
        return replayed(next(each for each in states if each and chain.passes(each.length, each.link)), chain)

    def _write_behind(self, now: float) -> None:
        journal = self.journal
        if check := now - self._checked_at >= _CHECK_SAVE:
            self._checked_at = now
        journal.flush(check)
        journal.cache_addresses(self.known.address_cache)
        if self.server is None:
            if self.client and self.client.state:
                journal.cache_state(self.client.state)
            if journal.fault and not self._copy_failing:
                self.notify(f"Your copy of the table cannot be saved ({cause(journal.fault)}). Play goes on.")
            self._copy_failing = journal.fault is not None
