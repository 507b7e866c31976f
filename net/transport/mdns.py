"""Announcing a table and hearing of others, by multicast DNS. It runs on a thread of its own.

What it hears is only a hint: a killed host stays in caches for an hour, so each address is then probed.
"""

import contextlib
import logging
import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from net.environment import Address
from net.transport.addresses import LOOPBACK, is_loopback, own_addresses

if TYPE_CHECKING:
    from zeroconf import ServiceInfo

log = logging.getLogger(__name__)

SERVICE = "_prophets._tcp.local."
_ASK_EVERY = 2.0
_HOST_ASKS_EVERY = 6.0
_INTEREST_LASTS = 5.0
_TITLE_BYTES = 200


@dataclass(frozen=True)
class Announcement:
    table_id: str
    title: str
    port: int
    addresses: tuple[str, ...]


class Discovery:
    """Announces this machine's table and listens for others, following changes of adapters."""

    def __init__(self) -> None:
        self._wanted: Announcement | None = None
        self._heard: tuple[tuple[str, Address], ...] = ()
        self._looked_at = -_INTEREST_LASTS
        self._changed = threading.Event()
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="discovery", daemon=True)
        self._thread.start()

    def announce(self, announcement: Announcement | None) -> None:
        self._wanted = announcement
        self._changed.set()

    def announced(self, table_id: str | None) -> list[Address]:
        """Asking keeps the search going."""
        before, self._looked_at = self._looked_at, time.monotonic()
        if self._looked_at - before > _INTEREST_LASTS:
            self._changed.set()
        return [address for heard, address in self._heard if table_id in (None, heard)]

    def close(self) -> None:
        self._closed = True
        self._changed.set()

    def _run(self) -> None:
        responder: _Zeroconf | None = None
        # Until it is asked for something, it cannot know whether to keep to loopback.
        self._changed.wait()
        while not self._closed:
            self._changed.clear()
            try:
                wanted = self._wanted
                # A table that only this machine can reach is not announced to others.
                private = wanted and all(map(is_loopback, wanted.addresses))
                adapters = (LOOPBACK,) if private else own_addresses()
                if responder and responder.adapters != adapters:
                    responder.close()
                    responder = None
                responder = responder or _Zeroconf(adapters, self._changed.set)
                responder.announce(wanted)
                if time.monotonic() - self._looked_at < _INTEREST_LASTS:
                    responder.ask(_HOST_ASKS_EVERY if wanted else _ASK_EVERY)
                self._heard = responder.announced()
            except Exception as fault:
                # With no adapter up there is nothing to be done, but one may come up later.
                log.info("Discovery is not working: %s", fault)
            self._changed.wait(1.0)
        if responder:
            responder.close()


class _Zeroconf:
    """Zeroconf on one set of adapters."""

    def __init__(self, adapters: tuple[str, ...], changed: Callable[[], None]) -> None:
        # Imported here, since it is slow to load and the window should not wait for it.
        from zeroconf import (
            DNSQuestionType,
            InterfaceChoice,
            IPVersion,
            ServiceBrowser,
            ServiceStateChange,
            Zeroconf,
        )

        def heard(name: str, state_change: ServiceStateChange, **_: object) -> None:
            if state_change is ServiceStateChange.Removed:
                self._names.discard(name)
            else:
                self._names.add(name)
            changed()

        logging.getLogger("zeroconf").setLevel(logging.CRITICAL)
        self.adapters = adapters
        self._names: set[str] = set()
        self._registered: tuple[Announcement, ServiceInfo] | None = None
        self._asked_at = time.monotonic()
        interfaces = [LOOPBACK] if adapters == (LOOPBACK,) else InterfaceChoice.All
        self._zeroconf: Zeroconf = Zeroconf(interfaces, ip_version=IPVersion.V4Only)
        ServiceBrowser(self._zeroconf, SERVICE, handlers=[heard], question_type=DNSQuestionType.QM)

    def announce(self, wanted: Announcement | None) -> None:
        if self._registered and self._registered[0] != wanted:
            info, self._registered = self._registered[1], None
            self._zeroconf.unregister_service(info)
        if wanted and self._registered is None:
            self._registered = wanted, _service(wanted)
            self._zeroconf.register_service(self._registered[1], cooperating_responders=True)

    def ask(self, every: float) -> None:
        """The browser soon stops asking, but Wi-Fi loses answers and split networks heal."""
        from zeroconf import DNSOutgoing, DNSQuestion  # type: ignore[attr-defined]

        if time.monotonic() - self._asked_at >= every and self._zeroconf.loop:
            self._asked_at = time.monotonic()
            query = DNSOutgoing(0)
            query.add_question(DNSQuestion(SERVICE, 12, 1))  # PTR, IN
            self._zeroconf.loop.call_soon_threadsafe(self._zeroconf.async_send, query)

    def announced(self) -> tuple[tuple[str, Address], ...]:
        from zeroconf import ServiceInfo

        found: list[tuple[str, Address]] = []
        own = self._registered[1].name if self._registered else ""
        for name in self._names - {own}:
            with contextlib.suppress(Exception):
                info = ServiceInfo(SERVICE, name)
                if info.load_from_cache(self._zeroconf) and info.port:
                    table_id = info.decoded_properties.get("id") or ""
                    found += [(table_id, (host, info.port)) for host in info.parsed_addresses()[:8]]
        return tuple(found)

    def close(self) -> None:
        with contextlib.suppress(Exception):
            self._zeroconf.close()


def _service(announcement: Announcement) -> "ServiceInfo":
    from zeroconf import ServiceInfo

    # A title cannot be the name: DNS would mangle its dots, cut it short, and refuse a second one.
    name = secrets.token_hex(8)
    title = announcement.title.encode()[:_TITLE_BYTES].decode(errors="ignore")
    return ServiceInfo(
        SERVICE,
        f"{name}.{SERVICE}",
        port=announcement.port,
        properties={"id": announcement.table_id, "title": title},
        server=f"prophets-{name}.local.",
        parsed_addresses=list(announcement.addresses or (LOOPBACK,)),
    )
