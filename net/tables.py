"""The ways to come to a table. Each returns once the table is loaded, or raises `TableError`."""

import os
import secrets
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine.games import game_named
from engine.lobby import StartGame
from engine.state import MOST_SEATS
from engine.text import TEXT_LIMIT, name_problem, one_line
from net import identity, keys
from net.client.client import Visitor
from net.errors import TableError
from net.handle import Handle
from net.header import Header, new_header
from net.journal import Journal
from net.leads import Whereabouts
from net.machine import Door
from net.runner import Runner
from net.saves import OpenSave, create_save, open_save, read_header
from net.session import Session
from net.station import Station

if TYPE_CHECKING:
    from net.browser import Found

File = str | os.PathLike[str]


def play(
    game: str = "prophets", name: str = "Player", *, bots: int = 0, title: str = "", keep: bool = True
) -> Session:
    """A table on this machine alone, which opens no socket. With bots, play starts at once."""
    name = _checked_name(name)
    header = replace(_new_table(game, title, name, bots), lan=False, portable=True)
    with Station(Runner()) as station:
        station.load(
            create_save(header) if keep else Journal(header), Visitor(identity.token_for(header), name)
        )
        station.host()
        session = _seated(station, bots)
        if bots:
            session.submit(session.seats[0], StartGame())
            station.wait(session, True, lambda: session.table.started)
        return session


def host(
    game: str = "prophets",
    name: str = "Player",
    *,
    title: str = "",
    save: File | None = None,
    bind: str | None = None,
    port: int | None = None,
    code: str = "",
    announce: bool = True,
    bots: int = 0,
    players: int = 0,
) -> Session:
    """A table on the LAN. If `save` exists it is resumed, or joined if somebody is hosting it already."""
    name = _checked_name(name)
    with Station(_tcp_runner(), players) as station:
        is_new = _open_door(station, game, title, name, save, Door(bind, port, announce), code, bots)
        return _seated(station, bots if is_new else 0, must_sit=is_new)


def serve(
    game: str, title: str, save: File | None, door: Door, code: str = "", bots: int = 0, players: int = 0
) -> Station:
    """A table on the LAN with nobody at this machine."""
    with Station(_tcp_runner(), players) as station:
        if _open_door(station, game, title, None, save, door, code, bots):
            station.add_bots(bots)
        return station


def join(
    target: "str | Found" = "",
    name: str = "Player",
    *,
    code: str = "",
    watch: bool = False,
    save: File | None = None,
    can_host: bool = True,
) -> Session:
    """Join the table with this address or title, or the only one. A program passes `can_host=False`."""
    from net.finding import find_table

    name = _checked_name(name)
    if save and os.path.lexists(save):
        read_header(Path(save))
    with Station(_tcp_runner()) as station:
        found = find_table(station.runner, target) if isinstance(target, str) else target
        if found.problem:
            raise TableError(found.problem)
        address = found.address, found.port
        header = replace(new_header(found.id, found.game, found.title), addresses=(address,))
        header = identity.own_copy_header(header, "" if watch else name)
        copy = _copy_for(header, Path(save) if save else None, any_name=can_host)
        journal = copy.journal if isinstance(copy, OpenSave) else copy
        journal.whereabouts = Whereabouts((address,), found.port)
        # Watching through a player's copy must not claim that player's seat.
        token = secrets.token_bytes(32) if watch and journal.header.player else _token(copy)
        station.load(
            copy, Visitor(token, None if watch else name, keys.verifier_of(code, found.id), can_host)
        )
        session = station.session()
        station.start()
        station.wait(session, seated=not watch)
        return session


def resume(save: File, name: str = "Player") -> Session:
    """Go on with a saved table: on this machine alone if it was played so, or else on the LAN."""
    path = Path(save)
    if read_header(path)[0].lan:
        return host(name=name, save=path)
    with Station(Runner()) as station:
        opened = open_save(path)
        station.load(opened, Visitor(_token(opened), opened.journal.header.player or None))
        station.host()
        return _seated(station, 0, must_sit=False)


def _open_door(
    station: Station,
    game: str,
    title: str,
    name: str | None,
    save: File | None,
    door: Door,
    code: str,
    bots: int,
) -> bool:
    """Host a new table or an old one, unless that is live elsewhere. Says whether it is new."""
    path = Path(save) if save else None
    old = open_save(path) if path and os.path.lexists(path) else None
    opened = old or create_save(_new_table(game, title, name, bots), path)
    header = opened.journal.header
    visitor = name and Visitor(_token(opened), name, keys.verifier_of(code, header.id))
    station.load(opened, visitor or None, door)
    if old and old.ledger and header.lan and old.ledger.length:
        station.look_for_host(browsing=door.announce)
    if not header.key and not station.node.has_found_host:
        raise TableError(f"{path} is a watcher’s copy, which cannot be hosted: use a seated player’s copy.")
    station.host(code)
    if not header.lan:
        station.runner.call(lambda: opened.journal.change_header(replace(header, lan=True)))
    return old is None


def _seated(station: Station, bots: int, must_sit: bool = True) -> Handle:
    session = station.session()
    station.wait(session, seated=must_sit)
    station.add_bots(bots)
    station.wait(session, must_sit, lambda: len(session.table.seats) > bots or not bots)
    return session


def _copy_for(header: Header, path: Path | None, any_name: bool) -> OpenSave | Journal:
    if path and os.path.lexists(path):
        if read_header(path)[0].id != header.id:
            raise TableError(f"{path} is a save of another table: choose another file for this one.")
        return open_save(path)
    if path or not header.player:
        return create_save(header, path) if path else Journal(header)
    return identity.reopen_copy(header.id, header.player, any_name) or create_save(header)


def _token(copy: OpenSave | Journal) -> bytes:
    journal = copy.journal if isinstance(copy, OpenSave) else copy
    try:
        return identity.token_for(journal.header)
    except TableError:
        journal.close(None, lambda: None)
        raise


def _new_table(game: str, title: str, name: str | None, bots: int) -> Header:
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


def _tcp_runner() -> Runner:
    # Imported late, so that local play never loads what it must not use.
    from net.tcp import TcpRunner

    try:
        return TcpRunner()
    except OSError:
        raise TableError("This machine does not let the game use a network: play here instead.") from None
