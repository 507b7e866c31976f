"""Encode move records and replay them into table state."""

import logging
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, Generic, TypeVar

import msgspec

from engine.fold import Move, evolve, new_table
from engine.ownership import OwnershipPassed
from engine.presence import AwaySet
from engine.records import Event, Record, SeatId
from engine.schema import schema
from engine.seats import SeatAdmitted, SeatLeft, SeatTaken
from engine.state import AnyTable
from net.errors import TableError
from net.storage.format import Chain, SaveHeader, link_of, linked_records, payload_of, record_after

log = logging.getLogger(__name__)

_E = TypeVar("_E", bound=Event)
_T = TypeVar("_T", bound=AnyTable)
_SENDER_DIGITS = 12


class CannotReplay(TableError):
    """A move that is whole makes no sense to this release."""


class MoveRecord(Record, Generic[_E], frozen=True):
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

    @property
    def is_attendance(self) -> bool:
        """Whether it only says who has come or gone, as the host notes unasked."""
        kinds = {type(event) for event in self.events}
        return SeatTaken in kinds or kinds <= {AwaySet, OwnershipPassed, SeatAdmitted, SeatLeft}


class ReplayState(Record, Generic[_T], frozen=True):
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


AnyReplayState = ReplayState[AnyTable]


def sender_of(device: str) -> str:
    return device[:_SENDER_DIGITS]


def opening_state(game: str, title: str, origin: bytes) -> AnyReplayState:
    return ReplayState(new_table(game, title), origin)


def written(state: AnyReplayState, content: MoveRecord[Any], table: AnyTable) -> tuple[bytes, AnyReplayState]:
    """Encode a move that led to `table`. Gives its record, and the state after it."""
    record = record_after(state.link, msgspec.msgpack.encode(content))
    # A record that nobody could read back would end the table for good.
    decode_record(table.game, record)
    return record, _after(state, record, content, table)


def folded(state: AnyReplayState, record: bytes) -> tuple[MoveRecord[Any], AnyReplayState]:
    content = decode_record(state.table.game, record)
    return content, _after(state, record, content, evolve(state.table, content.move))


def decode_record(game: str, record: bytes) -> MoveRecord[Any]:
    return _record_decoder(game).decode(payload_of(record))


def encode_snapshot(state: AnyReplayState) -> bytes:
    return msgspec.msgpack.encode(state)


def decode_snapshot(game: str, snapshot: bytes) -> AnyReplayState:
    return _snapshot_decoder(game).decode(snapshot)


def _after(state: AnyReplayState, record: bytes, content: MoveRecord[Any], table: AnyTable) -> AnyReplayState:
    numbers = state.numbers
    if content.number > numbers.get(content.sender, 0):
        numbers = {**numbers, content.sender: content.number}
    return ReplayState(table, link_of(record), numbers, state.code if content.code is None else content.code)


@cache
def _record_decoder(game: str) -> msgspec.msgpack.Decoder[MoveRecord[Any]]:
    content: Any = MoveRecord
    return msgspec.msgpack.Decoder(content[schema(game).event])


@cache
def _snapshot_decoder(game: str) -> msgspec.msgpack.Decoder[AnyReplayState]:
    state: Any = ReplayState
    return msgspec.msgpack.Decoder(state[schema(game).table])


def replayed(state: AnyReplayState, chain: Chain) -> AnyReplayState:
    """The state at the chain's end. Raises `CannotReplay`."""
    for record in chain.records(state.length):
        try:
            state = folded(state, record)[1]
        except Exception as fault:
            log.info("Move %d cannot be replayed", state.length + 1, exc_info=True)
            raise CannotReplay(
                f"A fault in the program ({type(fault).__name__}) stops it at move {state.length + 1}. "
                "The save is left as it is: open it with another release of Prophets’ Table."
            ) from fault
    return state


def holds_play(game: str, records: Iterable[bytes]) -> bool:
    """Whether any of these moves did more than note who is at the table."""
    try:
        return not all(decode_record(game, record).is_attendance for record in records)
    except msgspec.DecodeError:
        return True


def moves_in(header: SaveHeader, records: bytes) -> Iterator[Move]:
    return (decode_record(header.game, record).move for record in linked_records(header.origin, records))
