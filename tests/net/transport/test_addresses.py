import errno
import sys

import ifaddr
import pytest

from net.transport import addresses, tcp

OTHERS = [
    ("TAP-Windows Adapter V9", "10.8.0.2", 24),
    ("Ethernet 3", "10.2.0.2", 32),
    ("utun4", "100.101.1.1", 10),
    ("Hyper-V Virtual Ethernet Adapter", "192.168.16.1", 20),
    ("docker0", "172.17.0.1", 16),
    ("Bluetooth", "169.254.3.3", 16),
]


@pytest.fixture
def adapters(monkeypatch):
    listed = []
    monkeypatch.setattr(
        ifaddr,
        "get_adapters",
        lambda: [ifaddr.Adapter(name, name, [ifaddr.IP(ip, prefix, name)]) for name, ip, prefix in listed],
    )
    monkeypatch.setattr(addresses, "_unplugged_addresses", lambda: {"192.168.1.5"})
    monkeypatch.setattr(addresses, "_can_bind", lambda ip: ip != "192.168.0.9")
    return listed


@pytest.mark.parametrize(
    "hotspot",
    [
        ("Intel(R) Wi-Fi 6", "172.20.10.3", 28),
        ("wlp3s0", "10.42.0.1", 24),
        ("Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1", 24),
    ],
)
def test_a_hotspot_comes_before_vpns_and_dead_addresses_are_left_out(adapters, hotspot):
    adapters += [*OTHERS, ("eth0", "192.168.1.5", 24), ("Wi-Fi 2", "192.168.0.9", 24), hotspot]
    found = addresses.own_addresses()
    assert found[0] == hotspot[1] and set(found[1:]) == {ip for _, ip, _ in OTHERS}


def test_a_block_on_this_machine_is_not_blamed_on_the_host(monkeypatch):
    assert "this machine’s firewall" in tcp._explained(PermissionError(errno.EACCES, "Forbidden"))
    monkeypatch.setattr(sys, "platform", "darwin")
    assert "Local Network" in tcp._explained(OSError(errno.EHOSTUNREACH, "No route to host"))
