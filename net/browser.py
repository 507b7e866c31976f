"""The tables on the LAN that answer right now."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from engine.games import GAME_KEYS
from engine.text import one_line
from net import limits
from net.adapters import lan_is_off, own_addresses
from net.addresses import is_loopback
from net.client.calls import Call, Caller
from net.machine import Address, Machine
from net.messages import Greeting
from net.tcp import TcpRunner
from net.versions import mismatch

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
