import contextlib
import queue
import time
from unittest.mock import Mock

from net.transport import mdns


def test_discovery_for_a_table_on_loopback_never_opens_another_adapter(monkeypatch):
    opened_on = queue.SimpleQueue()
    monkeypatch.setattr(mdns, "_Zeroconf", lambda adapters, _: opened_on.put(adapters) or Mock())
    with contextlib.closing(mdns.Discovery()) as announcer:
        time.sleep(0.1)
        announcer.announce(mdns.Announcement("id", "Private", 1, ("127.0.0.1",)))
        assert opened_on.get(timeout=15) == ("127.0.0.1",)
