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
from net.client.client import Credentials
from net.environment import ListenOptions
from net.errors import TableError
from net.peer import Peer
from net.peer_session import PeerSession
from net.protocol import auth
from net.server.auto_moves import ServerOptions
from net.server.dice_process import DiceProcess
from net.session import Session
from net.storage import saves as identity
from net.storage.format import AddressCache, SaveHeader, new_header
from net.storage.journal import Journal
from net.storage.saves import OpenSave, create_save, delete_save, new_save_file, open_save, read_header
from net.transport.addresses import lan_is_off
from net.transport.thread import TableThread

_LOOKING = 1.5
_ARRIVING = 10.0
_CLOSING = 10.0


class RunningTable:
    """As a context manager it undoes a failed opening, and otherwise stays open."""

    def __init__(self, thread: TableThread, starts_at: int = 0) -> None:
        self.thread = thread
        self.path: Path | None = None
        self._peer: Peer | None = None
        self._is_new = False
        self._starts_at = starts_at
        self._dice: DiceProcess | None = None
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
    def peer(self) -> Peer:
        assert self._peer
        return self._peer

    def load(
        self,
        save: OpenSave | Journal,
        credentials: Credentials | None,
        listening: ListenOptions | None = None,
    ) -> None:
        opened = save if isinstance(save, OpenSave) else None
        journal = save.journal if isinstance(save, OpenSave) else save
        state = opened.state if opened else None
        self._peer = Peer(journal, state, self.thread.env, self._options, credentials, listening)
        if opened:
            self.path, self._is_new = opened.path, opened.state is None
            if opened.notice:
                self._peer.notify(opened.notice)

    def start(self) -> None:
        self.thread.tick = self.peer.tick
        self.thread.post(self.peer.tick)

    def host(self, code: str = "") -> None:
        header = self.peer.journal.header
        verifier = auth.verifier_of(code, header.id)

        def begin() -> None:
            if not self.peer.has_found_host:
                host = self.peer.start_hosting()
                if verifier:
                    host.set_code(auth.sealed(verifier, header.key, self.thread.env.entropy(auth.SALT_BYTES)))
                self.peer.publish()

        self.thread.call(begin)
        self.start()

    def look_for_host(self, browsing: bool) -> None:
        """Give the table a moment to turn up, if somebody else is hosting it by now."""
        self.start()
        browsing = browsing and not lan_is_off()
        deadline = time.monotonic() + _LOOKING
        while time.monotonic() < deadline and not self.peer.has_found_host:
            if not browsing and self.thread.call(lambda: self.peer.known_addresses_failed):
                break
            time.sleep(0.01)
        if failure := self.peer.mailbox.failure:
            raise failure

    def add_bots(self, count: int) -> None:
        def add() -> None:
            for name in names:
                assert self.peer.server
                self.peer.server.move(AddBot(name))

        names = bot_names(self.peer.journal.header.game, count)
        self.thread.call(add)

    def session(self) -> PeerSession:
        session = PeerSession(self.peer, self.thread.post, self.close, save=self.path)
        if self.peer.client and self.peer.journal.header.lan:
            self.peer.client.on_key = lambda: self._begin_copy(session)
        return session

    def wait(self, session: PeerSession, seated: bool, until: Callable[[], object] = lambda: True) -> None:
        deadline = time.monotonic() + _ARRIVING
        while not (session.has_arrived(seated, 0.005) and until()):
            if time.monotonic() > deadline:
                trouble = session.status.text if session.status.state == "paused" else self.peer.distrusted
                raise TableError(trouble or "The table stopped answering: check the network, and try again.")
            time.sleep(0.001)

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        if peer := self._peer:
            closed = threading.Event()
            self.thread.post(lambda: peer.close(closed.set))
            closed.wait(_CLOSING)
        self.thread.stop()
        if self._dice:
            self._dice.close()

    def _begin_copy(self, session: PeerSession) -> None:
        """A watcher who is given a seat needs a save from then on, like any player."""
        client, journal = self.peer.client, self.peer.journal
        if self.path or not (client and client.state):
            return
        name = next((client.state.table.name(seat) for seat in client.seats), "")
        try:
            file = new_save_file(journal.header)
        except TableError as fault:
            self.peer.notify(str(fault))
            return
        journal.change_header(replace(journal.header, player=name))
        journal.keep_in(file)
        session.save = self.path = file.path

    def _options(self) -> ServerOptions:
        self._dice = self._dice or DiceProcess()
        return ServerOptions(Bot(assets.deck, Random()), self._dice.submit, starts_at=self._starts_at)


