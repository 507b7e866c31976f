"""Writes that survive a power cut, on each system."""

import contextlib
import os
import sys
import time
from pathlib import Path
from typing import BinaryIO

_RENAME_TRIES = 10


def write_all(file: BinaryIO, data: bytes) -> None:
    written = 0
    while written < len(data):
        written += file.write(data[written:])


def write_whole(path: Path, data: bytes) -> None:
    """Afterwards the file is either as it was or all new, whenever the power fails."""
    draft = path.with_name(f".{path.name}.draft")
    try:
        with draft.open("wb", buffering=0) as file:
            write_all(file, data)
            sync(file.fileno())
        rename(draft, path)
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


def rename(draft: Path, path: Path) -> None:
    """On Windows a virus scanner or a reader can hold the old file for a moment."""
    for _ in range(_RENAME_TRIES if sys.platform == "win32" else 0):
        with contextlib.suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(0.05)
    draft.replace(path)


def sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # A plain fsync stops at the drive's cache there. Network and FAT volumes offer nothing better.
        with contextlib.suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)
