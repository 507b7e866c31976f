"""Launch times, then the processor time and memory of a 1080p table at rest. It reads Linux's /proc."""

import os
import statistics
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

LAUNCHES = 5
SETTLING_SECONDS = 8
RESTING_SECONDS = 10
PATIENCE_SECONDS = 90
SANDBOX = ("play", "--game", "sandbox")


def run() -> dict:
    if not Path("/proc/self/stat").exists():
        raise SystemExit("This benchmark reads /proc, which only Linux has.")
    launches = {
        "menu_s": _launch_seconds("MenuScreen"),
        "table_s": _launch_seconds("TableScreen", "play", "--bots", "3"),
    }
    with _launched("TableScreen", *SANDBOX) as (process, _):
        time.sleep(SETTLING_SECONDS)
        family = _family(process.pid)
        before = sum(map(_processor_seconds, family))
        time.sleep(RESTING_SECONDS)
        used = sum(map(_processor_seconds, family)) - before
        memory = sum(map(_peak_megabytes, family))
    return launches | {
        "rest_cpu_percent": round(100 * used / RESTING_SECONDS, 1),
        "memory_mb": round(memory),
        "processes": len(family),
    }


def _launch_seconds(screen, *arguments):
    times = []
    for _ in range(LAUNCHES + 1):
        with _launched(screen, *arguments) as (_, seconds):
            times.append(seconds)
    return round(statistics.median(times[1:]), 2)


@contextmanager
def _launched(screen, *arguments):
    command, start = [sys.executable, "-m", "tests.benchmarks._watched", *arguments], time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=_environment()) as process:
        watchdog = threading.Timer(PATIENCE_SECONDS, process.kill)
        watchdog.start()
        try:
            if f"{screen}\n" not in process.stdout:
                raise SystemExit(f"prophets {' '.join(arguments)} never drew a {screen}.")
            yield process, time.perf_counter() - start
        finally:
            watchdog.cancel()
            process.kill()


def _environment():
    """Compiled modules are kept between launches, as they are in an installed copy."""
    kept = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    return kept | {"PYTHONPYCACHEPREFIX": str(Path(os.environ["PROPHETS_HOME"], "bytecode"))}


def _family(pid):
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    return [pid, *(each for task in tasks for child in task.read_text().split() for each in _family(child))]


def _processor_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _peak_megabytes(pid):
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024
