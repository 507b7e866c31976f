"""Starts Prophets' Table from the wheels beside this file. Arguments go to the `prophets` command.

The first start unpacks them into the user's cache folder. It needs neither pip nor venv, which some
Linux systems leave out of Python.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

WHEELS = Path(__file__).resolve().parent / "wheels"


def main():
    if sys.version_info < (3, 11):  # noqa: UP036 - it must explain itself to an older Python
        sys.exit("Prophets' Table needs Python 3.11 or newer.")
    game = newest("prophets_table")
    build = hashlib.sha256(game.read_bytes()).hexdigest()[:10]
    folder = cache() / f"installed-{build}-{sys.implementation.cache_tag}-{sysconfig.get_platform()}"
    if not folder.exists():
        try:
            install(game, folder)
        except OSError as fault:
            sys.exit(f"Cannot unpack the game ({fault}): make room, or set PROPHETS_HOME to another folder.")
    command = [sys.executable, "-P", "-m", "game.cli", *sys.argv[1:]]
    environment = {**os.environ, "PYTHONPATH": str(folder)}
    if sys.platform == "win32":
        # Ctrl-C reaches the game too, which must be left the time to hand its table over.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command, env=environment))
    os.execve(sys.executable, command, environment)


def newest(package):
    wheels = sorted(WHEELS.glob(f"{package}-*.whl"), key=lambda wheel: wheel.stat().st_mtime)
    if not wheels:
        sys.exit(f"There is no {package} wheel in {WHEELS}: copy the stick's whole folder.")
    return wheels[-1]


def cache():
    if home := os.environ.get("PROPHETS_HOME"):
        return Path(home).expanduser().resolve() / "cache"
    usual = Path.home() / ("Library/Caches" if sys.platform == "darwin" else ".cache")
    return (
        Path(os.environ.get("LOCALAPPDATA") or os.environ.get("XDG_CACHE_HOME") or usual) / "prophets-table"
    )


def install(game, folder):
    print("Unpacking Prophets' Table. This happens once.", file=sys.stderr, flush=True)
    folder.parent.mkdir(parents=True, exist_ok=True)
    pip = newest("pip") / "pip"
    offline = ["--isolated", "--disable-pip-version-check", "--no-index", "--find-links", WHEELS]
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        unpacked = Path(scratch) / "site"
        options = ["--quiet", "--root-user-action=ignore", "--no-warn-conflicts", "--target", unpacked]
        if subprocess.call([sys.executable, pip, "install", *offline, *options, game]):
            sys.exit("This stick has no wheels for this machine's system and Python: see the message above.")
        # Moved into place only when whole, so that a stick pulled out halfway leaves nothing broken.
        if not folder.exists():
            shutil.move(unpacked, folder)


if __name__ == "__main__":
    main()
