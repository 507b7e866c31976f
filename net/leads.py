"""Where a host of this table may be found when discovery cannot say."""

from collections.abc import Iterable, Iterator

from engine.records import Record
from net.addresses import is_loopback
from net.machine import Address
from net.messages import Roster

_MOST = 48


class Whereabouts(Record, frozen=True):
    """Leads as they are cached beside a save."""

    addresses: tuple[tuple[str, int], ...] = ()
    port: int = 0


class Leads:
    def __init__(self, known: Whereabouts, usual_ports: tuple[int, ...]) -> None:
        self.port = known.port
        """The port that the table last had. Its next host tries to keep it."""
        self._addresses = dict.fromkeys(known.addresses)
        self._usual_ports = usual_ports
        self._roster = Roster()

    def __iter__(self) -> Iterator[Address]:
        return reversed(self._addresses)

    @property
    def whereabouts(self) -> Whereabouts:
        return Whereabouts(tuple(self._addresses), self.port)

    def add(self, addresses: Iterable[Address], told_by: str = "") -> None:
        """What is loopback to the machine that told of it is that machine to us."""
        for host, port in addresses:
            self._addresses[told_by if told_by and is_loopback(host) else host, port] = None
        while len(self._addresses) > _MOST:
            del self._addresses[next(iter(self._addresses))]

    def discard(self, address: Address) -> None:
        self._addresses.pop(address, None)

    def learn(self, roster: Roster, told_by: str = "") -> None:
        """Any player's machine may be the next host, on the same port or the usual one."""
        if roster is not self._roster:
            self._roster = roster
            ports = (*self._usual_ports, self.port)
            self.add([(peer, port) for peer in roster.peers for port in ports if port], told_by)
            self.add(roster.addresses if told_by else (), told_by)
