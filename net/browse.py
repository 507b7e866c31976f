"""Finding tables on the LAN: listing those that answer, and picking the one that a player typed."""

import contextlib
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from engine.games import GAME_KEYS
from engine.text import listed, one_line
from net.client.probe import HostConnection, Prober
from net.environment import Address, Environment
from net.errors import TableError
from net.protocol import limits
from net.protocol.limits import mismatch
from net.protocol.messages import Greeting
from net.transport.addresses import (
    is_ip,
    is_loopback,
    lan_is_off,
    looks_like_address,
    own_addresses,
    own_firewall_hint,
    parsed,
    typed,
)
from net.transport.tcp import TcpThread
from net.transport.thread import TableThread

_PROBE_EVERY = 1.0
_FORGET_AFTER = 3.5
_BROWSING = 3.5
_NAMESAKES = 1.5
"""How much longer to listen for a second match. A host repeats an answer only after a second."""
_PROBING = 4.0


@dataclass(frozen=True)
class FoundTable:
    id: str
    title: str
    game: str
    players: int
    address: str
    port: int
    started: bool = False
    locked: bool = False
    coded: bool = False
    problem: str = ""
    """Who must update before this table can be joined."""


class TableScanner:
    """Probes every address that has been announced, and keeps one entry for each table that answers."""

    def __init__(self, env: Environment) -> None:
        assert env.network
        self.tables: tuple[FoundTable, ...] = ()
        self.asked: tuple[Address, ...] = ()
        """Addresses to probe although nobody announced them."""
        self.browsing = True
        self.prober = Prober(env, env.network.connect, self._answered, _PROBE_EVERY)
        self._network = env.network
        self._clock = env.clock
        self._answers: dict[Address, tuple[float, FoundTable]] = {}

    def tick(self) -> None:
        self.prober.probe([*self.asked, *(self._network.announced(None) if self.browsing else ())])
        now = self._clock()
        self._answers = {at: each for at, each in self._answers.items() if now - each[0] < _FORGET_AFTER}
        self._list()

    def _answered(self, connection: HostConnection, greeting: Greeting) -> bool:
        info = greeting.info
        problem = mismatch(host=greeting.protocol, client=limits.PROTOCOL)
        if info.game not in GAME_KEYS:
            problem = problem or "This release does not have that table’s game: update Prophets’ Table."
        facts = info.started, info.locked, info.coded, problem
        # The title is kept as it came, since the journal's first link is made from it.
        if info.title == one_line(info.title) and (info.announced or connection.address in self.asked):
            host, port = connection.address
            found = FoundTable(info.id, info.title, one_line(info.game), info.players, host, port, *facts)
            self._answers[connection.address] = self._clock(), found
            self._list()
        return False

    def _list(self) -> None:
        self.tables = _one_each(found for _, found in self._answers.values())


class Browser:
    """A scanner on a thread of its own. `wake` is called from that thread whenever the list changes."""

    def __init__(self, wake: Callable[[], None] = lambda: None) -> None:
        self.tables: tuple[FoundTable, ...] = ()
        self._wake = wake
        self._hint = -1.0, ""
        self._thread = TcpThread()
        self._scanner = TableScanner(self._thread.env)
        self._thread.tick = self._tick

    @property
    def hint(self) -> str:
        """What to check when no table is found."""
        if time.monotonic() > self._hint[0]:
            self._hint = time.monotonic() + 2, nothing_found_hint()
        return self._hint[1]

    def close(self) -> None:
        self._thread.stop()

    def _tick(self) -> None:
        self._scanner.tick()
        if self._scanner.tables != self.tables:
            self.tables = self._scanner.tables
            self._wake()


def nothing_found_hint() -> str:
    if lan_is_off():
        return "PROPHETS_LAN is off, so no tables are looked for: type the host’s address."
    if not own_addresses():
        return "This machine is on no network: connect it to the same Wi-Fi or switch as the host."
    return (
        f"Check that both machines are on the same network (not a guest Wi-Fi), that {own_firewall_hint()}, "
        "and that the host’s firewall lets it in. Or type the address shown on the host’s screen."
    )


