"""A host's listening socket, and the addresses at which it can be reached."""

import asyncio
import errno
import ipaddress
import socket
from collections.abc import Callable, Sequence

from net.adapters import LOOPBACK, own_addresses
from net.addresses import is_ip
from net.errors import TableError, cause
from net.machine import Address

_ADAPTERS_EVERY = 2.0


class TcpListener:
    def __init__(
        self,
        loop: asyncio.AbstractEventLoop,
        server: socket.socket,
        accepted: Callable[[socket.socket, str], None],
        announce: Callable[[int, tuple[str, ...] | None], None],
    ) -> None:
        self._loop = loop
        self._server = server
        self._accepted = accepted
        self._announce = announce
        self.port: int = server.getsockname()[1]
        self._addresses: tuple[Address, ...] = ()
        server.setblocking(False)
        loop.add_reader(server, self._accept)
        bind = server.getsockname()[0]
        everywhere = ipaddress.ip_address(bind).is_unspecified
        self._reachable_at(own_addresses() if everywhere else (bind,))
        self._watching = loop.create_task(self._watch_adapters()) if everywhere else None

    def addresses(self) -> tuple[Address, ...]:
        return self._addresses

    def close(self) -> None:
        if self._watching:
            self._watching.cancel()
        self._announce(self.port, None)
        self._loop.remove_reader(self._server)
        self._server.close()

    async def _watch_adapters(self) -> None:
        while True:
            await asyncio.sleep(_ADAPTERS_EVERY)
            # On Windows, listing adapters takes long enough to make gestures stutter.
            self._reachable_at(await asyncio.to_thread(own_addresses))

    def _reachable_at(self, hosts: tuple[str, ...]) -> None:
        hosts = hosts or (LOOPBACK,)
        addresses = tuple((host, self.port) for host in hosts)
        if addresses != self._addresses:
            self._addresses = addresses
            self._announce(self.port, hosts)

    def _accept(self) -> None:
        try:
            connection, address = self._server.accept()
        except OSError:
            return
        self._accepted(connection, address[0].removeprefix("::ffff:"))


def bound(bind: str, ports: Sequence[int]) -> socket.socket:
    family = socket.AF_INET6 if ":" in bind else socket.AF_INET
    dual = bind == "::" and socket.has_dualstack_ipv6()
    for port in ports:
        try:
            return socket.create_server((bind, port), family=family, backlog=128, dualstack_ipv6=dual)
        except (OSError, ValueError, TypeError, OverflowError) as fault:
            if port == ports[-1]:
                raise _cannot_listen(bind, port, fault) from None
    raise ValueError("there is no port to try")


def _cannot_listen(bind: str, port: int, fault: Exception) -> TableError:
    number = fault.errno if isinstance(fault, OSError) else None
    if number == errno.EADDRINUSE:
        return TableError(f"Port {port} is taken: choose another with --port, or leave it out.")
    if isinstance(fault, OverflowError) or number == errno.EACCES:
        return TableError(f"Port {port} cannot be used: choose another from 1024 to 65535.")
    # Each system has its own numbers for a name that cannot be looked up.
    if number in (None, errno.EADDRNOTAVAIL) or not is_ip(bind):
        return TableError(f"{bind} is not an address of this machine: correct --bind, or leave it out.")
    assert isinstance(fault, OSError)
    return TableError(f"Cannot listen on {bind} ({cause(fault)}): check this machine’s network.")
