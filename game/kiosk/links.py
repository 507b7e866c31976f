"""Turn the link that an exhibitor typed into the address that was meant, or refuse it."""

import difflib
import re
from urllib.parse import urlsplit

LONGEST_LINK = 200
"""In bytes. A longer one makes a code too fine to scan from a screen."""
_SCHEME = re.compile(r"(?i)([a-z][a-z0-9+-]*):(?!\d+(?:/|$))")
_HOST = re.compile(r"[\w-]+(\.[\w-]+)*|[0-9a-f:]+")
_EXAMPLE = "should be an address, such as https://example.org/booth"


def address_meant(link: str) -> str:
    """Raises `ValueError`, with the rest of a sentence that starts with the key's name."""
    scheme = _SCHEME.match(link) or re.match(r"(?i)(tel|sms|geo):", link)
    address = link if scheme else f"https://{link}"
    if len(address.encode()) > LONGEST_LINK:
        raise ValueError(f"is at most {LONGEST_LINK} bytes, for the code to scan")
    if re.search(r'[\s\\<>"“”]', link):
        raise ValueError(_EXAMPLE)
    start = re.match(r"(?i)([a-z]+)[:;/]", link)
    if start and _looks_like_http(start[1]) and not re.match(r"(?i)https?://[^/]", link):
        raise ValueError("should start with https://, with a colon and two slashes")
    if scheme and not _looks_like_http(scheme[1]):
        if not link[scheme.end() :].strip("/"):
            raise ValueError(_EXAMPLE)
    elif not _is_web_address(address, needs_dot=not scheme):
        raise ValueError(_EXAMPLE)
    return address


def _looks_like_http(word: str) -> bool:
    return bool(difflib.get_close_matches(word.casefold(), ("http", "https", "www"), cutoff=0.66))


def _is_web_address(address: str, needs_dot: bool) -> bool:
    try:
        parts = urlsplit(address)
        host, _ = parts.hostname or "", parts.port
    except ValueError:
        return False
    doubled = host in ("http", "https", "www") or parts.path.startswith("//")
    return (
        bool(_HOST.fullmatch(host))
        and "@" not in parts.netloc
        and not doubled
        and ("." in host or not needs_dot)
    )
