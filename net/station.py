"""A node with all that it needs to run for real: its thread, its save and its dice process."""

import contextlib
import threading
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from types import TracebackType
from typing import Self

from msgspec.structs import replace

import assets
from engine.bots import Bot
from engine.seats import AddBot
from net import keys
from net.adapters import lan_is_off
from net.client.client import Visitor
from net.errors import TableError
from net.handle import Handle
from net.hosting.steward import Staff
from net.journal import Journal
from net.machine import Door
from net.node import Node
from net.runner import Runner
from net.saves import OpenSave, delete_save, new_save_file
from net.throwing import ThrowingProcess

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
