"""Hands a file or a folder to the desktop."""

import contextlib
import os
import subprocess
import sys
import threading
from pathlib import Path


def show_in_desktop(path: Path) -> None:
    """Does nothing where there is no desktop, so also tell the player where `path` is."""
    threading.Thread(target=_show, args=(path.absolute(),), daemon=True).start()


def _show(path: Path) -> None:
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            os.startfile(path)
        else:
            opener, quiet = "open" if sys.platform == "darwin" else "xdg-open", subprocess.DEVNULL
            subprocess.run([opener, path], stdin=quiet, stdout=quiet, stderr=quiet, check=False)
