"""From starting the command to a drawn 1080p menu or table, and what it then costs at rest."""

import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from tests.net.processes import children, cpu_seconds, peak_megabytes

RUNS = 5
SETTLE_SECONDS = 8
REST_SECONDS = 10
TABLE = ("play", "--game", "prophets", "--bots", "3")


def run():
    launch("MenuScreen", 0)  # Fills Python's and the system's caches.
    launch("TableScreen", 0, *TABLE)
    figures = {"menu_s": _median_start("MenuScreen"), "table_s": _median_start("TableScreen", *TABLE)}
    if not Path("/proc/self/stat").exists():
        return figures  # Only Linux tells us what the child processes use.
    menu = launch("MenuScreen", REST_SECONDS)
    table = launch("TableScreen", REST_SECONDS, "play", "--game", "sandbox")
    return figures | {
        "menu_rest_percent": menu["rest_percent"],
        "table_rest_percent": table["rest_percent"],
        "memory_mb": max(table["memory_mb"], launch("TableScreen", 1, *TABLE)["memory_mb"]),
    }


def _median_start(screen, *arguments):
    return round(statistics.median(launch(screen, 0, *arguments)["seconds"] for _ in range(RUNS)), 3)


def launch(screen, rest_seconds, *arguments):
    # An installed program has its bytecode cached, even where this checkout may not write any.
    environment = {**os.environ, "PYTHONPYCACHEPREFIX": os.environ["PROPHETS_HOME"] + "/bytecode"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [sys.executable, "-m", __name__, screen, str(rest_seconds), *arguments]
    started = time.time()
    report = json.loads(subprocess.check_output(command, env=environment, timeout=120))
    return {**report, "seconds": report["drawn_at"] - started}


def watch(screen, rest_seconds, *arguments):
    """Runs the real command, and quits once it has drawn `screen` and rested."""
    from game import window
    from game.app import App
    from game.cli import main

    step, report, rest_began = App.step, {}, []

    def watched_step(app, *given):
        if step(app, *given) and type(app.screen).__name__ == screen:
            report.setdefault("drawn_at", time.time())
        since = time.time() - report.get("drawn_at", float("inf"))
        if since > SETTLE_SECONDS and not rest_began:
            rest_began.extend((_processor_seconds(), since))
        if rest_began and since > rest_began[1] + rest_seconds:
            used = _processor_seconds() - rest_began[0]
            report.update(rest_percent=round(100 * used / (since - rest_began[1]), 2), memory_mb=_megabytes())
        if "rest_percent" in report or (report and not rest_seconds):
            print(json.dumps(report))
            app.quit()

    App.step = watched_step
    window._comfortable_size = lambda: (1920, 1080)
    sys.argv[1:] = arguments
    main()


def _processor_seconds():
    return time.process_time() + sum(map(cpu_seconds, children("self")))


def _megabytes():
    """The sum of each process's peak resident size."""
    return round(sum(map(peak_megabytes, ("self", *children("self")))))


if __name__ == "__main__":
    watch(sys.argv[1], float(sys.argv[2]), *sys.argv[3:])
