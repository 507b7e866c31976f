"""Playing, hosting, joining and resuming. Each returns once the table is loaded, or raises `TableError`."""

import contextlib
import os
import secrets
import threading
import time
from collections.abc import Callable, Sequence
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from engine.games import MOST_SEATS, game_named, game_of
from engine.lobby import GameStarted, SetOptions, StartGame
from engine.records import Command
from engine.sandbox.setting_up import LayOut
from engine.sandbox.setup import Setup
from engine.seats import AddBot, SeatTaken
from engine.text import TEXT_LIMIT, name_problem, one_line
from net.bot import bot_names, standard_bot
from net.client.client import Credentials
from net.environment import ListenOptions
from net.errors import TableError
from net.peer import Peer
from net.peer_session import PeerSession
from net.protocol import auth
from net.server.auto_moves import ServerOptions
from net.server.dice_process import DiceProcess
from net.session import Session
from net.storage import identity
from net.storage.file import is_in_use
from net.storage.format import AddressCache, SaveHeader, new_header
from net.storage.journal import Journal
from net.storage.replay import moves_in
from net.storage.saves import OpenSave, create_save, delete_save, new_save_file, open_save, read_header
from net.transport.addresses import lan_is_off
from net.transport.thread import TableThread

if TYPE_CHECKING:
    from net.browse import FoundTable

File = str | os.PathLike[str]

_LOOKING = 1.5
_ARRIVING = 10.0
_CLOSING = 10.0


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
    preset: str = "",
    setup: Setup | None = None,
) -> Session:
    """A table on the LAN. If `save` exists it is resumed, or joined if somebody is hosting it already."""
    return serve(
        game,
        _checked_name(name),
        title,
        save,
        ListenOptions(bind, port, announce),
        code,
        bots,
        players,
        preset,
        setup,
    )


def serve(
    game: str,
    name: str | None,
    title: str,
    file: File | None,
    listening: ListenOptions,
    code: str = "",
    bots: int = 0,
    players: int = 0,
    preset: str = "",
    setup: Setup | None = None,
) -> "RunningTable":
    """As `host`. With no name, nobody plays at this machine."""
    path = Path(file) if file else None
    is_new = not (path and os.path.lexists(path))
    opening = _opening(game, preset, setup) if is_new else []
    with _tcp_thread() as thread:
        save = (
            open_save(path) if path and not is_new else create_save(_new_table(game, title, name, bots), path)
        )
        header = save.journal.header
        credentials = _own_credentials(save, name, code) if name else None
        with RunningTable(thread, save, credentials, listening, players) as table:
            if header.lan and save.state and save.state.length:
                table.look_for_host(browsing=listening.announce and not lan_is_off())
            if not header.key and not table.peer.has_found_host:
                raise TableError(
                    f"{path} is a watcher’s copy, which cannot be hosted: use a seated player’s copy."
                )
            table.host(code)
            identity.offer_seat(header, None if name else save.path)
            if not header.lan:
                thread.call(lambda: save.journal.change_header(replace(save.journal.header, lan=True)))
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


class RunningTable(PeerSession):
    """A session whose peer has a thread, a save and a dice process, all of which end when it closes.

    As a context manager it undoes a failed opening, and otherwise stays open.
    """

    def __init__(
        self,
        thread: TableThread,
        save: OpenSave,
        credentials: Credentials | None,
        listening: ListenOptions | None = None,
        starts_at: int = 0,
    ) -> None:
        peer = Peer(save.journal, save.state, thread.env, self._server_options, credentials, listening)
        super().__init__(peer, thread.post, self._shut_down, save=save.path)
        self._thread = thread
        self._is_new = save.state is None
        self._starts_at = starts_at
        self._dice: DiceProcess | None = None
        if peer.client and save.journal.header.lan:
            peer.client.on_key = self._begin_copy
        if save.notice:
            peer.notify(save.notice)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type | None, *_: object) -> None:
        if failure:
            self.close()
            if self.save and self._is_new:
                with contextlib.suppress(TableError):
                    delete_save(self.save)

    def start(self) -> None:
        self._thread.tick = self.peer.tick
        self._post(self.peer.tick)

    def look_for_host(self, browsing: bool) -> None:
        """Give the table a moment to turn up, if somebody else is hosting it by now."""
        self.start()
        deadline = time.monotonic() + _LOOKING
        while time.monotonic() < deadline and not self.peer.has_found_host:
            if not browsing and self._thread.call(lambda: self.peer.known_addresses_failed):
                break
            time.sleep(0.01)
        if self.peer.failure:
            raise self.peer.failure

    def host(self, code: str = "") -> None:
        """Start hosting, unless another host has been found."""
        header = self.peer.journal.header
        sealed = auth.sealed(auth.verifier_of(code, header.id), header.key, os.urandom(auth.SALT_BYTES))

        def begin() -> None:
            if not self.peer.has_found_host:
                server = self.peer.start_hosting()
                if sealed:
                    server.set_code(sealed)
                self.peer.publish()

        self._thread.call(begin)
        self.start()

    def arrive(self, seated: bool = True, bots: int = 0, opening: Sequence[Command] = ()) -> None:
        """Wait for the table and, if `seated`, for a seat. Then make the opening moves and seat the bots."""

        def set_up() -> None:
            for command in (*opening, *map(AddBot, names)):
                assert self.peer.server
                self.peer.server.move(command)

        self.wait(seated=seated)
        names = bot_names(self.table.game, bots)
        self._thread.call(set_up)
        if (bots or opening) and seated:
            self.wait(lambda: self.table.moves > len(opening) + bots)

    def wait(self, until: Callable[[], object] = lambda: True, seated: bool = True) -> None:
        deadline = time.monotonic() + _ARRIVING
        while not (self.has_arrived(seated, 0.005) and until()):
            if time.monotonic() > deadline:
                trouble = self.status.text if self.status.state == "paused" else self.peer.distrusted
                raise TableError(trouble or "The table stopped answering: check the network, and try again.")
            time.sleep(0.001)

    def _shut_down(self) -> None:
        closed = threading.Event()
        self._post(lambda: self.peer.close(closed.set))
        closed.wait(_CLOSING)
        self._thread.stop()
        if self._dice:
            self._dice.close()

    def _begin_copy(self) -> None:
        """A watcher who is given a seat needs a save from then on, like any player."""
        client, journal = self._client, self.peer.journal
        if self.save or not client.state:
            return
        name = next((client.state.table.name(seat) for seat in client.seats), "")
        try:
            file = new_save_file(journal.header)
        except TableError as fault:
            self.peer.notify(str(fault))
            return
        journal.change_header(replace(journal.header, player=name))
        journal.keep_in(file)
        self.save = file.path

    def _server_options(self) -> ServerOptions:
        self._dice = self._dice or DiceProcess()
        return ServerOptions(standard_bot(), self._dice.submit, starts_at=self._starts_at)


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
