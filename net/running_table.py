"""A session with a real thread, save and dice process, and the steps by which it opens."""

import contextlib
import os
import threading
import time
from collections.abc import Callable, Sequence
from typing import Self

from msgspec.structs import replace

from engine.records import Command
from engine.seats import AddBot
from net.bot import bot_names, standard_bot
from net.client.client import Credentials
from net.environment import ListenOptions
from net.errors import TableError
from net.peer import Peer
from net.peer_session import PeerSession
from net.protocol import auth
from net.server.auto_moves import ServerOptions
from net.server.dice_process import DiceProcess
from net.storage.saves import OpenSave, delete_save, new_save_file
from net.transport.thread import TableThread

_LOOKING = 1.5
_ARRIVING = 10.0
_CLOSING = 10.0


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
