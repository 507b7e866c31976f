"""The host: it routes each message to the part that deals with it, and makes known what is recorded."""

import logging
from collections.abc import Callable
from typing import assert_never

from engine.dice import Throw
from engine.presence import ComeBack
from engine.records import NOBODY, Command, Refusal, SeatId
from engine.seats import Remove
from engine.state import HOST, AnyTable
from engine.table import Intent
from net.environment import Address, Environment
from net.protocol import auth, limits, messages
from net.protocol.codec import Malformed, decode_command
from net.protocol.messages import (
    Fetch,
    Goodbye,
    Hand,
    Handover,
    Heartbeat,
    Hello,
    MissingRecords,
    Probe,
    SetCode,
    Submit,
    ToHost,
)
from net.server.auto_moves import AutoMoves, ServerOptions
from net.server.command_queue import CommandQueue, DecidedMove, QueuedCommand
from net.server.connections import Connection, Connections
from net.server.handshake import Handshake
from net.server.holds import Holds
from net.server.throws import Throws
from net.storage.journal import Journal
from net.storage.replay import AnyReplayState

log = logging.getLogger(__name__)

_BATCH_BYTES = 256 * 1024


class Server:
    def __init__(
        self,
        journal: Journal,
        state: AnyReplayState,
        env: Environment,
        options: ServerOptions,
        announced: bool = False,
    ) -> None:
        self._journal = journal
        self._clock = env.clock
        self.queue = CommandQueue(journal, state, self, env.clock)
        self.connections = Connections(
            env.clock, self._receive, lambda connection: self._holds.release(connection.device)
        )
        self.handshake = Handshake(journal, self.queue, self.connections, env, announced)
        self.on_rival: Callable[[Address], None] = lambda _: None
        self.on_refusal: Callable[[Refusal], None] = lambda reason: log.info("Host move refused: %s", reason)
        self._holds: Holds = Holds(self.connections)
        self._throws = Throws(self.queue, env, options.thrower, options.draw, self.refused)
        self.auto_moves = AutoMoves(self.queue, self.connections, self._throws, options, env.clock())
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
        self.handshake.next_code = sealed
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
        self._stop(lambda connection: Handover(addresses, yours=connection is heir))

    def redirect(self, address: Address) -> None:
        self._stop(lambda _: Handover((address,)))

    def objection(self, intent: Intent) -> Refusal | None:
        table, command = self.table, intent.command
        if isinstance(command, Throw) and (problem := self._throws.objection(table, intent.seat, command)):
            return problem
        return self._holds.objection(table, intent) or self.auto_moves.presence.objection(
            table, intent, self._clock()
        )

    def throw(self, queued: QueuedCommand, intent: Intent, throw: Throw) -> None:
        # The landing will be the host's move, and so would not bring an away player back.
        if intent.device != HOST and self.table.seat(intent.seat).away:
            self.queue.submit(QueuedCommand(Intent(intent.device, intent.seat, intent.prompt, ComeBack())))
        self._throws.add(queued, intent, throw)

    def refused(self, queued: QueuedCommand, reason: Refusal) -> None:
        self._answered(queued, made=False)
        if queued.routine:
            self.auto_moves.rest(self._clock())
        if queued.device == HOST:
            self.on_refusal(reason)
        else:
            self.connections.tell(queued.device, messages.CommandRefused(queued.number, reason))

    def recorded(self, before: AnyTable, decided: DecidedMove) -> None:
        queued, move, table = decided.queued, decided.content.move, decided.after.table
        track = queued.track if queued else b""
        self.connections.broadcast(messages.Recorded(decided.record, track))
        if table.seats is not before.seats:
            self._share_key()
        self._holds.follow(before, move, table, queued.device if queued else HOST)
        self.auto_moves.note(before, move, table, track, self._clock())
        if queued:
            self._answered(queued, made=True)
            self._drop_removed(before, queued)

    def _receive(self, connection: Connection, message: ToHost) -> None:
        if not _is_in_turn(connection, message):
            raise Malformed("a message came out of turn")
        match message:
            case Hand():
                self._holds.show(self.table, connection.device, message, connection.heard)
            case Submit() | SetCode():
                self._take_command(connection, message)
            case Fetch():
                connection.send(
                    messages.Fetched(self._journal.chain.batch_after(message.length, _BATCH_BYTES))
                )
            case Probe():
                self.handshake.probe(connection, message)
                if message.rival and message.rival[0] == self._journal.header.id:
                    self.on_rival((connection.link.remote, message.rival[1]))
            case Hello():
                self.handshake.hello(connection, message)
                self._admit()
            case MissingRecords():
                self.handshake.missing(connection, message)
                self._admit()
            case Heartbeat():
                pass
            case _:
                assert_never(message)

    def _take_command(self, connection: Connection, message: Submit | SetCode) -> None:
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
            connection.send(messages.CommandRefused(number, what))
        else:
            unanswered.add(number)
            self.queue.submit(QueuedCommand(what, device, number))

    def _answered(self, queued: QueuedCommand, made: bool) -> None:
        self._unanswered.get(queued.device, set()).discard(queued.number)
        self._throws.answered(queued, made)
        if made and isinstance(queued.what, bytes):
            self.handshake.next_code = None

    def _drop_removed(self, before: AnyTable, queued: QueuedCommand) -> None:
        """Hang up on a player whom the owner has removed, so that a new code can keep them out."""
        if isinstance(queued.what, Intent) and isinstance(queued.what.command, Remove):
            device = before.seat(queued.what.command.target).device
            connection = self.connections.welcomed.get(device)
            if (
                connection
                and device != queued.device
                and not connection.link.local
                and not self.table.seats_of(device)
            ):
                self.connections.drop(connection, Goodbye("The table’s owner has removed you from it."))

    def _admit(self) -> None:
        for connection in self.handshake.admit(self._numbers, self.auto_moves.roster):
            self._share_key()
            self.auto_moves.presence.arrived(self.table, connection.device)
        self._review_gathering()

    def _review_gathering(self) -> None:
        if self._gathering_until:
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
                connection.send(messages.TableKey(self._journal.header.key))

    def _stop(self, farewell: Callable[[Connection], Handover]) -> None:
        self.queue.stop()
        for connection in self.connections:
            self.connections.drop(connection, farewell(connection) if connection.device else None)


def _is_in_turn(connection: Connection, message: ToHost) -> bool:
    if isinstance(message, Probe):
        return not connection.nonce
    if isinstance(message, Hello):
        return bool(connection.nonce) and connection.hello is None
    return (
        connection.hello is not None
        if isinstance(message, MissingRecords | Heartbeat)
        else bool(connection.device)
    )


def _read_command(table: AnyTable, device: str, message: Submit | SetCode) -> Intent | bytes | Refusal:
    if isinstance(message, SetCode):
        if table.owner not in table.seats_of(device):
            return f"Only {table.name(table.owner)}, who owns the table, can set its code."
        return message.sealed if len(message.sealed) in (0, auth.SEALED_BYTES) else "That is not a code."
    try:
        command = decode_command(table.game, message.command)
    except Malformed:
        return "That is not a move in this game, or one of its values is out of range."
    return Intent(device, message.seat, message.prompt, command, message.stack)
