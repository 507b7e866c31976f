"""The tables on the LAN that answer right now."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from engine.games import GAME_KEYS
from engine.text import listed, one_line
from net.client.probe import Call, Caller
from net.environment import Address, Machine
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
    parsed,
    typed,
)
from net.transport.tcp import TcpRunner
from net.transport.thread import Runner

_CALL_EVERY = 1.0
_FORGET_AFTER = 3.5


@dataclass(frozen=True)
class Found:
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


class Lookout:
    """Calls every address that has been announced, and keeps one entry for each table that answers."""

    def __init__(self, machine: Machine) -> None:
        assert machine.network
        self.tables: tuple[Found, ...] = ()
        self.asked: tuple[Address, ...] = ()
        """Addresses to call although nobody announced them."""
        self.browsing = True
        self.caller = Caller(machine, machine.network.connect, self._answered, _CALL_EVERY)
        self._network = machine.network
        self._clock = machine.clock
        self._answers: dict[Address, tuple[float, Found]] = {}

    def tick(self) -> None:
        self.caller.call([*self.asked, *(self._network.sightings(None) if self.browsing else ())])
        now = self._clock()
        self._answers = {at: each for at, each in self._answers.items() if now - each[0] < _FORGET_AFTER}
        self._list()

    def _answered(self, call: Call, greeting: Greeting) -> bool:
        listing = greeting.listing
        problem = mismatch(host=greeting.protocol, client=limits.PROTOCOL)
        if listing.game not in GAME_KEYS:
            problem = problem or "This release does not have that table’s game: update Prophets’ Table."
        facts = listing.started, listing.locked, listing.coded, problem
        # The title is kept as it came, since the journal's first link is made from it.
        if listing.title == one_line(listing.title) and (listing.announced or call.address in self.asked):
            found = Found(
                listing.id,
                listing.title,
                one_line(listing.game),
                listing.players,
                call.address[0],
                call.address[1],
                *facts,
            )
            self._answers[call.address] = self._clock(), found
            self._list()
        return False

    def _list(self) -> None:
        self.tables = _one_each(found for _, found in self._answers.values())


class Browser:
    """A lookout on a thread of its own. `wake` is called from that thread whenever the list changes."""

    def __init__(self, wake: Callable[[], None] = lambda: None) -> None:
        self.tables: tuple[Found, ...] = ()
        self._wake = wake
        self._hint = -1.0, ""
        self._runner = TcpRunner()
        self._lookout = Lookout(self._runner.machine)
        self._runner.tick = self._tick

    @property
    def hint(self) -> str:
        """What to check when no table is found."""
        if time.monotonic() > self._hint[0]:
            self._hint = time.monotonic() + 2, nothing_found_hint()
        return self._hint[1]

    def close(self) -> None:
        self._runner.stop()

    def _tick(self) -> None:
        self._lookout.tick()
        if self._lookout.tables != self.tables:
            self.tables = self._lookout.tables
            self._wake()


def nothing_found_hint() -> str:
    if lan_is_off():
        return "PROPHETS_LAN is off, so no tables are looked for: type the host’s address."
    if not own_addresses():
        return "This machine is on no network: connect it to the same Wi-Fi or switch as the host."
    return (
        "Check that both machines are on the same network (not a guest Wi-Fi) and that the host’s "
        "firewall lets Prophets’ Table in, or type the address shown on the host’s screen."
    )


def _one_each(answers: Iterable[Found]) -> tuple[Found, ...]:
    """A host with several adapters answers on each. The first to answer is the best way to it."""
    tables: dict[str, Found] = {}
    for found in sorted(answers, key=lambda found: is_loopback(found.address)):
        tables.setdefault(found.id, found)
    return tuple(sorted(tables.values(), key=lambda found: (found.title.casefold(), found.id)))


_BROWSING = 3.5
_NAMESAKES = 1.5
"""How much longer to listen for a second match. A host repeats an answer only after a second."""
_CALLING = 4.0


def find_table(runner: Runner, target: str) -> Found:
    """`target` is an address, a title, or empty for the only table there is. Raises `TableError`."""
    lookout, address = Lookout(runner.machine), parsed(target)
    try:
        if address and looks_like_address(target):
            try:
                return _at_address(runner, lookout, address)
            except TableError:
                named = not (is_ip(address[0]) or is_loopback(address[0]))
                if named and (found := _by_title(runner, lookout, one_line(target))):
                    return found  # A title such as “Room:2”.
                raise
        if found := _by_title(runner, lookout, one_line(target)):
            return found
        if address and not lan_is_off():
            try:
                return _at_address(runner, lookout, address)
            except TableError:
                pass  # It was a title after all.
        raise _not_found(one_line(target), lookout.tables)
    finally:
        runner.tick = lambda: None
        runner.post(lookout.caller.hang_up)


def _at_address(runner: Runner, lookout: Lookout, address: Address) -> Found:
    if not 0 < address[1] < 65536:
        raise TableError(f"There is no port {address[1]}: use the address on the host’s screen.")

    def answers() -> list[Found]:
        return [found for found in lookout.tables if (found.address, found.port) == address]

    lookout.browsing, lookout.asked, runner.tick = False, (address,), lookout.tick
    runner.post(lookout.tick)
    _wait(lambda: answers() or address in lookout.caller.failures, _CALLING)
    if found := answers():
        return found[0]
    why = lookout.caller.failures.get(address, "nothing answered")
    if why.endswith("."):
        raise TableError(why)
    raise TableError(
        f"Cannot reach a table at {typed(address)} ({why}): check the address on the host’s screen, "
        "and the host’s firewall."
    )


def _by_title(runner: Runner, lookout: Lookout, title: str) -> Found | None:
    def matches() -> list[Found]:
        exact = [found for found in lookout.tables if found.title == title]
        return exact or [
            found for found in lookout.tables if _as_typed(title) in ("", _as_typed(found.title))
        ]

    lookout.browsing, lookout.asked, runner.tick = True, (), lookout.tick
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


def _not_found(title: str, tables: tuple[Found, ...]) -> TableError:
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
