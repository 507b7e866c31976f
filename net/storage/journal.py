"""A table's journal in memory, and writing it to a store."""

from collections.abc import Callable
from typing import Protocol

from net.environment import Done, Job, at_once
from net.protocol.codec import encode
from net.storage.format import (
    LONGEST_HEADER,
    AddressCache,
    Chain,
    HeaderError,
    SaveHeader,
    decode_header,
    encode_header,
)
from net.storage.replay import AnyReplayState, encode_snapshot, holds_play, opening_state

_SNAPSHOT_EVERY = 1000


class ChangedElsewhere(OSError):
    """Another program has touched, replaced or deleted the save."""

    def __init__(self, name: str, found: bytes) -> None:
        super().__init__(f"another file has taken the place of {name}")
        self.found = found
        """What the file holds now, or the start of that."""


class JournalStore(Protocol):
    """Where a journal is kept. A write is durable once it returns, or raises `OSError`."""

    def check(self, most: int) -> None:
        """Raise `ChangedElsewhere`, with up to so many bytes, unless the file is as this store left it."""

    def disregard_change(self) -> None:
        """Allow the file that the last check found to be written over."""

    def write_at(self, offset: int, data: bytes, sync: bool = True) -> None:
        """Make the file end with `data`, from that offset. Without `sync` it need not be durable yet."""

    def replace(self, data: bytes) -> None: ...

    def set_aside(self, data: bytes) -> str:
        """Keep these bytes in a new side file, and give its name."""

    def cache(self, header: SaveHeader, kind: str, data: bytes) -> None:
        """Keep something that can be done without. It never raises."""

    def keep_secrets(self, data: bytes) -> None:
        """Keep what only this device may know. It never raises, since the host has them too."""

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
        self.notify: Callable[[str], None] = lambda _: None
        self.fault: OSError | None = None
        """Why the last write failed, if it did."""
        self.address_cache = AddressCache(header.addresses)
        self.secrets = b""
        """This device's own secrets, encoded. They are kept beside the save, and never in it."""
        self._store = store
        self._head = encode_header(header)
        self._stored: int | None = None if chain is None else chain.size
        """How many bytes of the chain the store has, or None if it must be written afresh."""
        self._unsaved_sides: list[tuple[bytes, str]] = []
        """Side files still to be written, each with the notice that will name it."""
        self._rescued_at: int | None = None
        """The chain's size when it was set aside because a foreign file had its place."""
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

    def flush(self, check: bool = False) -> None:
        """Start writing whatever has been added to the chain directly, as a player's copy does.

        With `check`, make sure even if nothing has that the file is still whole.
        """
        if (check or self.behind) and not self._writing:
            self.commit(b"", lambda _: None)

    def rewind(self, length: int) -> None:
        """Drop the records after so many. If any of them is part of the game, a side file keeps them."""
        if self._store and holds_play(self.header.game, self.chain.records(length)):
            self._set_aside("Some moves in your copy are not part of this table any more.")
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

    def keep_secrets(self, secrets: bytes) -> None:
        store, self.secrets = self._store, secrets
        if store:
            self.disk(lambda: store.keep_secrets(secrets), lambda _: None)

    def close(self, state: AnyReplayState | None, done: Job) -> None:
        def finish(fault: OSError | None) -> None:
            if isinstance(fault, ChangedElsewhere) and self._rescued_at != self.chain.size:
                self._rescue()
                self.commit(b"", release)
            else:
                release(fault)

        def release(_: OSError | None) -> None:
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

    def _set_aside(self, why: str) -> None:
        self._unsaved_sides.append((self._head + self.chain.after(0), why))

    def _rescue(self) -> None:
        self._rescued_at = self.chain.size
        self._set_aside("Another file has taken the place of the save that held your moves.")

    def _write(self, store: JournalStore, records: bytes, done: Done, overwrite: bool = False) -> None:
        head, stored, rewrites, size = self._head, self._stored, self._rewrites, self.chain.size
        data = self.chain.bytes_from(stored or 0) + records
        sides, notices = list(self._unsaved_sides), []
        most = LONGEST_HEADER + size + len(records) + 1

        def write() -> None:
            for side, why in sides:
                notices.append(f"{why} They are kept in {store.set_aside(side)}.")
            if overwrite:
                store.disregard_change()
            store.check(most)
            if stored is None:
                store.replace(head + data)
            elif data:
                store.write_at(len(head) + stored, data, sync=bool(records))
            store.check(most)

        def finish(fault: OSError | None) -> None:
            del self._unsaved_sides[: len(notices)]
            for notice in notices:
                self.notify(notice)
            if isinstance(fault, ChangedElsewhere) and self._may_overwrite(fault.found, records):
                self._rewrite_soon()
                if not overwrite:
                    self._write(store, records, done, overwrite=True)
                    return
            elif isinstance(fault, ChangedElsewhere) and self._rescued_at is None:
                self._rescue()
                self._write(store, records, done)
                return
            self._writing, self._in_flight, self.fault = False, b"", fault
            if fault is None:
                self._rescued_at = None
                if rewrites == self._rewrites:
                    self._stored = size + len(records)
                if records and self.chain.extend(records) != len(records):
                    self._rewrite_soon()
            waiting, self._waiting = self._waiting, []
            done(fault)
            for each in waiting:
                self.commit(*each)

        self._writing, self._in_flight = True, records
        self.disk(write, finish)

    def _may_overwrite(self, found: bytes, records: bytes) -> bool:
        """Whether a file is empty, or is this very copy as it is now or was earlier."""
        try:
            header, start = decode_header(found)
        except HeaderError:
            return not found
        same_copy = (header.id, header.holder) == (self.header.id, self.header.holder)
        return same_copy and (self.chain.after(0) + records).startswith(found[start:])
