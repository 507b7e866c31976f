"""Addresses as people type them."""

import ipaddress
import re

from net.limits import USUAL_PORT
from net.machine import Address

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
