"""Errors when the game was started by a double-click, and so has no terminal to print them in."""

import contextlib
import logging
import os
import sys
import threading
from pathlib import Path

from net import folders

log = logging.getLogger(__name__)

LOG_BYTES = 256 * 1024
_TITLE = "Prophets’ Table"
_WINDOWS_ERROR_ICON = 0x10


def has_no_console() -> bool:
    """The launchers say so. Any other `pythonw` has no standard error."""
    return sys.stderr is None or "PROPHETS_NO_CONSOLE" in os.environ


def log_path() -> Path:
    return folders.data() / "errors.log"


def keep_log() -> None:
    """Write warnings and faults to the log. A full one becomes `errors.log.1`, in place of the last."""
    from logging.handlers import RotatingFileHandler

    with contextlib.suppress(OSError):
        log_path().parent.mkdir(parents=True, exist_ok=True)
    handler = RotatingFileHandler(log_path(), "a", LOG_BYTES, 1, "utf-8", delay=True, errors="replace")
    logging.basicConfig(
        handlers=[handler], format="%(asctime)s %(levelname)s %(name)s: %(message)s", force=True
    )
    threading.excepthook = lambda fault: log.error("A thread failed", exc_info=fault.exc_value)


def show_error(text: str, fault: BaseException | None = None) -> None:
    """Log it, and show it in a message box until that is closed."""
    try:
        log.error("%s", text, exc_info=fault)
        text += f"\n\nThe details are in {log_path()}"
    except OSError:
        text += f"\n\nThe details could not be written to {log_path()}"
    _message_box(text)


def _message_box(text: str) -> None:
    if sys.platform == "win32":
        import ctypes

        # The system's own box also works when it is pygame that failed to load.
        ctypes.windll.user32.MessageBoxW(None, text, _TITLE, _WINDOWS_ERROR_ICON)
    else:
        import textwrap

        import pygame

        lines = "\n".join(textwrap.fill(line, 80) for line in text.split("\n"))
        with contextlib.suppress(pygame.error):  # There is no display.
            pygame.display.message_box(_TITLE, lines, "error")
