"""A save on disk: its lock, its writes, and the disposable caches that go with it."""

import contextlib
import os
import zlib
from itertools import count
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from net import files, folders
from net.errors import TableError, cause
from net.protocol.limits import PROTOCOL
from net.storage.format import SaveHeader


class InUse(TableError):
    """Another program has the save open."""


class SaveFile:
    """A `JournalStore` that only one program at a time can have open. Raises `TableError`."""

    def __init__(self, path: Path) -> None:
        self.path = Path(os.path.realpath(path))
        self._caches = _caches()
        self._file: BinaryIO | None = None
        self._size = -1
        self._lock = _lock_of(self.path)
        try:
            self._lock.acquire()
        except Timeout:
            raise InUse(
                f"{path} is open in another Prophets’ Table: close that one, or join its table."
            ) from None
        except OSError as fault:
            raise unwritable(path, fault) from None

    def write_at(self, offset: int, data: bytes, sync: bool = True) -> None:
        file = self._file = self._file or self.path.open("r+b", buffering=0)
        size, self._size = self._size, -1
        try:
            if size != offset:
                file.truncate(offset)
                file.seek(offset)
            written = 0
            while written < len(data):
                written += file.write(data[written:])
            if sync:
                files.sync_to_disk(file.fileno())
        except OSError:
            # The half of a record that did fit would look like damage.
            with contextlib.suppress(OSError):
                file.truncate(offset)
            self._close_file()
            raise
        self._size = offset + len(data)

    def replace(self, data: bytes) -> None:
        self._close_file()
        files.write_whole(self.path, data)

    def set_aside(self, data: bytes, kind: str) -> str:
        names = (self.path.with_name(f"{self.path.name}.{kind}-{number}") for number in count(1))
        path = next(name for name in names if not name.exists())
        files.write_whole(path, data)
        return str(path)

    def cache(self, header: SaveHeader, kind: str, data: bytes) -> None:
        path = self._caches / _cache_name(header, kind)
        with contextlib.suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(zlib.crc32(data).to_bytes(4, "big") + data)

    def close(self) -> None:
        if self._file:
            with contextlib.suppress(OSError):
                files.sync_to_disk(self._file.fileno())
        self._close_file()
        self._lock.release()

    def _close_file(self) -> None:
        file, self._file, self._size = self._file, None, -1
        if file:
            with contextlib.suppress(OSError):
                file.close()


def unwritable(path: Path, fault: OSError) -> TableError:
    cure = "allow it to be written" if isinstance(fault, PermissionError) else "make room"
    return TableError(f"Cannot write {path} ({cause(fault)}): {cure}, or use another folder.")


def cached(header: SaveHeader, kind: str) -> bytes:
    """What `SaveFile.cache` kept, or nothing if it is missing or was cut short."""
    try:
        data = (_caches() / _cache_name(header, kind)).read_bytes()
    except OSError:
        return b""
    return data[4:] if data[:4] == zlib.crc32(data[4:]).to_bytes(4, "big") else b""


def drop_caches(header: SaveHeader) -> None:
    for kind in ("snapshot", "leads", "secrets"):
        with contextlib.suppress(OSError):
            (_caches() / _cache_name(header, kind)).unlink()


def is_in_use(path: Path) -> bool:
    lock = _lock_of(Path(os.path.realpath(path)))
    try:
        lock.acquire()
    except Timeout:
        return True
    except OSError:
        return False
    lock.release()
    return False


def lock_path(path: Path) -> Path:
    """A lock on the save itself would keep Windows from copying it."""
    return path.with_name(f".{path.name}.lock")


def _lock_of(path: Path) -> FileLock:
    # A moment's patience, since another window may only be looking whether the save is in use.
    return FileLock(lock_path(path), timeout=0.02, poll_interval=0.005, thread_local=False)


def _caches() -> Path:
    return folders.cache() / "tables"


def _cache_name(header: SaveHeader, kind: str) -> str:
    return f"{header.origin.hex()}-{zlib.crc32(header.holder.encode()):08x}-{PROTOCOL}.{kind}"
