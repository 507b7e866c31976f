"""A table's journal in memory, and writing it to a store."""

from collections.abc import Callable
from typing import Protocol

from net.environment import Done, Job, at_once
from net.protocol.codec import encode
from net.storage.format import AddressCache, Chain, SaveHeader, encode_header
from net.storage.replay import AnyReplayState, encode_snapshot, opening_state

_SNAPSHOT_EVERY = 1000


class JournalStore(Protocol):
    """Where a journal is kept. A write is durable once it returns, or raises `OSError`."""

    def write_at(self, offset: int, data: bytes, sync: bool = True) -> None:
        """Make the file end with `data`, from that offset. Without `sync` it need not be durable yet."""

    def replace(self, data: bytes) -> None: ...

    def set_aside(self, data: bytes, kind: str) -> str:
        """Keep these bytes in a new file, and give its name."""

    def cache(self, header: SaveHeader, kind: str, data: bytes) -> None:
        """Keep something that can be done without. It never raises."""

    def close(self) -> None: ...


class Journal:
    """Holds a table's records, and keeps a store in step with them. Without one it lives in memory alone."""

    def __init__(
        self, header: SaveHeader, store: JournalStore | None = None, chain: Chain | None = None
    ) -> None:
        """A `chain` is what the store holds already, after this header."""
        self.header = header
        self.chain = Chain(header.origin) if chain is None else chain
        self.disk: Callable[[Job, Done], None] = at_once
        self.on_set_aside: Callable[[str], None] = lambda _: None
        self.fault: OSError | None = None
        """Why the last write failed, if it did."""
        self.address_cache = AddressCache(header.addresses)
        self.secrets = b""
        """This device's own secrets, encoded. They are cached, and never in the save."""
        self._store = store
        self._head = encode_header(header)
        self._stored: int | None = None if chain is None else chain.size
        """How many bytes of the chain the store has, or None if it must be written afresh."""
        self._unsaved_sides: list[bytes] = []
        self._rewrites = 0
        self._snapshot_length = 0
        self._writing = False
        self._in_flight = b""
        self._waiting: list[tuple[bytes, Done]] = []

    @property
    def behind(self) -> bool:
        return self._store is not None and self._stored != self.chain.size

    @property
    def committing(self) -> bool:
        """Whether records are on their way to the store, and not yet in the chain."""
        return bool(self._in_flight) or any(records for records, _ in self._waiting)

    def opening(self) -> AnyReplayState:
        return opening_state(self.header.game, self.header.title, self.header.origin)

    def commit(self, records: bytes, done: Done) -> None:
        """Add records once they are durable, as a host must. On a fault the journal stays as it was."""
        if self._store is None:
            self.chain.extend(records)
            done(None)
        elif self._writing:
            self._waiting.append((records, done))
        else:
            self._write(self._store, records, done)

    def flush(self) -> None:
        """Start writing whatever has been added to the chain directly, as a player's copy does."""
        if self.behind and not self._writing:
            self.commit(b"", lambda _: None)

    def rewind(self, length: int) -> None:
        """Drop the records after so many. The journal as it was goes to a side file first."""
        if self._store:
            self._unsaved_sides.append(self._head + self.chain.after(0))
        self.chain.cut(length)
        self._rewrite_soon()

    def keep_in(self, store: JournalStore) -> None:
        """Begin to save a journal that has lived in memory."""
        self._store = store
        self._rewrite_soon()

    def change_header(self, header: SaveHeader) -> None:
        if header != self.header:
            self.header, self._head = header, encode_header(header)
            self._rewrite_soon()

    def cache_state(self, state: AnyReplayState, every: int = _SNAPSHOT_EVERY) -> None:
        """Now and then, cache the state, so that the save opens without a long replay."""
        store, header = self._store, self.header
        due = abs(state.length - self._snapshot_length) >= every
        if store and due and self.chain.passes(state.length, state.link):
            self._snapshot_length = state.length
            self.disk(lambda: store.cache(header, "snapshot", encode_snapshot(state)), lambda _: None)

    def cache_addresses(self, address_cache: AddressCache) -> None:
        store, header = self._store, self.header
        if store and address_cache != self.address_cache:
            self.address_cache = address_cache
            self.disk(lambda: store.cache(header, "leads", encode(address_cache)), lambda _: None)

    def cache_secrets(self, secrets: bytes) -> None:
        store, header, self.secrets = self._store, self.header, secrets
        if store:
            self.disk(lambda: store.cache(header, "secrets", secrets), lambda _: None)

    def close(self, state: AnyReplayState | None, done: Job) -> None:
        def finish(_: OSError | None) -> None:
            store, self._store = self._store, None
            if store:
                self.disk(store.close, lambda _: done())
            else:
                done()

        if state:
            self.cache_state(state, every=1)
        self.commit(b"", finish)

    def _rewrite_soon(self) -> None:
        self._stored = None
        self._rewrites += 1

    def _write(self, store: JournalStore, records: bytes, done: Done) -> None:
        head, stored, rewrites, size = self._head, self._stored, self._rewrites, self.chain.size
        data = self.chain.bytes_from(stored or 0) + records
        sides, names = list(self._unsaved_sides), []

        def write() -> None:
            for side in sides:
                names.append(store.set_aside(side, "side"))
            if stored is None:
                store.replace(head + data)
            elif data:
                store.write_at(len(head) + stored, data, sync=bool(records))

        def finish(fault: OSError | None) -> None:
            self._writing, self._in_flight, self.fault = False, b"", fault
            del self._unsaved_sides[: len(names)]
            for name in names:
                self.on_set_aside(name)
            if fault is None and rewrites == self._rewrites:
                self._stored = size + len(records)
            if fault is None and records and self.chain.extend(records) != len(records):
                self._rewrite_soon()
            waiting, self._waiting = self._waiting, []
            done(fault)
            for each in waiting:
                self.commit(*each)

        self._writing, self._in_flight = True, records
        self.disk(write, finish)
