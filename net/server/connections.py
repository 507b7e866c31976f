"""The host's connections, and the limits that keep one of them from troubling the others."""

from collections.abc import Callable, Iterator

from engine.records import Record
from net.environment import Link
from net.protocol import limits
from net.protocol.codec import Malformed, framed, host_reader
from net.protocol.messages import Beat, Goodbye, Hello, ToHost

_BURST = 2 * limits.MESSAGES_A_SECOND
_BUSY_BACKLOG = 16 * 1024
_BEAT = framed(Beat())


class Guest:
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
        self.number = 0
        """The highest command number that came on this connection."""
        self.open = True

    def send(self, message: Record) -> None:
        self.link.send(framed(message))


class Guests:
    def __init__(
        self,
        clock: Callable[[], float],
        receive: Callable[[Guest, ToHost], None],
        departed: Callable[[Guest], None],
    ) -> None:
        self._clock = clock
        self._receive = receive
        self._departed = departed
        self._all: list[Guest] = []
        self._beaten = clock()
        self.welcomed: dict[str, Guest] = {}
        """By device, in order of arrival."""

    def __iter__(self) -> Iterator[Guest]:
        return iter(tuple(self._all))

    def accept(self, link: Link) -> None:
        guest = Guest(link, self._clock())
        self._all.append(guest)
        link.on_data = lambda data: self._read(guest, data)
        link.on_close = lambda _: self.drop(guest)
        if len(self._all) > limits.CONNECTIONS and not link.local:
            reason = f"This table has its limit of {limits.CONNECTIONS} connections: try again later."
            self.drop(guest, Goodbye(reason, final=False))

    def drop(self, guest: Guest, farewell: Record | None = None) -> None:
        if not guest.open:
            return
        guest.open = False
        self._all.remove(guest)
        if farewell:
            guest.send(farewell)
        guest.link.close()
        if guest.device:
            del self.welcomed[guest.device]
            self._departed(guest)

    def tell(self, device: str, message: Record) -> None:
        if guest := self.welcomed.get(device):
            guest.send(message)

    def broadcast(self, message: Record) -> None:
        frame = framed(message)
        for guest in self.welcomed.values():
            guest.link.send(frame)

    def relay(self, sender: str, gesture: Record, fleeting: bool) -> None:
        """A `fleeting` gesture will soon be outdated, so a guest who is behind is spared it."""
        frame = framed(gesture)
        for device, guest in self.welcomed.items():
            if device != sender and not (fleeting and guest.link.backlog > _BUSY_BACKLOG):
                guest.link.send(frame)

    def tick(self, now: float) -> None:
        beating = now - self._beaten >= limits.HEARTBEAT
        if beating:
            self._beaten = now
        for guest in self:
            if guest.link.local:
                continue
            if problem := _neglect(guest, now):
                self.drop(guest, Goodbye(problem, final=False))
            elif beating and guest.hello:
                guest.link.send(_BEAT)

    def _read(self, guest: Guest, data: bytes) -> None:
        now = self._clock()
        earned = (now - guest.heard) * limits.MESSAGES_A_SECOND
        guest.allowance = min(guest.allowance + earned, _BURST) - len(data) / 1024
        guest.heard = now
        try:
            for message in guest.reader.feed(data):
                guest.allowance -= 1
                if problem := None if guest.link.local else _excess(guest):
                    self.drop(guest, Goodbye(problem, final=False))
                if not guest.open:
                    return
                self._receive(guest, message)
        except Malformed as fault:
            self.drop(guest, Goodbye(f"The host hung up: {fault}."))


def _neglect(guest: Guest, now: float) -> str | None:
    if not guest.device:
        late = now - guest.opened > limits.HELLO_WAIT
        return f"A client has {limits.HELLO_WAIT:g} seconds to say hello." if late else None
    if now - guest.heard > limits.CLIENT_SILENCE:
        return f"The host heard nothing for {limits.CLIENT_SILENCE:g} seconds."
    return _excess(guest)


def _excess(guest: Guest) -> str | None:
    if guest.allowance < 0:
        return f"A client may send at most {limits.MESSAGES_A_SECOND:,} messages a second."
    if guest.link.backlog > limits.SEND_QUEUE:
        return f"This client fell more than {limits.SEND_QUEUE >> 20} MiB behind."
    return None