def _one_each(answers: Iterable[FoundTable]) -> tuple[FoundTable, ...]:
    """A host with several adapters answers on each. The first to answer is the best way to it."""
    tables: dict[str, FoundTable] = {}
    for found in sorted(answers, key=lambda found: is_loopback(found.address)):
        tables.setdefault(found.id, found)
    return tuple(sorted(tables.values(), key=lambda found: (found.title.casefold(), found.id)))


def find_table(thread: TableThread, target: str) -> FoundTable:
    """`target` is an address, a title, or empty for the only table there is. Raises `TableError`."""
    scanner, address = TableScanner(thread.env), parsed(target)
    try:
        if address and looks_like_address(target):
            try:
                return _at_address(thread, scanner, address)
            except TableError:
                if meant := _table_behind_page(address):
                    with contextlib.suppress(TableError):
                        return _at_address(thread, scanner, meant)
                named = not (is_ip(address[0]) or is_loopback(address[0]))
                if named and (found := _by_title(thread, scanner, one_line(target))):
                    return found  # A title such as “Room:2”.
                raise
        if found := _by_title(thread, scanner, one_line(target)):
            return found
        if address and not lan_is_off():
            with contextlib.suppress(TableError):  # It was a title after all.
                return _at_address(thread, scanner, address)
        raise _not_found(one_line(target), scanner.tables)
    finally:
        thread.tick = lambda: None
        thread.post(scanner.prober.hang_up)


def _table_behind_page(address: Address) -> Address | None:
    """People type the phones' address too, since it is the larger one on the host's screen."""
    spare = address[1] - limits.USUAL_WEB_PORT
    return (address[0], limits.USUAL_PORT + spare) if 0 <= spare < limits.SPARE_PORTS else None


def _at_address(thread: TableThread, scanner: TableScanner, address: Address) -> FoundTable:
    if not 0 < address[1] < 65536:
        raise TableError(f"There is no port {address[1]}: use the address on the host’s screen.")

    def answers() -> list[FoundTable]:
        return [found for found in scanner.tables if (found.address, found.port) == address]

    scanner.browsing, scanner.asked, thread.tick = False, (address,), scanner.tick
    thread.post(scanner.tick)
    _wait(lambda: answers() or address in scanner.prober.failures, _PROBING)
    if found := answers():
        return found[0]
    why = scanner.prober.failures.get(address, "nothing answered")
    if why.endswith("."):
        raise TableError(why)
    raise TableError(
        f"Cannot reach a table at {typed(address)} ({why}): check the address on the host’s screen, "
        f"that {own_firewall_hint()}, and that the host’s firewall lets it in."
    )


def _by_title(thread: TableThread, scanner: TableScanner, title: str) -> FoundTable | None:
    def matches() -> list[FoundTable]:
        exact = [found for found in scanner.tables if found.title == title]
        return exact or [
            found for found in scanner.tables if _as_typed(title) in ("", _as_typed(found.title))
        ]

    scanner.browsing, scanner.asked, thread.tick = True, (), scanner.tick
    if lan_is_off() or not _wait(matches, _BROWSING):
        return None
    time.sleep(_NAMESAKES)
    found = matches()
    if len(found) > 1:
        choices = listed([f"“{each.title}” at {typed((each.address, each.port))}" for each in found])
        raise TableError(f"There are {len(found)} such tables, {choices}: join one by its address.")
    return found[0] if found else None


def _as_typed(title: str) -> str:
    """The usual title has a curly apostrophe, which few keyboards do."""
    return title.casefold().replace("’", "'")


def _not_found(title: str, tables: tuple[FoundTable, ...]) -> TableError:
    wanted = f"No table called “{title}” was found" if title else "No table was found"
    if tables:
        return TableError(
            f"{wanted}, only {listed([f'“{found.title}”' for found in tables])}: name one of those."
        )
    return TableError(f"{wanted}. {nothing_found_hint()}")


def _wait(condition: Callable[[], object], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.005)
    return bool(condition())
