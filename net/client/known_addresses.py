"""Where a table's host may be found when discovery cannot say."""

from collections.abc import Iterable, Iterator

from net.environment import Address
from net.protocol.messages import Roster
from net.storage.format import AddressCache
from net.transport.addresses import is_loopback

_MOST = 48


class KnownAddresses:
    """The addresses of earlier hosts and of players who could take over, newest first."""

    def __init__(self, known: AddressCache, usual_ports: tuple[int, ...]) -> None:
        self.port = known.port
        """The port that the table last had. Its next host tries to keep it."""
        self._addresses = dict.fromkeys(known.addresses)
        self._usual_ports = usual_ports
        self._roster = Roster()

    def __iter__(self) -> Iterator[Address]:
        return reversed(self._addresses)

    @property
    def address_cache(self) -> AddressCache:
        return AddressCache(tuple(self._addresses), self.port)

    def add(self, addresses: Iterable[Address], told_by: str = "") -> None:
        """A loopback address means the machine that it was `told_by`."""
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
            self.add([(host, port) for host in roster.machines for port in ports if port], told_by)
            self.add(roster.addresses if told_by else (), told_by)
