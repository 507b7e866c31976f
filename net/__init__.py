"""Hosting, joining and saving a table. Only the names in `__all__` are promised; all else is internal."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from net.bot import standard_bot
    from net.connect import host as host
    from net.connect import join, play
    from net.connect import resume as resume
    from net.errors import TableError
    from net.session import Declined, Moved, Session

__all__ = ["Declined", "Moved", "Session", "TableError", "join", "play", "standard_bot"]

_HOMES = {
    "TableError": "errors",
    "Declined": "session",
    "Moved": "session",
    "Session": "session",
    "standard_bot": "bot",
    **dict.fromkeys(("host", "join", "play", "resume"), "connect"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Names load on first use, so that the command line and the menu start quickly."""
        if name not in _HOMES:
            raise AttributeError(f"module 'net' has no attribute {name!r}")
        return getattr(import_module(f"net.{_HOMES[name]}"), name)
