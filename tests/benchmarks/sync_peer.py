"""The sync benchmark and the same trip in boardgame.io, turn about. It needs Node, and installs from npm."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from net import folders
from tests.benchmarks import sync
from tests.benchmarks.crowd import STACKS

_SOURCE = Path(__file__).with_name("boardgame_io")
_SETUPS = ("usual", "lean")


def installed():
    npm = shutil.which("npm")
    if npm is None:
        raise SystemExit("This comparison needs Node.js and npm.")
    folder = shutil.copytree(_SOURCE, folders.data() / "boardgame_io")
    subprocess.run([npm, "install", "--no-audit", "--no-fund"], cwd=folder, check=True, capture_output=True)
    return folder


def peer_run(folder, setup):
    command = ["node", "clients.js", setup, str(STACKS), str(sync.MOVES)]
    environment = {**os.environ, "NODE_ENV": "production"}
    done = subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True, timeout=120)
    return {f"boardgame_io_{setup}_{name}": figure for name, figure in json.loads(done.stdout).items()}


def run():
    folder, runs = installed(), []
    for _ in range(sync.RUNS):
        runs.append(sync.one_run())
        for setup in _SETUPS:
            runs[-1] |= peer_run(folder, setup)
    return sync.medians(runs)
