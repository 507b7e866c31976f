"""From starting the command to a drawn menu or table, and what the window then costs at rest."""

import json
import os
import statistics
import subprocess
import sys
import time

RUNS = 5
SETTLE_SECONDS = 2
REST_SECONDS = 4


def run():
    launch("MenuScreen", 0)  # Fills Python's and the system's caches.
    table = ("play", "--game", "prophets", "--bots", "3")
    launch("TableScreen", 0, *table)
    return {
        "menu_s": _median_start("MenuScreen"),
        "table_s": _median_start("TableScreen", *table),
        "menu_rest_percent": launch("MenuScreen", REST_SECONDS)["rest_percent"],
        "table_rest_percent": launch("TableScreen", REST_SECONDS, "play", "--game", "sandbox")[
            "rest_percent"
        ],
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
    from game.cli import main

    from game.app import App

    step, report, rest_began = App.step, {}, []

    def watched_step(app, *given):
        if step(app, *given) and type(app.screen).__name__ == screen:
            report.setdefault("drawn_at", time.time())
        since = time.time() - report.get("drawn_at", float("inf"))
        if since > SETTLE_SECONDS and not rest_began:
            rest_began.extend((time.process_time(), since))
        if rest_began and since > rest_began[1] + rest_seconds:
            report["rest_percent"] = round(
                100 * (time.process_time() - rest_began[0]) / (since - rest_began[1]), 2
            )
        if "rest_percent" in report or (report and not rest_seconds):
            print(json.dumps(report))
            app.quit()

    App.step = watched_step
    sys.argv[1:] = arguments
    main()


if __name__ == "__main__":
    watch(sys.argv[1], float(sys.argv[2]), *sys.argv[3:])
