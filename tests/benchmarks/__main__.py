"""Run one benchmark: `python -m tests.benchmarks NAME [--json]`."""

import argparse
import contextlib
import json
import os
import re
import sys
import tempfile
from importlib import import_module
from pathlib import Path


def names():
    modules = Path(__file__).parent.glob("[a-z]*.py")
    return sorted(path.stem for path in modules if re.search(r"^def run\(", path.read_text("utf-8"), re.M))


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description="Run one benchmark.")
    parser.add_argument("name", choices=names())
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    arguments = parser.parse_args()
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    os.environ.update(PYGAME_HIDE_SUPPORT_PROMPT="1", PROPHETS_LAN="off")
    # On Linux /tmp may be memory, and a sync to it costs nothing.
    disk = "/var/tmp" if os.access("/var/tmp", os.W_OK) else None
    with tempfile.TemporaryDirectory(prefix="prophets-", dir=disk, ignore_cleanup_errors=True) as home:
        os.environ["PROPHETS_HOME"] = home
        with contextlib.redirect_stdout(sys.stderr):
            figures = import_module(f"tests.benchmarks.{arguments.name}").run()
    if arguments.json:
        print(json.dumps(figures))
        return
    for name, figure in figures.items():
        print(f"{name:<{max(map(len, figures))}}  {figure}")


if __name__ == "__main__":
    main()
