"""Network addresses: reading them as people type them, and listing this machine's own."""

import ipaddress
import os
import re

import ifaddr

from net.environment import Address
from net.protocol.limits import USUAL_PORT

LOOPBACK = "127.0.0.1"
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "tap", "utun", "wg", "zt", "tailscale")
_WITH_PORT = re.compile(
    r"(?:\[(?P<six>[0-9a-fA-F:.%\w]+)\]|(?P<host>[\w.-]+))(?::(?P<port>[0-9]{1,9}))?", re.ASCII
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
