"""What a record says, and what a journal comes to when it is folded."""

import logging
from collections.abc import Iterator
from functools import cache
from typing import Any, Generic, TypeVar

import msgspec

from engine.fold import Move, evolve, new_table
from engine.records import Event, Record, SeatId
from engine.schema import schema
from engine.state import AnyTable
from net.storage.format import Chain, Header, link_of, linked_records, payload_of, record_after

_E = TypeVar("_E", bound=Event)
_T = TypeVar("_T", bound=AnyTable)
_SENDER_DIGITS = 12


class Line(Record, Generic[_E], frozen=True):
    """The payload of a record."""

    sender: str
    """The start of the device that sent the command. It is empty for the host's own."""
    number: int
    seat: SeatId
    events: tuple[_E, ...]
    code: bytes | None = None
    """The table's new code, sealed. It is empty when the code is removed."""

    @property
    def move(self) -> Move:
        return Move(self.seat, self.events)


class Ledger(Record, Generic[_T], frozen=True):
    """The table after so many records, with what a host needs to go on from there."""

    table: _T
    link: bytes
    numbers: dict[str, int] = {}  # noqa: RUF012 - msgspec copies an empty default
    """Each sender's highest command number, so that a resend runs once under any host."""
    code: bytes = b""

    @property
    def length(self) -> int:
        return self.table.moves

    def number_of(self, device: str) -> int:
        return self.numbers.get(sender_of(device), 0)


AnyLedger = Ledger[AnyTable]


def sender_of(device: str) -> str:
    return device[:_SENDER_DIGITS]


def opening_ledger(game: str, title: str, origin: bytes) -> AnyLedger:
    return Ledger(new_table(game, title), origin)


def written(ledger: AnyLedger, line: Line[Any], table: AnyTable) -> tuple[bytes, AnyLedger]:
    """The record of a line that led to `table`, and the ledger after it."""
    record = record_after(ledger.link, msgspec.msgpack.encode(line))
    # A record that nobody could read back would end the table for good.
    read_line(table.game, record)
    return record, _after(ledger, record, line, table)


def folded(ledger: AnyLedger, record: bytes) -> tuple[Line[Any], AnyLedger]:
    line = read_line(ledger.table.game, record)
    return line, _after(ledger, record, line, evolve(ledger.table, line.move))


def read_line(game: str, record: bytes) -> Line[Any]:
    return _line_decoder(game).decode(payload_of(record))


def encode_snapshot(ledger: AnyLedger) -> bytes:
    return msgspec.msgpack.encode(ledger)


def decode_snapshot(game: str, snapshot: bytes) -> AnyLedger:
    return _snapshot_decoder(game).decode(snapshot)


def _after(ledger: AnyLedger, record: bytes, line: Line[Any], table: AnyTable) -> AnyLedger:
    numbers = ledger.numbers
    if line.number > numbers.get(line.sender, 0):
        numbers = {**numbers, line.sender: line.number}
    return Ledger(table, link_of(record), numbers, ledger.code if line.code is None else line.code)


@cache
def _line_decoder(game: str) -> msgspec.msgpack.Decoder[Line[Any]]:
    line: Any = Line
    return msgspec.msgpack.Decoder(line[schema(game).event])


@cache
def _snapshot_decoder(game: str) -> msgspec.msgpack.Decoder[AnyLedger]:
    ledger: Any = Ledger
    return msgspec.msgpack.Decoder(ledger[schema(game).table])


log = logging.getLogger(__name__)


def replayed(ledger: AnyLedger, chain: Chain) -> AnyLedger:
    """The state at the chain's end, or before its first record that makes no sense."""
    for record in chain.records(ledger.length):
        try:
            ledger = folded(ledger, record)[1]
        except Exception:
            log.info("Move %d cannot be replayed", ledger.length + 1, exc_info=True)
            break
    return ledger


def moves_in(header: Header, records: bytes) -> Iterator[Move]:
    return (read_line(header.game, record).move for record in linked_records(header.origin, records))
