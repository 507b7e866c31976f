"""A save on disk: its lock, its writes, and the secrets and disposable caches that go with it."""

import contextlib
import os
import re
import zlib
from itertools import count
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from net import files, folders
from net.errors import TableError, cause
from net.protocol.limits import PROTOCOL
from net.storage.format import SaveHeader
from net.storage.journal import ChangedElsewhere

SIDE_ENDING = re.compile(r"\.side-\d+$")


class InUse(TableError):
    """Another program has the save open."""


class SaveFile:
    """A `JournalStore` that only one program at a time can have open. Raises `TableError`."""

    def __init__(self, path: Path) -> None:
        self.path = Path(os.path.realpath(path))
        self._caches = _caches()
        self._file: BinaryIO | None = None
        self._lock = _lock_of(self.path)
        try:
            self._lock.acquire()
        except Timeout:
            raise InUse(
                f"{path} is open in another Prophets’ Table: close that one, or join its table."
            ) from None
        except OSError as fault:
            raise unwritable(path, fault) from None
        self._left = self._found = files.signature(self.path)
        """The file as this store left it, and as the last check found it."""

    def check(self, most: int) -> None:
        self._found = files.signature(self.path)
        if self._found != self._left:
            self._close_file()
            with contextlib.suppress(FileNotFoundError), self.path.open("rb") as file:
                raise ChangedElsewhere(self.path.name, file.read(most))
            raise ChangedElsewhere(self.path.name, b"")

    def disregard_change(self) -> None:
        self._left = self._found
        self.path.parent.mkdir(parents=True, exist_ok=True)

    def write_at(self, offset: int, data: bytes, sync: bool = True) -> None:
        file = self._file = self._file or self.path.open("r+b", buffering=0)
        end = offset + len(data)
        try:
            if self._left is None or self._left.size != offset:
                file.truncate(offset)
            file.seek(offset)
            while data:
                data = data[file.write(data) :]
            if sync:
                files.sync_to_disk(file.fileno())
        except OSError:
            # The half of a record that did fit would look like damage.
            with contextlib.suppress(OSError):
                end = file.truncate(offset)
            self._close_file()
            raise
        finally:
            now = files.signature(self.path)
            # If another file has taken this one's place meanwhile, the next check must notice.
            if now and self._left and (now.inode, now.size) == (self._left.inode, end):
                self._left = now

    def replace(self, data: bytes, old_to: Path | None = None) -> None:
        self._close_file()
        files.write_whole(self.path, data, old_to=old_to)
        self._left = files.signature(self.path)

    def set_aside(self, data: bytes) -> str:
        path = self.free_path("side")
        files.write_whole(path, data)
        return str(path)

    def free_path(self, kind: str) -> Path:
        stem = SIDE_ENDING.sub("", self.path.name)
        paths = (self.path.with_name(f"{stem}.{kind}-{number}") for number in count(1))
        return next(path for path in paths if not path.exists())

    def cache(self, header: SaveHeader, kind: str, data: bytes) -> None:
        path = self._caches / _cache_name(header, kind)
        with contextlib.suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            files.write_whole(path, zlib.crc32(data).to_bytes(4, "big") + data)

    def keep_secrets(self, data: bytes) -> None:
        with contextlib.suppress(OSError):
            files.write_whole(secrets_path(self.path), data, mode=0o600)

    def kept_secrets(self) -> bytes:
        try:
            return secrets_path(self.path).read_bytes()
        except OSError:
            return b""

    def close(self) -> None:
        if self._file:
            with contextlib.suppress(OSError):
                files.sync_to_disk(self._file.fileno())
        self._close_file()
        self._lock.release()

    def _close_file(self) -> None:
        file, self._file = self._file, None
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
    for kind in ("snapshot", "leads"):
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


def secrets_path(path: Path) -> Path:
    """Apart from the save, which may be passed to a friend. Its side files share it."""
    return path.with_name(f".{SIDE_ENDING.sub('', path.name)}.secrets")


def _lock_of(path: Path) -> FileLock:
    # A moment's patience, since another window may only be looking whether the save is in use.
    return FileLock(lock_path(path), timeout=0.02, poll_interval=0.005, thread_local=False)


def _caches() -> Path:
    return folders.cache() / "tables"


def _cache_name(header: SaveHeader, kind: str) -> str:
    return f"{header.origin.hex()}-{zlib.crc32(header.holder.encode()):08x}-{PROTOCOL}.{kind}"
