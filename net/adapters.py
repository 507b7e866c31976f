"""This machine's network addresses."""

import os

import ifaddr

from net.addresses import is_loopback

LOOPBACK = "127.0.0.1"
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "tap", "utun", "wg", "zt", "tailscale")


def lan_is_off() -> bool:
    """`PROPHETS_LAN=off` keeps tables to this machine: nothing is announced, and hosts listen on loopback."""
    return os.environ.get("PROPHETS_LAN", "").lower() == "off"


def own_addresses() -> tuple[str, ...]:
    """The IPv4 addresses other than loopback, with those of real adapters on home networks first."""
    try:
        adapters = list(ifaddr.get_adapters())
    except OSError:
        return ()
    ranked = [
        (_is_virtual(adapter.nice_name), ip.startswith("169.254."), not ip.startswith("192.168."), ip)
        for adapter in adapters
        for each in adapter.ips
        if isinstance(ip := each.ip, str) and not is_loopback(ip)
    ]
    return tuple(dict.fromkeys(rank[-1] for rank in sorted(ranked)))


def _is_virtual(name: str) -> bool:
    name = name.lower()
    return name.startswith(_VIRTUAL) or "virtual" in name or "vpn" in name