def bot_names(game: str, count: int) -> list[str]:
    known = assets.deck(game).get("common", {}).get("bot_names", ()) if count else ()
    return Random().sample(list(known), count) if len(known) >= count else ["Bot"] * count


if TYPE_CHECKING:
    from net.browse import FoundTable

File = str | os.PathLike[str]


def play(
    game: str = "prophets", name: str = "Player", *, bots: int = 0, title: str = "", keep: bool = True
) -> Session:
    """A table on this machine alone, which opens no socket. With bots, play starts at once."""
    name = _checked_name(name)
    header = replace(_new_table(game, title, name, bots), lan=False, portable=True)
    with RunningTable(TableThread()) as station:
        station.load(
            create_save(header) if keep else Journal(header), Credentials(identity.token_for(header), name)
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
    with RunningTable(_tcp_runner(), players) as station:
        is_new = _open_door(station, game, title, name, save, ListenOptions(bind, port, announce), code, bots)
        return _seated(station, bots if is_new else 0, must_sit=is_new)


def serve(
    game: str,
    title: str,
    save: File | None,
    listening: ListenOptions,
    code: str = "",
    bots: int = 0,
    players: int = 0,
) -> RunningTable:
    """A table on the LAN with nobody at this machine."""
    with RunningTable(_tcp_runner(), players) as station:
        if _open_door(station, game, title, None, save, listening, code, bots):
            station.add_bots(bots)
        return station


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
    with RunningTable(_tcp_runner()) as station:
        found = find_table(station.thread, target) if isinstance(target, str) else target
        if found.problem:
            raise TableError(found.problem)
        address = found.address, found.port
        header = replace(new_header(found.id, found.game, found.title), addresses=(address,))
        header = identity.own_copy_header(header, "" if watch else name)
        copy = _copy_for(header, Path(save) if save else None, any_name=can_host)
        journal = copy.journal if isinstance(copy, OpenSave) else copy
        journal.address_cache = AddressCache((address,), found.port)
        # Watching through a player's copy must not claim that player's seat.
        token = secrets.token_bytes(32) if watch and journal.header.player else _token(copy)
        station.load(
            copy, Credentials(token, None if watch else name, auth.verifier_of(code, found.id), can_host)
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
    with RunningTable(TableThread()) as station:
        opened = open_save(path)
        station.load(opened, Credentials(_token(opened), opened.journal.header.player or None))
        station.host()
        return _seated(station, 0, must_sit=False)


def _open_door(
    station: RunningTable,
    game: str,
    title: str,
    name: str | None,
    save: File | None,
    listening: ListenOptions,
    code: str,
    bots: int,
) -> bool:
    """Host a new table or an old one, unless that is live elsewhere. Says whether it is new."""
    path = Path(save) if save else None
    old = open_save(path) if path and os.path.lexists(path) else None
    opened = old or create_save(_new_table(game, title, name, bots), path)
    header = opened.journal.header
    credentials = name and Credentials(_token(opened), name, auth.verifier_of(code, header.id))
    station.load(opened, credentials or None, listening)
    if old and old.state and header.lan and old.state.length:
        station.look_for_host(browsing=listening.announce)
    if not header.key and not station.peer.has_found_host:
        raise TableError(f"{path} is a watcher’s copy, which cannot be hosted: use a seated player’s copy.")
    station.host(code)
    if not header.lan:
        station.thread.call(lambda: opened.journal.change_header(replace(header, lan=True)))
    return old is None


def _seated(station: RunningTable, bots: int, must_sit: bool = True) -> PeerSession:
    session = station.session()
    station.wait(session, seated=must_sit)
    station.add_bots(bots)
    station.wait(session, must_sit, lambda: len(session.table.seats) > bots or not bots)
    return session


def _copy_for(header: SaveHeader, path: Path | None, any_name: bool) -> OpenSave | Journal:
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


def _tcp_runner() -> TableThread:
    # Imported late, so that local play never loads what it must not use.
    from net.transport.tcp import TcpThread

    try:
        return TcpThread()
    except OSError:
        raise TableError("This machine does not let the game use a network: play here instead.") from None
