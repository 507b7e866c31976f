"""Writing any file so that it survives a power cut, noticing that it has changed, and naming it legally."""

import contextlib
import errno
import os
import re
import secrets
import shutil
import sys
import time
import unicodedata
from pathlib import Path
from typing import NamedTuple

_RENAME_TRIES = 10
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


class Signature(NamedTuple):
    """What differs once a file has been changed or replaced."""

    inode: int
    size: int
    modified: int


def signature(path: Path) -> Signature | None:
    """None if the file cannot be found."""
    try:
        facts = path.stat()
    except OSError:
        return None
    return Signature(facts.st_ino, facts.st_size, facts.st_mtime_ns)


def write_whole(path: Path, data: bytes, mode: int = 0o666, old_to: Path | None = None) -> None:
    """Afterwards the file is either as it was or all new, whatever fails. Raises `OSError`.

    An old file keeps its permissions and its symbolic links, or with `old_to` is itself moved there.
    """
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".{secrets.token_hex(6)}.draft")
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    try:
        draft.touch(mode)
        with contextlib.suppress(OSError):  # There is no old file, or the volume has no permissions.
            shutil.copymode(path, draft)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            sync_to_disk(file.fileno())
        if old_to:
            _rename(path, old_to)
        _rename(draft, path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
    # Windows cannot open a folder, and has no need to.
    with contextlib.suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def sync_to_disk(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # A plain fsync stops at the drive's cache there. Network and FAT volumes offer nothing better.
        with contextlib.suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def file_stem(name: str, fallback: str) -> str:
    """A file name, without its ending, that is legal on every system."""
    words = re.findall(r"\w+", unicodedata.normalize("NFKC", name.casefold().replace("’", "")))
    encoding = sys.getfilesystemencoding()  # In a few locales it is not Unicode.
    stem = "-".join(words)[:48].encode(encoding, "ignore").decode(encoding).strip("-") or fallback
    return f"{stem}-{fallback}" if _RESERVED_ON_WINDOWS.fullmatch(stem) else stem


def _rename(old: Path, new: Path) -> None:
    """On Windows a virus scanner or a reader can hold the old file for a moment."""
    for _ in range(_RENAME_TRIES if sys.platform == "win32" else 0):
        with contextlib.suppress(PermissionError):
            old.replace(new)
            return
        time.sleep(0.05)
    old.replace(new)
