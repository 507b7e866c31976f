"""The host's connections, and the limits that keep one of them from troubling the others."""

from collections.abc import Callable, Iterator

from engine.records import Record
from net.environment import Link
from net.protocol import limits
from net.protocol.codec import Malformed, framed, host_reader
from net.protocol.messages import Goodbye, Heartbeat, Hello, ToHost

_BURST = 2 * limits.MESSAGES_A_SECOND
_BUSY_BACKLOG = 16 * 1024
_HEARTBEAT = framed(Heartbeat())


class Connection:
    """The host's end of one client's link."""

    def __init__(self, link: Link, now: float) -> None:
        self.link = link
        self.reader = host_reader()
        self.opened = self.heard = now
        self.allowance: float = _BURST
        self.nonce = b""
        self.hello: Hello | None = None
        self.device = ""
        """Empty until it has been welcomed."""
        self.has_key = False
        self.seals_sent: set[bytes] = set()
        self.number = 0
        """The highest command number that came on this connection."""
        self.open = True

    def send(self, message: Record) -> None:
        self.link.send(framed(message))


class Connections:
    """Reads from and broadcasts to all connections, and drops any that is silent, slow or too busy."""

    def __init__(
        self,
        clock: Callable[[], float],
        receive: Callable[[Connection, ToHost], None],
        departed: Callable[[Connection], None],
    ) -> None:
        self._clock = clock
        self._receive = receive
        self._departed = departed
        self._all: list[Connection] = []
        self._heartbeat_at = clock()
        self.welcomed: dict[str, Connection] = {}
        """By device, in order of arrival."""

    def __iter__(self) -> Iterator[Connection]:
        return iter(tuple(self._all))

    def accept(self, link: Link) -> None:
        connection = Connection(link, self._clock())
        self._all.append(connection)
        link.on_data = lambda data: self._read(connection, data)
        link.on_close = lambda _: self.drop(connection)
        if len(self._all) > limits.CONNECTIONS and not link.local:
            reason = f"This table has its limit of {limits.CONNECTIONS} connections: try again later."
            self.drop(connection, Goodbye(reason, final=False))

    def drop(self, connection: Connection, farewell: Record | None = None) -> None:
        if not connection.open:
            return
        connection.open = False
        self._all.remove(connection)
        if farewell:
            connection.send(farewell)
        connection.link.close()
        if connection.device:
            del self.welcomed[connection.device]
            self._departed(connection)

    def tell(self, device: str, message: Record) -> None:
        if connection := self.welcomed.get(device):
            connection.send(message)

    def broadcast(self, message: Record) -> None:
        frame = framed(message)
        for connection in self.welcomed.values():
            connection.link.send(frame)

    def relay(self, sender: str, gesture: Record, fleeting: bool) -> None:
        """A `fleeting` gesture will soon be outdated, so a client that is behind is spared it."""
        frame = framed(gesture)
        for device, connection in self.welcomed.items():
            if device != sender and not (fleeting and connection.link.backlog > _BUSY_BACKLOG):
                connection.link.send(frame)

    def tick(self, now: float) -> None:
        beating = now - self._heartbeat_at >= limits.HEARTBEAT
        if beating:
            self._heartbeat_at = now
        for connection in self:
            if connection.link.local:
                continue
            if problem := _timeout_or_excess(connection, now):
                self.drop(connection, Goodbye(problem, final=False))
            elif beating and connection.hello:
                connection.link.send(_HEARTBEAT)

    def _read(self, connection: Connection, data: bytes) -> None:
        now = self._clock()
        earned = (now - connection.heard) * limits.MESSAGES_A_SECOND
        connection.allowance = min(connection.allowance + earned, _BURST) - len(data) / 1024
        connection.heard = now
        try:
            for message in connection.reader.feed(data):
                connection.allowance -= 1
                if problem := None if connection.link.local else _excess(connection):
                    self.drop(connection, Goodbye(problem, final=False))
                if not connection.open:
                    return
                self._receive(connection, message)
        except Malformed as fault:
            self.drop(connection, Goodbye(f"The host hung up: {fault}."))


def _timeout_or_excess(connection: Connection, now: float) -> str | None:
    if not connection.device:
        late = now - connection.opened > limits.HELLO_WAIT
        return f"A client has {limits.HELLO_WAIT:g} seconds to say hello." if late else None
    if now - connection.heard > limits.CLIENT_SILENCE:
        return f"The host heard nothing for {limits.CLIENT_SILENCE:g} seconds."
    return _excess(connection)


def _excess(connection: Connection) -> str | None:
    if connection.allowance < 0:
        return f"A client may send at most {limits.MESSAGES_A_SECOND:,} messages a second."
    if connection.link.backlog > limits.SEND_QUEUE:
        return f"This client fell more than {limits.SEND_QUEUE >> 20} MiB behind."
    return None
