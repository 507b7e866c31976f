import contextlib
import queue
import time
from unittest.mock import Mock

import ifaddr

from net.transport import addresses, mdns


def test_discovery_for_a_table_on_loopback_never_opens_another_adapter(monkeypatch):
    opened_on = queue.SimpleQueue()
    monkeypatch.setattr(mdns, "_Zeroconf", lambda adapters, _: opened_on.put(adapters) or Mock())
    with contextlib.closing(mdns.Discovery()) as announcer:
        time.sleep(0.1)
        announcer.announce(mdns.Announcement("id", "Private", 1, ("127.0.0.1",)))
        assert opened_on.get(timeout=15) == ("127.0.0.1",)


def test_discovery_starts_again_once_a_new_address_can_be_bound(monkeypatch):
    opened_on, usable = queue.SimpleQueue(), []
    adapter = ifaddr.Adapter("Wi-Fi", "Wi-Fi", [ifaddr.IP("192.168.7.2", 24, "Wi-Fi")])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    monkeypatch.setattr(addresses, "_can_bind", usable.__contains__)
    monkeypatch.setattr(
        mdns,
        "_Zeroconf",
        lambda adapters, _: opened_on.put(adapters) or Mock(adapters=adapters, announced=tuple),
    )
    with contextlib.closing(mdns.Discovery()) as discovery:
        discovery.announced(None)
        assert opened_on.get(timeout=15) == ()
        usable.append("192.168.7.2")
        assert opened_on.get(timeout=15) == ("192.168.7.2",)
