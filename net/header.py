"""The start of a save: which table it is, and whose copy."""

import msgspec

from engine.games import GAME_KEYS
from net.chain import link_after, linked_records, payload_of, record_after
from net.limits import PROTOCOL

MAGIC = b"PROPHETS TABLE\n"
FORMAT = 1


class HeaderError(Exception):
    """The message completes a sentence that begins with the file's name."""


class Version(msgspec.Struct, frozen=True):
    """The two fields that every release's header has."""

    format: int
    protocol: int


class Header(Version, frozen=True):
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


def new_header(table_id: str, game: str, title: str, key: bytes = b"") -> Header:
    return Header(FORMAT, PROTOCOL, table_id, game, title, key)


def encode_header(header: Header) -> bytes:
    return MAGIC + record_after(MAGIC, msgspec.msgpack.encode(header))


def decode_header(data: bytes) -> tuple[Header, int]:
    """The header at the start of a file, and its size."""
    if not data.startswith(MAGIC):
        raise HeaderError("is not a Prophets’ Table save: choose a .table file")
    record = next(linked_records(MAGIC, data[len(MAGIC) :]), b"")
    try:
        version = msgspec.msgpack.decode(payload_of(record), type=Version)
        if version.format > FORMAT or version.protocol > PROTOCOL:
            raise HeaderError("was saved by a newer release: update Prophets’ Table to open it")
        header = msgspec.msgpack.decode(payload_of(record), type=Header)
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise HeaderError("has a damaged header: use another player’s copy of the table") from None
    if header.game not in GAME_KEYS:
        raise HeaderError("is of a game that this release does not have: update Prophets’ Table")
    return header, len(MAGIC) + len(record)
