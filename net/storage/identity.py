"""Which seat is this user's. Each copy of a table has its own token, so two windows are two players."""

import contextlib
import os
import secrets
from pathlib import Path

from filelock import FileLock
from msgspec.structs import replace

from net import folders
from net.errors import TableError
from net.files import file_stem, write_whole
from net.protocol import auth
from net.storage.file import InUse, unwritable
from net.storage.format import SaveHeader
from net.storage.saves import OpenSave, open_save, read_header, save_paths

_SECRET_BYTES = 32


def own_copy_header(header: SaveHeader, player: str) -> SaveHeader:
    return replace(header, holder=secrets.token_hex(16), player=player)


def token_for(header: SaveHeader) -> bytes:
    """It takes the user's secret as well as the save, so a save can be passed on without its seat."""
    return auth.proof(b"" if header.portable else _secret(), "token", header.id, header.holder)


def reopen_copy(table_id: str, name: str, any_name: bool) -> OpenSave | None:
    """The copy that this user made under this name, if no other window has it open.

    Windows share one remembered name. If its copy is open in another, `any_name` allows any free copy.
    """
    copies: list[tuple[Path, str]] = []
    for path in save_paths():
        with contextlib.suppress(TableError):
            header = read_header(path)[0]
            if header.id == table_id and header.player:
                copies.append((path, header.player))
    named = [path for path, player in copies if player.casefold() == name.casefold()]
    others = [path for path, _ in copies if path not in named] if named and any_name else []
    for path in (*named, *others):
        with contextlib.suppress(InUse):
            return open_save(path)
    return None


def offer_seat(header: SaveHeader, path: Path | None) -> None:
    """Note which copy of this table a host with no window has open, or that none has.

    Such a host does not use the copy's seat, so its player may join and take it.
    """
    note = _offer_path(header.id)
    with contextlib.suppress(OSError):
        note.unlink(missing_ok=True)
        if path and header.player:
            note.parent.mkdir(parents=True, exist_ok=True)
            write_whole(note, os.fsencode(path.absolute()))


def offered_seat(header: SaveHeader) -> SaveHeader | None:
    """The header for a new copy that holds the seat on offer, if that is this player's."""
    with contextlib.suppress(OSError, TableError):
        own = read_header(Path(os.fsdecode(_offer_path(header.id).read_bytes())))[0]
        if own.id == header.id and header.player and own.player.casefold() == header.player.casefold():
            return replace(header, holder=own.holder, portable=own.portable)
    return None


def _offer_path(table_id: str) -> Path:
    return folders.cache() / "tables" / f"{file_stem(table_id, 'table')}.seat"


def _secret() -> bytes:
    path = folders.data() / "secret"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_name(".secret.lock"), timeout=5):
            if not path.exists() or path.stat().st_size < _SECRET_BYTES:
                write_whole(path, secrets.token_bytes(_SECRET_BYTES), mode=0o600)
            return path.read_bytes()
    except OSError as fault:
        raise unwritable(path, fault) from None
