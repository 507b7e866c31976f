"""The ways to come to a table. Each returns once the table is loaded, or raises `TableError`."""

import contextlib
import os
import secrets
import threading
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from types import TracebackType
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

import assets
from engine.bots import Bot
from engine.games import game_named
from engine.lobby import StartGame
from engine.seats import AddBot
from engine.state import MOST_SEATS
from engine.text import TEXT_LIMIT, name_problem, one_line
from net.client.client import Visitor
from net.environment import Door
from net.errors import TableError
from net.peer import Node
from net.peer_session import Handle
from net.protocol import auth as keys
from net.server.auto_moves import Staff
from net.server.dice_process import ThrowingProcess
from net.session import Session
from net.storage import saves as identity
from net.storage.format import Header, Whereabouts, new_header
from net.storage.journal import Journal
from net.storage.saves import OpenSave, create_save, delete_save, new_save_file, open_save, read_header
from net.transport.addresses import lan_is_off
from net.transport.thread import Runner

_LOOKING = 1.5
_ARRIVING = 10.0
_CLOSING = 10.0


class Station:
    """As a context manager it undoes a failed opening, and otherwise stays open."""

    def __init__(self, runner: Runner, starts_at: int = 0) -> None:
        self.runner = runner
        self.path: Path | None = None
        self._node: Node | None = None
        self._is_new = False
        self._starts_at = starts_at
        self._dice: ThrowingProcess | None = None
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, fault: BaseException | None, trace: TracebackType | None) -> None:
        if fault:
            self.close()
            if self.path and self._is_new:
                with contextlib.suppress(TableError):
                    delete_save(self.path)

    @property
    def node(self) -> Node:
        assert self._node
        return self._node

    def load(self, save: OpenSave | Journal, visitor: Visitor | None, door: Door | None = None) -> None:
        opened = save if isinstance(save, OpenSave) else None
        journal = save.journal if isinstance(save, OpenSave) else save
        ledger = opened.ledger if opened else None
        self._node = Node(journal, ledger, self.runner.machine, self._staff, visitor, door)
        if opened:
            self.path, self._is_new = opened.path, opened.ledger is None
            if opened.notice:
                self._node.notify(opened.notice)

    def start(self) -> None:
        self.runner.tick = self.node.tick
        self.runner.post(self.node.tick)

    def host(self, code: str = "") -> None:
        header = self.node.journal.header
        verifier = keys.verifier_of(code, header.id)

        def begin() -> None:
            if not self.node.has_found_host:
                host = self.node.start_hosting()
                if verifier:
                    host.set_code(
                        keys.sealed(verifier, header.key, self.runner.machine.entropy(keys.SALT_BYTES))
                    )
                self.node.publish()

        self.runner.call(begin)
        self.start()

    def look_for_host(self, browsing: bool) -> None:
        """Give the table a moment to turn up, if somebody else is hosting it by now."""
        self.start()
        browsing = browsing and not lan_is_off()
        deadline = time.monotonic() + _LOOKING
        while time.monotonic() < deadline and not self.node.has_found_host:
            if not browsing and self.runner.call(lambda: self.node.leads_are_dead):
                break
            time.sleep(0.01)
        if failure := self.node.mailbox.failure:
            raise failure

    def add_bots(self, count: int) -> None:
        def add() -> None:
            for name in names:
                assert self.node.host
                self.node.host.move(AddBot(name))

        names = bot_names(self.node.journal.header.game, count)
        self.runner.call(add)

    def session(self) -> Handle:
        session = Handle(self.node, self.runner.post, self.close, save=self.path)
        if self.node.client and self.node.journal.header.lan:
            self.node.client.on_key = lambda: self._begin_copy(session)
        return session

    def wait(self, session: Handle, seated: bool, until: Callable[[], object] = lambda: True) -> None:
        deadline = time.monotonic() + _ARRIVING
        while not (session.has_arrived(seated, 0.005) and until()):
            if time.monotonic() > deadline:
                trouble = session.status.text if session.status.state == "paused" else self.node.distrusted
                raise TableError(trouble or "The table stopped answering: check the network, and try again.")
            time.sleep(0.001)

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        if node := self._node:
            closed = threading.Event()
            self.runner.post(lambda: node.close(closed.set))
            closed.wait(_CLOSING)
        self.runner.stop()
        if self._dice:
            self._dice.close()

    def _begin_copy(self, session: Handle) -> None:
        """A watcher who is given a seat needs a save from then on, like any player."""
        client, journal = self.node.client, self.node.journal
        if self.path or not (client and client.ledger):
            return
        name = next((client.ledger.table.name(seat) for seat in client.seats), "")
        try:
            file = new_save_file(journal.header)
        except TableError as fault:
            self.node.notify(str(fault))
            return
        journal.change_header(replace(journal.header, player=name))
        journal.keep_in(file)
        session.save = self.path = file.path

    def _staff(self) -> Staff:
        self._dice = self._dice or ThrowingProcess()
        return Staff(Bot(assets.deck, Random()), self._dice.submit, starts_at=self._starts_at)


def bot_names(game: str, count: int) -> list[str]:
    known = assets.deck(game).get("common", {}).get("bot_names", ()) if count else ()
    return Random().sample(list(known), count) if len(known) >= count else ["Bot"] * count


if TYPE_CHECKING:
    from net.browse import Found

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
    from net.browse import find_table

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
    from net.transport.tcp import TcpRunner

    try:
        return TcpRunner()
    except OSError:
        raise TableError("This machine does not let the game use a network: play here instead.") from None
