"""Asking addresses which table they host: the first step of joining, browsing and finding a rival host."""

from collections.abc import Callable, Iterable

from msgspec.structs import astuple

from engine.text import one_line
from net.environment import Address, Environment, Link
from net.protocol import auth, limits
from net.protocol.codec import Malformed, client_reader, framed
from net.protocol.messages import Goodbye, Greeting, Probe

_PATIENCE = 2.5
_MOST_AT_ONCE = 128


class HostConnection:
    """A client's connection to one address, from its probe onwards."""

    def __init__(self, address: Address, link: Link, nonce: bytes, now: float) -> None:
        self.address = address
        self.link = link
        self.nonce = nonce
        self.started = now
        self.reader = client_reader()
        self.failure = ""
        """Set by `answered`, if the answer was of no use."""

    def proves_key(self, greeting: Greeting, key: bytes) -> bool:
        return auth.proves(greeting.key_proof, key, "host", self.nonce, *astuple(greeting.rank))


class Prober:
    """Probes addresses at intervals. `answered` returns True to keep the link, which is otherwise closed."""

    def __init__(
        self,
        env: Environment,
        connect: Callable[[Address], Link],
        answered: Callable[[HostConnection, Greeting], bool],
        interval: float,
    ) -> None:
        self.rival: tuple[str, int] | None = None
        self.failures: dict[Address, str] = {}
        """Why the last probe of each address came to nothing."""
        self._env = env
        self._connect = connect
        self._answered = answered
        self._interval = interval
        self._pending: dict[Address, HostConnection] = {}
        self._probed_at: dict[Address, float] = {}

    def probe(self, addresses: Iterable[Address], at_once: bool = False) -> None:
        """Probe each address that is due for it. Call this again and again."""
        now = self._env.clock()
        for connection in tuple(self._pending.values()):
            if now - connection.started > _PATIENCE and not connection.link.local:
                self._fail(connection, "nothing answered")
        self._probed_at = {
            address: at for address, at in self._probed_at.items() if now - at < self._interval
        }
        for address in addresses:
            due = at_once or address not in self._probed_at
            if due and address not in self._pending and len(self._pending) < _MOST_AT_ONCE:
                self._send_probe(address, now)

    def hang_up(self) -> None:
        pending, self._pending = self._pending, {}
        for connection in pending.values():
            connection.link.close()

    def _send_probe(self, address: Address, now: float) -> None:
        connection = HostConnection(address, self._connect(address), self._env.entropy(16), now)
        self._pending[address], self._probed_at[address] = connection, now
        connection.link.on_data = lambda data: self._read(connection, data)
        connection.link.on_close = lambda cause: self._fail(connection, cause or "it hung up")
        connection.link.send(framed(Probe(limits.PROTOCOL, connection.nonce, self.rival)))

    def _read(self, connection: HostConnection, data: bytes) -> None:
        try:
            message = next(connection.reader.feed(data), None)
        except Malformed:
            self._fail(connection, "something other than a table answered")
            return
        if isinstance(message, Greeting):
            del self._pending[connection.address]
            self.failures.pop(connection.address, None)
            if not self._answered(connection, message):
                if connection.failure:
                    self.failures[connection.address] = connection.failure
                connection.link.close()
        elif isinstance(message, Goodbye):
            self._fail(connection, one_line(message.reason[:200]))
        elif message is not None:
            self._fail(connection, "something other than a table answered")

    def _fail(self, connection: HostConnection, cause: str) -> None:
        if self._pending.get(connection.address) is connection:
            del self._pending[connection.address]
            self.failures[connection.address] = cause
        connection.link.close()
