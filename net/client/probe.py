"""Knocking at addresses to learn who is there. Joining, browsing and meeting a rival all begin so."""

from collections.abc import Callable, Iterable

from engine.text import one_line
from net.environment import Address, Link, Machine
from net.protocol import auth as keys
from net.protocol import limits
from net.protocol.codec import Malformed, client_reader, framed
from net.protocol.messages import Goodbye, Greeting, Knock

_PATIENCE = 2.5
_MOST_AT_ONCE = 128


class Call:
    def __init__(self, address: Address, link: Link, nonce: bytes, now: float) -> None:
        self.address = address
        self.link = link
        self.nonce = nonce
        self.started = now
        self.reader = client_reader()
        self.failure = ""
        """Set by `answered`, if the answer was of no use."""

    def proves_key(self, greeting: Greeting, key: bytes) -> bool:
        return keys.proves(greeting.key_proof, key, "host", self.nonce, greeting.standing)


class Caller:
    """`answered` returns True to keep the call's link, which is otherwise closed."""

    def __init__(
        self,
        machine: Machine,
        connect: Callable[[Address], Link],
        answered: Callable[[Call, Greeting], bool],
        interval: float,
    ) -> None:
        self.rival: tuple[str, int] | None = None
        self.failures: dict[Address, str] = {}
        """Why the last call to each address came to nothing."""
        self._machine = machine
        self._connect = connect
        self._answered = answered
        self._interval = interval
        self._calls: dict[Address, Call] = {}
        self._called: dict[Address, float] = {}

    def call(self, addresses: Iterable[Address], at_once: bool = False) -> None:
        """Knock at each address that is due for it. Call this again and again."""
        now = self._machine.clock()
        for call in tuple(self._calls.values()):
            if now - call.started > _PATIENCE and not call.link.local:
                self._fail(call, "nothing answered")
        self._called = {address: at for address, at in self._called.items() if now - at < self._interval}
        for address in addresses:
            due = at_once or address not in self._called
            if due and address not in self._calls and len(self._calls) < _MOST_AT_ONCE:
                self._knock(address, now)

    def hang_up(self) -> None:
        calls, self._calls = self._calls, {}
        for call in calls.values():
            call.link.close()

    def _knock(self, address: Address, now: float) -> None:
        call = Call(address, self._connect(address), self._machine.entropy(16), now)
        self._calls[address], self._called[address] = call, now
        call.link.on_data = lambda data: self._read(call, data)
        call.link.on_close = lambda cause: self._fail(call, cause or "it hung up")
        call.link.send(framed(Knock(limits.PROTOCOL, call.nonce, self.rival)))

    def _read(self, call: Call, data: bytes) -> None:
        try:
            message = next(call.reader.feed(data), None)
        except Malformed:
            self._fail(call, "something other than a table answered")
            return
        if isinstance(message, Greeting):
            del self._calls[call.address]
            self.failures.pop(call.address, None)
            if not self._answered(call, message):
                if call.failure:
                    self.failures[call.address] = call.failure
                call.link.close()
        elif isinstance(message, Goodbye):
            self._fail(call, one_line(message.reason[:200]))
        elif message is not None:
            self._fail(call, "something other than a table answered")

    def _fail(self, call: Call, cause: str) -> None:
        if self._calls.get(call.address) is call:
            del self._calls[call.address]
            self.failures[call.address] = cause
        call.link.close()
