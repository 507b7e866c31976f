"""The files that a guest double-clicks."""

import io
import secrets
import zipfile
from importlib import resources
from pathlib import Path

from game.pack.systems import PYTHON, System

_MAIN = "import sys\nfrom game.cli import main\nsys.exit(main())\n"
_NO_CONSOLE = "import os\nos.environ['PROPHETS_NO_CONSOLE'] = '1'\n"
_SCRIPT = """#!/bin/sh
runtime=$(CDPATH= cd -- "$(dirname -- "$0")/runtime" && pwd) || exit
if [ ! -x "$runtime/bin/python{python}" ]; then
  # This drive cannot mark files as programs, so the game runs from a copy.
  copy=${{XDG_CACHE_HOME:-$HOME/{cache}}}/prophets-table/runtime-{build}
  if [ ! -d "$copy" ]; then
    echo "Copying Prophets' Table to this computer. This happens once." >&2
    mkdir -p "$copy.$$" && cp -R "$runtime/." "$copy.$$" && chmod -R u+wx "$copy.$$" &&
      mv "$copy.$$" "$copy" || {{ rm -rf "$copy.$$"; exit 1; }}
  fi
  runtime=$copy
fi
if [ $# = 0 ] && [ ! -t 2 ]; then export PROPHETS_NO_CONSOLE=1; fi
exec "$runtime/bin/python{python}" -m game.cli "$@"
"""


def write_launchers(system: System, folder: Path) -> None:
    if system.is_windows:
        windowed, console = system.launchers
        (folder / windowed).write_bytes(_windows_program("w64.exe", "pythonw.exe", _NO_CONSOLE + _MAIN))
        (folder / console).write_bytes(_windows_program("t64.exe", "python.exe", _MAIN))
    else:
        cache = "Library/Caches" if "__osx" in system.provides else ".cache"
        script = folder / system.launchers[0]
        script.write_bytes(_SCRIPT.format(python=PYTHON, cache=cache, build=secrets.token_hex(5)).encode())
        script.chmod(0o755)


def _windows_program(stub: str, python: str, main: str) -> bytes:
    """The launcher that pip uses. It runs the zip at its end with the Python named just before that."""
    script = io.BytesIO()
    with zipfile.ZipFile(script, "w") as archive:
        archive.writestr("__main__.py", main)
    names_python = f"#!<launcher_dir>\\runtime\\{python}\r\n".encode()
    return (resources.files("distlib") / stub).read_bytes() + names_python + script.getvalue()
