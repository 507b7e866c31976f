"""Playing, hosting, joining and resuming. Each returns once the table is loaded, or raises `TableError`."""

import os
import secrets
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine.games import MOST_SEATS, game_named, game_of
from engine.lobby import GameStarted, SetOptions, StartGame
from engine.records import Command
from engine.sandbox.setting_up import LayOut
from engine.sandbox.setup import Setup
from engine.seats import SeatTaken
from engine.text import TEXT_LIMIT, name_problem, one_line
from net.client.client import Credentials
from net.environment import ListenOptions
from net.errors import TableError
from net.protocol import auth
from net.running_table import RunningTable
from net.session import Session
from net.storage import identity
from net.storage.file import is_in_use
from net.storage.format import AddressCache, SaveHeader, new_header
from net.storage.journal import Journal
from net.storage.replay import moves_in
from net.storage.saves import OpenSave, create_save, open_save, read_header
from net.transport.addresses import lan_is_off
from net.transport.thread import TableThread

if TYPE_CHECKING:
    from net.browse import FoundTable

File = str | os.PathLike[str]


def play(
    game: str = "prophets",
    name: str = "Player",
    *,
    bots: int = 0,
    title: str = "",
    keep: bool = True,
    preset: str = "",
    setup: Setup | None = None,
) -> Session:
    """A table on this machine alone, which opens no socket. With bots, play starts at once."""
    name = _checked_name(name)
    opening = _opening(game, preset, setup)
    header = replace(_new_table(game, title, name, bots), lan=False, portable=True)
    save = create_save(header) if keep else OpenSave(Journal(header))
    with RunningTable(TableThread(), save, Credentials(_token(save), name)) as table:
        table.host()
        table.arrive(bots=bots, opening=opening)
        if bots:
            table.submit(table.seats[0], StartGame())
            table.wait(lambda: table.table.started)
        return table


def host(
    game: str = "prophets",
    name: str | None = "Player",
    *,
    title: str = "",
    save: File | None = None,
    bind: str | None = None,
    port: int | None = None,
    code: str = "",
    announce: bool = True,
    bots: int = 0,
    players: int = 0,
    preset: str = "",
    setup: Setup | None = None,
) -> RunningTable:
    """A table on the LAN. If `save` exists it is resumed, or joined if somebody is hosting it already.

    With no `name`, nobody plays at this machine.
    """
    name = None if name is None else _checked_name(name)
    path, listening = Path(save) if save else None, ListenOptions(bind, port, announce)
    is_new = not (path and os.path.lexists(path))
    opening = _opening(game, preset, setup) if is_new else []
    with _tcp_thread() as thread:
        copy = (
            open_save(path) if path and not is_new else create_save(_new_table(game, title, name, bots), path)
        )
        header = copy.journal.header
        credentials = _own_credentials(copy, name, code) if name else None
        with RunningTable(thread, copy, credentials, listening, players) as table:
            if header.lan and copy.state and copy.state.length:
                table.look_for_host(browsing=announce and not lan_is_off())
            if not header.key and not table.peer.has_found_host:
                raise TableError(
                    f"{path} is a watcher’s copy, which cannot be hosted: use a seated player’s copy."
                )
            table.host(code)
            identity.offer_seat(header, None if name else copy.path)
            if not header.lan:
                thread.call(lambda: copy.journal.change_header(replace(copy.journal.header, lan=True)))
            table.arrive(seated=is_new and bool(name), bots=bots if is_new else 0, opening=opening)
            return table


def join(
    target: "str | FoundTable" = "",
    name: str = "Player",
    *,
    code: str = "",
    watch: bool = False,
    save: File | None = None,
    can_host: bool = True,
) -> Session:
    """Join the table with this address or title, or the only one. A program passes `can_host=False`."""
    from net.browse import find_table

    name = _checked_name(name)
    if save and os.path.lexists(save):
        read_header(Path(save))
    with _tcp_thread() as thread:
        found = find_table(thread, target) if isinstance(target, str) else target
        if found.problem:
            raise TableError(found.problem)
        address = found.address, found.port
        header = replace(new_header(found.id, found.game, found.title), addresses=(address,))
        header = identity.own_copy_header(header, "" if watch else name)
        copy = _copy_for(header, Path(save) if save else None, any_name=can_host)
        copy.journal.address_cache = AddressCache((address,), found.port)
        # Watching through a player's copy must not claim that player's seat.
        token = secrets.token_bytes(32) if watch and copy.journal.header.player else _token(copy)
        credentials = Credentials(token, None if watch else name, auth.verifier_of(code, found.id), can_host)
        with RunningTable(thread, copy, credentials) as table:
            table.start()
            table.arrive(seated=not watch)
            if identity.offered_seat(copy.journal.header):
                identity.offer_seat(header, None)
            return table


