"""A move from one of 8 TCP clients, through a host process and its disk, until all have applied it."""

import os
import time
from statistics import median

from net import folders
from tests.benchmarks.crowd import PAUSE, Crowd, percentile
from tests.net.processes import headless

RUNS = 5
MOVES = 500


def one_run():
    with headless() as host, Crowd(host.address()) as crowd:
        crowd.lay_stacks()
        times, bytes_per_client = crowd.time_moves(MOVES)
    syncs = bare_syncs(round(bytes_per_client))
    return {
        "p50_ms": percentile(times, 0.5),
        "p99_ms": percentile(times, 0.99),
        "bytes_per_client": bytes_per_client,
        "fsync_p50_ms": percentile(syncs, 0.5),
        "fsync_p99_ms": percentile(syncs, 0.99),
    }


def bare_syncs(size):
    """Appends of a move's size to the same disk, at the same pace."""
    times = []
    with (folders.saves() / "bare").open("wb", buffering=0) as file:
        for _ in range(MOVES):
            start = time.perf_counter()
            file.write(bytes(size))
            os.fsync(file.fileno())
            times.append((time.perf_counter() - start) * 1000)
            time.sleep(PAUSE)
    return times


def medians(runs):
    return {name: round(median(each[name] for each in runs), 2) for name in runs[0]}


def run():
    return medians([one_run() for _ in range(RUNS)])
