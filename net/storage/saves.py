"""Reading, listing, opening and deleting saves."""

import contextlib
import os
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec.structs import replace

from engine.fold import Move
from engine.table import finished
from engine.text import counted
from net import folders
from net.errors import TableError, cause
from net.files import file_stem
from net.protocol.limits import HOST_FRAME, PROTOCOL, SAVE_BYTES
from net.storage.file import (
    SIDE_ENDING,
    SaveFile,
    cached,
    drop_caches,
    is_in_use,
    lock_path,
    secrets_path,
    unwritable,
)
from net.storage.format import (
    LONGEST_HEADER,
    AddressCache,
    Chain,
    HeaderError,
    SaveHeader,
    decode_header,
    encode_header,
)
from net.storage.journal import Journal
from net.storage.replay import AnyReplayState, decode_snapshot, moves_in, opening_state, replayed

SUFFIX = ".table"
_CHUNK = 4 * 1024 * 1024


@dataclass(frozen=True)
class SaveContents:
    """All that is whole in a save."""

    header: SaveHeader
    chain: Chain
    state: AnyReplayState
    whole_bytes: int
    damage: str
    """Which move is the first damaged one, or nothing."""

    def moves(self) -> Iterator[Move]:
        return moves_in(self.header, self.chain.after(0))


@dataclass(frozen=True)
class SaveSummary:
    """What the list of saves shows of one."""

    path: Path
    title: str
    modified: float
    game: str = ""
    players: tuple[str, ...] = ()
    moves: int = 0
    me: str = ""
    """The name under which this copy was made."""
    lan: bool = False
    finished: bool = False
    in_use: bool = False
    problem: str = ""
    """Why it cannot be opened."""

    @property
    def is_side_file(self) -> bool:
        return bool(SIDE_ENDING.search(self.path.name))


@dataclass(frozen=True)
class OpenSave:
    """A save that is locked and ready to be played on."""

    journal: Journal
    path: Path | None = None
    """None for a table that is kept in memory alone."""
    state: AnyReplayState | None = None
    """None for a save that has only just been made."""
    notice: str = ""


def read_save(path: Path, trust_cache: bool = True) -> SaveContents:
    """It changes nothing and needs no lock, so it can read a table in play. Raises `TableError`."""
    with _reading(path) as file:
        return parse_save(file, trust_cache)


def parse_save(file: BinaryIO, trust_cache: bool) -> SaveContents:
    """Only a broken link is damage, and little past it is read. Raises `HeaderError`, `CannotReplay`."""
    header, start = decode_header(file.read(LONGEST_HEADER))
    chain, unlinked = Chain(header.origin), b""
    file.seek(start)
    while len(unlinked) <= HOST_FRAME and (chunk := file.read(_CHUNK)):
        unlinked += chunk
        unlinked = unlinked[chain.extend(unlinked) :]
        if chain.size > SAVE_BYTES:
            raise HeaderError(
                f"holds more than {SAVE_BYTES >> 20} MiB of moves, which is the most that can be opened"
            )
    whole = start + chain.size
    lost = counted(file.seek(0, os.SEEK_END) - whole, "byte")
    snapshot = _snapshot(header, chain) if trust_cache else None
    state = replayed(snapshot or opening_state(header.game, header.title, header.origin), chain)
    damage = f"move {len(chain) + 1} is damaged or cut short, and {lost} from there on cannot be used"
    return SaveContents(header, chain, state, whole, damage if unlinked else "")


def read_header(path: Path) -> tuple[SaveHeader, int]:
    with _reading(path) as file:
        return decode_header(file.read(LONGEST_HEADER))