def resume(save: File, name: str = "Player") -> Session:
    """Go on with a saved table: on this machine alone if it was played so, or else on the LAN."""
    path = Path(save)
    if read_header(path)[0].lan:
        return host(name=name, save=path)
    opened = open_save(path)
    credentials = _own_credentials(opened, opened.journal.header.player)
    with RunningTable(TableThread(), opened, credentials) as table:
        table.host()
        table.arrive(seated=False)
        return table


def _copy_for(header: SaveHeader, path: Path | None, any_name: bool) -> OpenSave:
    offered = identity.offered_seat(header)
    if path and os.path.lexists(path):
        existing = read_header(path)[0]
        if existing.id != header.id:
            raise TableError(f"{path} is a save of another table: choose another file for this one.")
        if not (offered and offered.holder == existing.holder and is_in_use(path)):
            return open_save(path)
    elif path or not header.player:
        return create_save(offered or header, path) if path else OpenSave(Journal(header))
    own = identity.reopen_copy(header.id, header.player, any_name and not offered)
    return own or create_save(offered or header)


def _own_credentials(save: OpenSave, name: str, code: str = "") -> Credentials:
    """A host that gave up its seat before play began, to be the TV, asks for none when it resumes."""
    header, token, table = save.journal.header, _token(save), save.state.table if save.state else None
    device, tv = auth.device_of(token), False
    if table and table.started and not game_of(table).free_play and not table.seats_of(device):
        events = (
            event for move in moves_in(header, save.journal.chain.bytes_from(0)) for event in move.events
        )
        lobby = takewhile(lambda event: not isinstance(event, GameStarted), events)
        sat = {event.seat for event in lobby if isinstance(event, SeatTaken) and event.device == device}
        tv = bool(sat) and not any(map(table.find_seat, sat))
    return Credentials(token, None if tv else name or None, auth.verifier_of(code, header.id))


def _token(save: OpenSave) -> bytes:
    try:
        return identity.token_for(save.journal.header)
    except TableError:
        save.journal.close(None, lambda: None)
        raise


def _opening(game: str, preset: str, setup: Setup | None) -> list[Command]:
    """The host's first moves at a new table."""
    if setup:
        if problem := setup.problem() if game == "sandbox" else "Only the sandbox has setups.":
            raise TableError(problem)
        return [LayOut(setup)]
    try:
        return [SetOptions(game_named(game).preset_options(preset))] if preset else []
    except ValueError as fault:
        raise TableError(str(fault)) from None


def _new_table(game: str, title: str, name: str | None, bots: int) -> SaveHeader:
    try:
        rules = game_named(game)
    except ValueError as fault:
        raise TableError(f"{str(fault).capitalize()}.") from None
    room = MOST_SEATS - (name is not None)
    if not 0 <= bots <= room:
        raise TableError(f"A table seats {MOST_SEATS}: ask for at most {room} bots.")
    if bots and rules.free_play:
        raise TableError("Bots need a game with rules: leave them out, or choose another game.")
    title = one_line(title) or (f"{name}’s table" if name else rules.title)
    if len(title) > TEXT_LIMIT:
        raise TableError(f"A title is at most {TEXT_LIMIT:,} characters: shorten it.")
    header = new_header(secrets.token_hex(16), game, title, secrets.token_bytes(32))
    return identity.own_copy_header(header, name or "")


def _checked_name(name: str) -> str:
    if problem := name_problem(one_line(name)):
        raise TableError(problem)
    return one_line(name)


def _tcp_thread() -> TableThread:
    # Imported late, so that local play never loads what it must not use.
    from net.transport.tcp import TcpThread

    try:
        return TcpThread()
    except OSError:
        raise TableError("This machine does not let the game use a network: play here instead.") from None
