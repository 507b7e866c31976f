"""The bytes of a save: a header, then records. Each is a length, a payload, and a hash of all before it."""

from array import array
from collections.abc import Iterator
from hashlib import blake2b

import msgspec

from engine.games import GAME_KEYS
from engine.records import Record
from net.protocol.limits import PROTOCOL

MAGIC = b"PROPHETS TABLE\n"
FORMAT = 1
LONGEST_HEADER = 64 * 1024
PREFIX = 4
LINK = 8


def link_after(link: bytes, payload: bytes | bytearray) -> bytes:
    return blake2b(link + payload, digest_size=LINK).digest()


def record_after(link: bytes, payload: bytes) -> bytes:
    return len(payload).to_bytes(PREFIX, "big") + payload + link_after(link, payload)


def payload_of(record: bytes) -> bytes:
    return record[PREFIX:-LINK]


def link_of(record: bytes) -> bytes:
    return record[-LINK:]


def linked_records(link: bytes, data: bytes) -> Iterator[bytes]:
    """The records at the start of `data` that follow on from `link`, up to the first that does not."""
    start = 0
    while start < len(data):
        end = start + PREFIX + int.from_bytes(data[start : start + PREFIX], "big") + LINK
        link = link_after(link, data[start + PREFIX : end - LINK])
        if data[end - LINK : end] != link:
            return
        yield data[start:end]
        start = end


class Chain:
    """A journal's records in memory, packed end to end."""

    def __init__(self, origin: bytes) -> None:
        self._origin = origin
        self._data = bytearray()
        self._ends = array("Q", [0])

    def __len__(self) -> int:
        return len(self._ends) - 1

    @property
    def size(self) -> int:
        return len(self._data)

    @property
    def tip(self) -> bytes:
        return self.link_at(len(self))

    def link_at(self, length: int) -> bytes:
        """The link after so many records."""
        end = self._ends[length]
        return bytes(self._data[end - LINK : end]) if length else self._origin

    def passes(self, length: int, link: bytes) -> bool:
        """Whether a journal of that length and last link is this one, or the start of it."""
        return length <= len(self) and self.link_at(length) == link

    def extend(self, data: bytes) -> int:
        """Add the records that follow on, and say how many bytes of `data` they were."""
        before = len(self._data)
        for record in linked_records(self.tip, data):
            self.append(record)
        return len(self._data) - before

    def append(self, record: bytes) -> None:
        """Add a record that is known to follow on."""
        self._data += record
        self._ends.append(len(self._data))

    def cut(self, length: int) -> None:
        del self._ends[length + 1 :]
        del self._data[self._ends[-1] :]

    def after(self, length: int, most: int | None = None) -> bytes:
        """The records after so many, up to `most` of them."""
        stop = len(self) if most is None else min(length + most, len(self))
        return bytes(self._data[self._ends[min(length, stop)] : self._ends[stop]])

    def bytes_from(self, offset: int) -> bytes:
        return bytes(self._data[offset:])

    def batch_after(self, length: int, size: int) -> bytes:
        """Whole records after so many: about `size` bytes of them, and at least one if there are any."""
        count = 4096
        while len(batch := self.after(length, count)) > size and count > 1:
            count //= 2
        return batch

    def branch(self, length: int, records: bytes) -> "Chain":
        """A new chain: so many of these records, and then those of `records` that follow on."""
        other = Chain(self._origin)
        other._data, other._ends = self._data[: self._ends[length]], self._ends[: length + 1]
        other.extend(records)
        return other

    def records(self, length: int = 0) -> Iterator[bytes]:
        return linked_records(self.link_at(length), self.after(length))


class HeaderError(Exception):
    """The message completes a sentence that begins with the file's name."""


class _Version(msgspec.Struct, frozen=True):
    """The two fields that every release's header has."""

    format: int
    protocol: int


class SaveHeader(_Version, frozen=True):
    """The start of a save: which table it is, and whose copy."""

    id: str
    game: str
    title: str
    key: bytes = b""
    """The table key. A watcher's copy has none."""
    holder: str = ""
    """Tells this copy from all others. The seat token is made from it and the user's own secret."""
    player: str = ""
    """The name that the holder came under."""
    portable: bool = False
    """Whether the token needs no user's secret, so that a game played on one machine opens on any."""
    lan: bool = True
    addresses: tuple[tuple[str, int], ...] = ()
    """Where the table's host was when this copy began."""

    @property
    def origin(self) -> bytes:
        """The link before the first record. It is the same in every copy."""
        return link_after(b"", msgspec.msgpack.encode((self.id, self.game, self.title)))


def new_header(table_id: str, game: str, title: str, key: bytes = b"") -> SaveHeader:
    return SaveHeader(FORMAT, PROTOCOL, table_id, game, title, key)


def encode_header(header: SaveHeader) -> bytes:
    return MAGIC + record_after(MAGIC, msgspec.msgpack.encode(header))


def decode_header(data: bytes) -> tuple[SaveHeader, int]:
    """The header at the start of a file, and its size."""
    if not data.startswith(MAGIC):
        raise HeaderError("is not a Prophets’ Table save: choose a .table file")
    record = next(linked_records(MAGIC, data[len(MAGIC) :]), b"")
    try:
        version = msgspec.msgpack.decode(payload_of(record), type=_Version)
        if version.format > FORMAT or version.protocol > PROTOCOL:
            raise HeaderError("was saved by a newer release: update Prophets’ Table to open it")
        header = msgspec.msgpack.decode(payload_of(record), type=SaveHeader)
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise HeaderError("has a damaged header: use another player’s copy of the table") from None
    if header.game not in GAME_KEYS:
        raise HeaderError("is of a game that this release does not have: update Prophets’ Table")
    return header, len(MAGIC) + len(record)


class AddressCache(Record, frozen=True):
    """Last known host addresses, cached for reconnecting."""

    addresses: tuple[tuple[str, int], ...] = ()
    port: int = 0
