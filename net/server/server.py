"""The server: the part of a host that admits clients and decides moves."""

import logging
from collections.abc import Callable
from typing import assert_never

from engine.dice import Throw
from engine.fold import Move, evolve
from engine.presence import ComeBack
from engine.records import NOBODY, Command, Refusal, SeatId
from engine.seats import Remove
from engine.spilling import TossChips
from engine.state import HOST, AnyTable
from engine.table import Intent, Refused, check, play
from net.environment import Address, Environment
from net.protocol import auth, limits
from net.protocol import messages as wire
from net.protocol.codec import Malformed, decode_command
from net.server.auto_moves import AutoMoves, ServerOptions
from net.server.branches import Branches
from net.server.claims import may_grant
from net.server.command_queue import CommandQueue, DecidedMove, QueuedCommand
from net.server.connections import Connection, Connections
from net.server.handshake import Handshake
from net.server.holds import Holds
from net.server.secrets import HostSecrets
from net.server.throws import Throws
from net.storage.journal import Journal
from net.storage.replay import AnyReplayState, MoveRecord, sender_of, written

log = logging.getLogger(__name__)

_BATCH_BYTES = 256 * 1024


class Server:
    """Routes each message to the part that deals with it, and broadcasts each move once it is on disk."""

    def __init__(
        self,
        journal: Journal,
        state: AnyReplayState,
        env: Environment,
        options: ServerOptions,
        announced: bool = False,
        branches: Branches | None = None,
    ) -> None:
        self.branches = branches or Branches(journal)
        self.new_code: bytes | None = None
        """The table code, if it was set under this server."""
        self._journal = journal
        self._clock = env.clock
        self.queue = CommandQueue(journal, state, env.clock, self._decide, self._refused, self._recorded)
        self.connections = Connections(
            env.clock, self._receive, lambda gone: self._holds.release(gone.device)
        )
        self.handshake = Handshake(journal, self.queue, self.connections, self.branches, env, announced)
        self.on_rival: Callable[[Address], None] = lambda _: None
        self.on_refusal: Callable[[Refusal], None] = lambda reason: log.info("Host move refused: %s", reason)
        self._holds: Holds = Holds(self.connections)
        self._secrets = HostSecrets(self.connections, options.draw)
        self._throws = Throws(
            self.queue, env, options.thrower, options.draw, self._refused, self._holds.pieces
        )
        self.auto_moves = AutoMoves(
            self.queue, self.connections, self.branches, self._throws, options, env.clock()
        )
        self._numbers: dict[str, int] = {}
        self._unanswered: dict[str, set[int]] = {}
        self._gathering_until = env.clock() + limits.GATHERING if journal.header.lan else 0.0
        self._review_gathering()

    @property
    def table(self) -> AnyTable:
        return self.queue.state.table

    def move(self, command: Command, seat: SeatId = NOBODY) -> None:
        self.queue.submit(QueuedCommand(Intent(HOST, seat, self.table.prompt, command)))

    def set_code(self, sealed: bytes) -> None:
        self.handshake.next_code = self.new_code = sealed
        self.queue.submit(QueuedCommand(sealed))

    def tick(self) -> None:
        now = self._clock()
        self.connections.tick(now)
        self._holds.tick(now)
        self._admit()
        self.queue.tick(now)
        self.auto_moves.tick(now)

    def hand_over(self) -> None:
        """Stop, and have the heir go on with the table if there is one."""
        heir, own = next(iter(self.auto_moves.heirs()), None), self.auto_moves.addresses
        addresses = ((heir.link.remote, own[0][1]),) if heir and own else ()
        self._stop(lambda connection: wire.Handover(addresses, yours=connection is heir))

    def redirect(self, address: Address) -> None:
        self._stop(lambda _: wire.Handover((address,)))

    def give_way(self) -> None:
        """Stop, and have everyone connect again, to the server that takes this one's place."""
        self._stop(lambda _: wire.Handover(()))

    def _decide(self, queued: QueuedCommand) -> DecidedMove | None:
        state, intent, code = self.queue.state, queued.what, None
        is_landing = isinstance(intent, Intent) and intent.device == HOST
        # Looked at only now, since a player's copy may have brought this very move while it waited.
        if queued.device != HOST and not is_landing and queued.number <= state.number_of(queued.device):
            raise Refused(wire.UNSURE)
        if isinstance(intent, bytes):
            move, code = Move(NOBODY, ()), intent
            after = evolve(state.table, move)
        elif objection := self._objection(intent):
            raise Refused(check(state.table, intent) or objection)
        elif isinstance(intent.command, Throw | TossChips):
            self._start_throw(queued, intent, intent.command)
            return None
        else:
            move, after = play(state.table, self._secrets.resolved(state.table, intent))
        content = MoveRecord(sender_of(queued.device), queued.number, move.seat, move.events, code)
        record, state = written(state, content, after)
        return DecidedMove(record, content, state, queued)

    def _objection(self, intent: Intent) -> Refusal | None:
        """What forbids a command that the rules may allow."""
        table, command, presence = self.table, intent.command, self.auto_moves.presence
        if isinstance(command, Throw) and (problem := self._throws.objection(table, intent.seat, command)):
            return problem
        return self._holds.objection(table, intent) or presence.objection(table, intent, self._clock())

    def _start_throw(self, queued: QueuedCommand, intent: Intent, throw: Throw | TossChips) -> None:
        if problem := check(self.table, intent):
            raise Refused(problem)
        # The landing will be the host's move, and so would not bring an away player back.
        if intent.device != HOST and self.table.seat(intent.seat).away:
            self.queue.submit(QueuedCommand(Intent(intent.device, intent.seat, intent.prompt, ComeBack())))
        self._throws.add(queued, intent, throw)

    def _refused(self, queued: QueuedCommand, reason: Refusal) -> None:
        self._answered(queued, made=False)
        if queued.automatic:
            self.auto_moves.rest(self._clock())
        if queued.device == HOST:
            self.on_refusal(reason)
        else:
            self.connections.tell(queued.device, wire.CommandRefused(queued.number, reason))

    def _recorded(self, before: AnyTable, decided: DecidedMove) -> None:
        queued, move, table = decided.queued, decided.content.move, decided.after.table
        track = queued.track
        # First, so that the move that seals a secret already shows it to its seat.
        self._secrets.share(table)
        self.connections.broadcast(wire.Recorded(decided.record, track))
        if table.seats is not before.seats:
            self._share_key()
        self._holds.follow(before, move, table, queued.device)
        self.auto_moves.note(before, move, table, track, self._clock())
        self._answered(queued, made=True)
        self._drop_removed(before, queued)

    def _receive(self, connection: Connection, message: wire.ToHost) -> None:
        if not _is_in_turn(connection, message):
            raise Malformed("a message came out of turn")
        match message:
            case wire.Hand():
                self._holds.show(self.table, connection.device, message, connection.heard)
            case wire.Typing():
                if message.seat in self.table.seats_of(connection.device):
                    self.auto_moves.presence.stirred(message.seat)
                    if message.text is not None:
                        self.connections.relay(connection.device, message, fleeting=bool(message.text))
            case wire.Submit() | wire.SetCode():
                self._take_command(connection, message)
            case wire.Claim(grant=True):
                self.auto_moves.claims.grant(self.table, connection, message.seat)
            case wire.Claim():
                self.auto_moves.claims.ask(self.table, connection.device, message.seat, connection.heard)
            case wire.ChooseCopy():
                if connection.link.local or may_grant(
                    self.table, self.table.seats_of(connection.device), self.auto_moves.roster.disconnected
                ):
                    self.branches.answer(message.switch, self.queue.state)
                    self._review_gathering()
            case wire.Confide():
                self._secrets.learn(self.table, message.secret)
            case wire.Fetch():
                connection.send(wire.Fetched(self._journal.chain.batch_after(message.length, _BATCH_BYTES)))
            case wire.Probe():
                self.handshake.probe(connection, message)
                if message.rival and message.rival[0] == self._journal.header.id:
                    self.on_rival((connection.link.remote, message.rival[1]))
            case wire.Hello():
                self.handshake.hello(connection, message)
                self._admit()
            case wire.MissingRecords():
                self.handshake.missing(connection, message)
                self._admit()
            case wire.Heartbeat():
                pass
            case _:
                assert_never(message)

    def _take_command(self, connection: Connection, message: wire.Submit | wire.SetCode) -> None:
        device, number = connection.device, message.number
        unanswered = self._unanswered.setdefault(device, set())
        if number <= connection.number or number in unanswered:
            return
        connection.number = number
        self._numbers[device] = max(number, self._numbers.get(device, 0))
        what: Intent | bytes | Refusal
        if len(unanswered) >= 2 * limits.COMMANDS_IN_FLIGHT:
            what = f"At most {2 * limits.COMMANDS_IN_FLIGHT} of a client’s moves can wait at once."
        else:
            what = _read_command(self.table, device, message)
        if isinstance(what, str):
            connection.send(wire.CommandRefused(number, what))
        else:
            unanswered.add(number)
            self.queue.submit(QueuedCommand(what, device, number))

    def _answered(self, queued: QueuedCommand, made: bool) -> None:
        self._unanswered.get(queued.device, set()).discard(queued.number)
        self._throws.answered(queued, made)
        if made and isinstance(queued.what, bytes):
            self.handshake.next_code, self.new_code = None, queued.what

    def _drop_removed(self, before: AnyTable, queued: QueuedCommand) -> None:
        """Hang up on a player whom the owner has removed, so that a new code can keep them out."""
        if isinstance(queued.what, Intent) and isinstance(queued.what.command, Remove):
            device = before.seat(queued.what.command.target).device
            connection = self.connections.welcomed.get(device)
            gone = device != queued.device and not self.table.seats_of(device)
            if connection and gone and not connection.link.local:
                self.connections.drop(connection, wire.Goodbye("The table’s owner has removed you from it."))

    def _admit(self) -> None:
        for connection in self.handshake.admit(self._numbers, self.auto_moves.roster):
            self._share_key()
            self._secrets.share(self.table)
            self.auto_moves.presence.arrived(self.table, connection.device)
        self._review_gathering()

    def _review_gathering(self) -> None:
        if self.branches.chosen:
            self.queue.held = True
        elif self._gathering_until:
            known = {seat.device for seat in self.table.seats if seat.status != "left"} - {HOST}
            waiting = self._clock() < self._gathering_until and not known <= self.connections.welcomed.keys()
            self.queue.held = waiting or self.handshake.gathering
            if not self.queue.held:
                self._gathering_until = 0.0
                self.queue.work()

    def _share_key(self) -> None:
        for seat in self.table.seats:
            connection = self.connections.welcomed.get(seat.device)
            if connection and not connection.has_key and seat.status == "playing":
                connection.has_key = True
                connection.send(wire.TableKey(self._journal.header.key))

    def _stop(self, farewell: Callable[[Connection], wire.Handover]) -> None:
        self.queue.stop()
        for connection in self.connections:
            self.connections.drop(connection, farewell(connection) if connection.device else None)


def _is_in_turn(connection: Connection, message: wire.ToHost) -> bool:
    if isinstance(message, wire.Probe):
        return not connection.nonce
    if isinstance(message, wire.Hello):
        return bool(connection.nonce) and connection.hello is None
    if isinstance(message, wire.MissingRecords | wire.Heartbeat):
        return connection.hello is not None
    return bool(connection.device)


def _read_command(
    table: AnyTable, device: str, message: wire.Submit | wire.SetCode
) -> Intent | bytes | Refusal:
    if isinstance(message, wire.SetCode):
        if table.owner not in table.seats_of(device):
            return f"Only {table.name(table.owner)}, who owns the table, can set its code."
        return message.sealed if len(message.sealed) in (0, auth.SEALED_BYTES) else "That is not a code."
    try:
        command = decode_command(table.game, message.command)
    except Malformed:
        return "That is not a move in this game, or one of its values is out of range."
    return Intent(device, message.seat, message.prompt, command, message.stack)
