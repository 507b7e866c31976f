"""Writing any file so that it survives a power cut, and naming it so that every system accepts it."""

import contextlib
import os
import re
import secrets
import sys
import time
import unicodedata
from pathlib import Path

_RENAME_TRIES = 10
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def write_whole(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Afterwards the file is either as it was or all new, whatever fails. Raises `OSError`."""
    draft = path.with_name(f".{secrets.token_hex(6)}.draft")
    try:
        draft.touch(mode)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            sync_to_disk(file.fileno())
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
    stem = "-".join(words)[:48] or fallback
    return f"{stem}-{fallback}" if _RESERVED_ON_WINDOWS.fullmatch(stem) else stem


def _rename(draft: Path, path: Path) -> None:
    """On Windows a virus scanner or a reader can hold the old file for a moment."""
    for _ in range(_RENAME_TRIES if sys.platform == "win32" else 0):
        with contextlib.suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(0.05)
    draft.replace(path)