def open_save(path: Path) -> OpenSave:
    """Lock a save, keeping all of it that is whole. The original is set aside if anything is dropped."""
    read_header(path)
    file = SaveFile(path)
    try:
        contents = read_save(path)
        notice = ""
        if contents.damage:
            original = file.free_path("damaged")
            notice = (
                f"In the save, {contents.damage}. "
                f"The game goes on from before it; the original is {original}."
            )
            file.replace(encode_header(contents.header) + contents.chain.after(0), old_to=original)
        path.open("r+b").close()
    except BaseException as fault:
        file.close()
        raise unwritable(path, fault) if isinstance(fault, OSError) else fault from None
    journal = Journal(contents.header, file, contents.chain)
    # The release that began the save must refuse it from now on, and not take newer moves for damage.
    journal.change_header(replace(contents.header, protocol=PROTOCOL))
    with contextlib.suppress(msgspec.DecodeError):
        journal.address_cache = msgspec.msgpack.decode(cached(contents.header, "leads"), type=AddressCache)
    journal.secrets = file.kept_secrets()
    return OpenSave(journal, path, contents.state, notice)


def new_save_file(header: SaveHeader, path: Path | None = None) -> SaveFile:
    path = path or folders.saves() / f"{file_stem(header.title, 'table')}-{secrets.token_hex(4)}{SUFFIX}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as fault:
        raise unwritable(path, fault) from None
    file = SaveFile(path)
    if path.exists():
        file.close()
        raise TableError(f"{path} has just been made by another program: choose another name.")
    return file


def create_save(header: SaveHeader, path: Path | None = None) -> OpenSave:
    file = new_save_file(header, path)
    path, journal = path or file.path, Journal(header, file)
    journal.flush()
    if journal.fault:
        file.close()
        raise unwritable(path, journal.fault)
    return OpenSave(journal, path)


def save_paths(side_files: bool = False) -> list[Path]:
    """The user's saves, newest first. Hidden files are left out, such as the `._` twins that a Mac makes."""
    try:
        paths = [path for path in folders.saves().iterdir() if not path.name.startswith(".")]
    except OSError:
        return []
    names = ((path, SIDE_ENDING.sub("", path.name) if side_files else path.name) for path in paths)
    return sorted((path for path, name in names if name.endswith(SUFFIX)), key=_modified, reverse=True)


def list_saves() -> Iterator[SaveSummary]:
    """Each is replayed as it is asked for, which can take a while."""
    return map(_summary, save_paths(side_files=True))


def delete_save(path: Path) -> None:
    file = SaveFile(path)
    try:
        with contextlib.suppress(TableError):
            drop_caches(read_header(path)[0])
        path.unlink(missing_ok=True)
        if not SIDE_ENDING.search(path.name):
            secrets_path(file.path).unlink(missing_ok=True)
    except OSError as fault:
        raise TableError(f"Cannot delete {path} ({cause(fault)}): check the folder’s permissions.") from None
    finally:
        file.close()
        with contextlib.suppress(OSError):
            lock_path(file.path).unlink()


def _summary(path: Path) -> SaveSummary:
    try:
        contents = read_save(path)
    except TableError as fault:
        return SaveSummary(path, path.stem, _modified(path), problem=str(fault).replace(str(path), path.name))
    header, table = contents.header, contents.state.table
    players = tuple(seat.name for seat in table.seats if seat.status != "left")
    facts = table.moves, header.player, header.lan, finished(table), is_in_use(path)
    return SaveSummary(path, header.title, _modified(path), header.game, players, *facts)


def _snapshot(header: SaveHeader, chain: Chain) -> AnyReplayState | None:
    try:
        state = decode_snapshot(header.game, cached(header, "snapshot"))
    except msgspec.DecodeError:
        return None
    return state if chain.passes(state.length, state.link) else None


@contextlib.contextmanager
def _reading(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as file:
            yield file
    except HeaderError as fault:
        raise TableError(f"{path} {fault}.") from None
    except OSError as fault:
        cure = f"give the path of a {SUFFIX} file, such as those in {folders.saves()}"
        cure = "allow it to be read" if isinstance(fault, PermissionError) else cure
        raise TableError(f"Cannot read {path} ({cause(fault)}): {cure}.") from None


def _modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0
