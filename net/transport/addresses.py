"""Network addresses: reading them as people type them, and listing this machine's own."""

import contextlib
import ipaddress
import os
import re
import socket
import sys

import ifaddr

from net.environment import Address
from net.protocol.limits import USUAL_PORT

LOOPBACK = "127.0.0.1"
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lxc|lxd|podman|cni|vmnet|vbox|u?tun|tap|wg|zt|ppp|ipsec|nordlynx|ham)"
    r"|(?<!direct )(?<!network )virtual|vpn|tunnel|tailscale|zerotier|hamachi|anyconnect|fortinet",
    re.IGNORECASE,
)
"""Names of adapters. Windows calls its own hotspot a "Wi-Fi Direct" or "Hosted Network" virtual adapter."""
_TUNNEL_PREFIX = 30
_WITH_PORT = re.compile(
    r"(?:http://)?(?:\[(?P<six>[0-9a-fA-F:.%\w]+)\]|(?P<host>[\w.-]+))(?::(?P<port>[0-9]{1,9}))?/?", re.ASCII
)
_NUMERIC = re.compile(r"\d+(\.\d+){3}|localhost", re.ASCII)


def typed(address: Address) -> str:
    host, port = address
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def parsed(text: str) -> Address | None:
    """The address that a text could be, whose port may be out of range."""
    match = _WITH_PORT.fullmatch(text.strip())
    return (match["six"] or match["host"], int(match["port"] or USUAL_PORT)) if match else None


def looks_like_address(text: str) -> bool:
    """False for a bare word, which may just as well be a table's title."""
    match = _WITH_PORT.fullmatch(text.strip())
    return bool(match and (match["six"] or match["port"] or _NUMERIC.fullmatch(match["host"])))


def is_ip(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


def is_loopback(host: str) -> bool:
    return host.startswith("127.") or host in ("::1", "localhost")


def lan_is_off() -> bool:
    """`PROPHETS_LAN=off` keeps tables to this machine: nothing is announced, and hosts listen on loopback."""
    return os.environ.get("PROPHETS_LAN", "").lower() == "off"


def own_addresses() -> tuple[str, ...]:
    """The working IPv4 addresses other than loopback, likeliest for a friend to reach first."""
    try:
        adapters, dead = list(ifaddr.get_adapters()), _unplugged_addresses()
    except OSError:
        return ()
    ranked = [
        (_rank(adapter.nice_name, ip, each.network_prefix), ip)
        for adapter in adapters
        for each in adapter.ips
        if isinstance(ip := each.ip, str) and not is_loopback(ip) and ip not in dead and _can_bind(ip)
    ]
    return tuple(dict.fromkeys(ip for _, ip in sorted(ranked)))


def _rank(adapter: str, ip: str, prefix: int) -> tuple[bool, ...]:
    address = ipaddress.ip_address(ip)
    virtual = bool(_VIRTUAL.search(adapter)) or prefix >= _TUNNEL_PREFIX
    # Homes and Android hotspots use the first of these, and iPhones the second.
    return (
        virtual,
        address.is_link_local,
        not address.is_private,
        not ip.startswith(("192.168.", "172.20.10.")),
    )


def _unplugged_addresses() -> set[str]:
    import psutil  # Local play has no use for it.

    down = [name for name, stats in psutil.net_if_stats().items() if not stats.isup]
    addresses = psutil.net_if_addrs()
    return {each.address for name in down for each in addresses.get(name, ())}


def _can_bind(ip: str) -> bool:
    """Windows lists a new address some seconds before it works. Discovery would skip it for good."""
    with contextlib.suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind((ip, 0))
        return True
    return False


def own_firewall_hint() -> str:
    """What may stop this machine from reaching the LAN at all."""
    if sys.platform == "darwin":
        return (
            "Prophets’ Table or the terminal is allowed in System Settings, Privacy & Security, Local Network"
        )
    return "this machine’s firewall or VPN lets Prophets’ Table use the network"
