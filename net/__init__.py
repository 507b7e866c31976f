"""Hosting, joining and saving a table. Only the names in `__all__` are promised; all else is internal."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from net.errors import TableError
    from net.playing import standard_bot
    from net.session import Declined, Moved, Session
    from net.tables import host as host
    from net.tables import join, play
    from net.tables import resume as resume

__all__ = ["Declined", "Moved", "Session", "TableError", "join", "play", "standard_bot"]

_HOMES = {
    "TableError": "errors",
    "Declined": "session",
    "Moved": "session",
    "Session": "session",
    "standard_bot": "playing",
    **dict.fromkeys(("host", "join", "play", "resume"), "tables"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Names load on first use, so that the command line and the menu start quickly."""
        if name not in _HOMES:
            raise AttributeError(f"module 'net' has no attribute {name!r}")
        return getattr(import_module(f"net.{_HOMES[name]}"), name)
