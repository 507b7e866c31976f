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
from net.environment import Address, Machine
from net.protocol import auth as keys
from net.protocol import limits, messages
from net.protocol.codec import Malformed, decode_command
from net.protocol.messages import (
    Beat,
    Fetch,
    Goodbye,
    Handover,
    Hello,
    Knock,
    SetCode,
    Submit,
    Surplus,
    ToHost,
)
from net.server.auto_moves import Staff, Steward
from net.server.command_queue import Clerk, Order, Step
from net.server.connections import Guest, Guests
from net.server.handshake import Reception
from net.server.holds import Leases
from net.server.throws import Throws
from net.session import Hand
from net.storage.journal import Journal
from net.storage.replay import AnyLedger

log = logging.getLogger(__name__)

_BATCH_BYTES = 256 * 1024


class Host:
    def __init__(
        self, journal: Journal, ledger: AnyLedger, machine: Machine, staff: Staff, announced: bool = False
    ) -> None:
        self._journal = journal
        self._clock = machine.clock
        self.clerk = Clerk(journal, ledger, self, machine.clock)
        self.guests = Guests(machine.clock, self._receive, lambda guest: self._leases.release(guest.device))
        self.reception = Reception(journal, self.clerk, self.guests, machine, announced)
        self.on_rival: Callable[[Address], None] = lambda _: None
        self.on_refusal: Callable[[Refusal], None] = lambda reason: log.info("Host move refused: %s", reason)
        self._leases: Leases = Leases(self.guests)
        self._throws = Throws(self.clerk, machine, staff.thrower, staff.draw, self.refused)
        self.steward = Steward(self.clerk, self.guests, self._throws, staff, machine.clock())
        self._numbers: dict[str, int] = {}
        self._unanswered: dict[str, set[int]] = {}
        self._gathering_until = machine.clock() + limits.GATHERING if journal.header.lan else 0.0
        self._review_gathering()

    @property
    def table(self) -> AnyTable:
        return self.clerk.ledger.table

    def move(self, command: Command, seat: SeatId = NOBODY) -> None:
        self.clerk.submit(Order(Intent(HOST, seat, self.table.prompt, command)))

    def set_code(self, sealed: bytes) -> None:
        self.reception.next_code = sealed
        self.clerk.submit(Order(sealed))

    def tick(self) -> None:
        now = self._clock()
        self.guests.tick(now)
        self._leases.tick(now)
        self._admit()
        self.clerk.tick(now)
        self.steward.tick(now)

    def hand_over(self) -> None:
        """Stop, and have the heir go on with the table if there is one."""
        heir, own = next(iter(self.steward.heirs()), None), self.steward.addresses
        addresses = ((heir.link.peer, own[0][1]),) if heir and own else ()
        self._stop(lambda guest: Handover(addresses, yours=guest is heir))

    def redirect(self, address: Address) -> None:
        self._stop(lambda _: Handover((address,)))

    def objection(self, intent: Intent) -> Refusal | None:
        table, command = self.table, intent.command
        if isinstance(command, Throw) and (problem := self._throws.objection(table, intent.seat, command)):
            return problem
        return self._leases.objection(table, intent) or self.steward.attendance.objection(
            table, intent, self._clock()
        )

    def throw(self, order: Order, intent: Intent, throw: Throw) -> None:
        # The landing will be the host's move, and so would not bring an away player back.
        if intent.device != HOST and self.table.seat(intent.seat).away:
            self.clerk.submit(Order(Intent(intent.device, intent.seat, intent.prompt, ComeBack())))
        self._throws.add(order, intent, throw)

    def refused(self, order: Order, reason: Refusal) -> None:
        self._answered(order, made=False)
        if order.routine:
            self.steward.rest(self._clock())
        if order.device == HOST:
            self.on_refusal(reason)
        else:
            self.guests.tell(order.device, messages.Refusal(order.number, reason))

    def recorded(self, before: AnyTable, step: Step) -> None:
        order, move, table = step.order, step.line.move, step.after.table
        track = order.track if order else b""
        self.guests.broadcast(messages.Recorded(step.record, track))
        if table.seats is not before.seats:
            self._share_key()
        self._leases.follow(before, move, table, order.device if order else HOST)
        self.steward.note(before, move, table, track, self._clock())
        if order:
            self._answered(order, made=True)
            self._show_out(before, order)

    def _receive(self, guest: Guest, message: ToHost) -> None:
        if not _is_in_turn(guest, message):
            raise Malformed("a message came out of turn")
        match message:
            case Hand():
                self._leases.show(self.table, guest.device, message, guest.heard)
            case Submit() | SetCode():
                self._take_order(guest, message)
            case Fetch():
                guest.send(messages.Fetched(self._journal.chain.batch_after(message.length, _BATCH_BYTES)))
            case Knock():
                self.reception.knock(guest, message)
                if message.rival and message.rival[0] == self._journal.header.id:
                    self.on_rival((guest.link.peer, message.rival[1]))
            case Hello():
                self.reception.hello(guest, message)
                self._admit()
            case Surplus():
                self.reception.surplus(guest, message)
                self._admit()
            case Beat():
                pass
            case _:
                assert_never(message)

    def _take_order(self, guest: Guest, message: Submit | SetCode) -> None:
        device, number = guest.device, message.number
        unanswered = self._unanswered.setdefault(device, set())
        if number <= guest.number or number in unanswered:
            return
        guest.number = number
        self._numbers[device] = max(number, self._numbers.get(device, 0))
        what: Intent | bytes | Refusal
        if len(unanswered) >= 2 * limits.COMMANDS_IN_FLIGHT:
            what = f"At most {2 * limits.COMMANDS_IN_FLIGHT} of a client’s moves can wait at once."
        else:
            what = _read_order(self.table, device, message)
        if isinstance(what, str):
            guest.send(messages.Refusal(number, what))
        else:
            unanswered.add(number)
            self.clerk.submit(Order(what, device, number))

    def _answered(self, order: Order, made: bool) -> None:
        self._unanswered.get(order.device, set()).discard(order.number)
        self._throws.answered(order, made)
        if made and isinstance(order.what, bytes):
            self.reception.next_code = None

    def _show_out(self, before: AnyTable, order: Order) -> None:
        """Hang up on a player whom the owner has removed, so that a new code can keep them out."""
        if isinstance(order.what, Intent) and isinstance(order.what.command, Remove):
            device = before.seat(order.what.command.target).device
            guest = self.guests.welcomed.get(device)
            if guest and device != order.device and not guest.link.local and not self.table.seats_of(device):
                self.guests.drop(guest, Goodbye("The table’s owner has removed you from it."))

    def _admit(self) -> None:
        for guest in self.reception.admit(self._numbers, self.steward.roster):
            self._share_key()
            self.steward.attendance.arrived(self.table, guest.device)
        self._review_gathering()

    def _review_gathering(self) -> None:
        if self._gathering_until:
            known = {seat.device for seat in self.table.seats if seat.status != "left"} - {HOST}
            waiting = self._clock() < self._gathering_until and not known <= self.guests.welcomed.keys()
            self.clerk.held = waiting or self.reception.gathering
            if not self.clerk.held:
                self._gathering_until = 0.0
                self.clerk.work()

    def _share_key(self) -> None:
        for seat in self.table.seats:
            guest = self.guests.welcomed.get(seat.device)
            if guest and not guest.has_key and seat.status == "playing":
                guest.has_key = True
                guest.send(messages.Key(self._journal.header.key))

    def _stop(self, farewell: Callable[[Guest], Handover]) -> None:
        self.clerk.stop()
        for guest in self.guests:
            self.guests.drop(guest, farewell(guest) if guest.device else None)


def _is_in_turn(guest: Guest, message: ToHost) -> bool:
    if isinstance(message, Knock):
        return not guest.nonce
    if isinstance(message, Hello):
        return bool(guest.nonce) and guest.hello is None
    return guest.hello is not None if isinstance(message, Surplus | Beat) else bool(guest.device)


def _read_order(table: AnyTable, device: str, message: Submit | SetCode) -> Intent | bytes | Refusal:
    if isinstance(message, SetCode):
        if table.owner not in table.seats_of(device):
            return f"Only {table.name(table.owner)}, who owns the table, can set its code."
        return message.sealed if len(message.sealed) in (0, keys.SEALED_BYTES) else "That is not a code."
    try:
        command = decode_command(table.game, message.command)
    except Malformed:
        return "That is not a move in this game, or one of its values is out of range."
    return Intent(device, message.seat, message.prompt, command, message.stack)
