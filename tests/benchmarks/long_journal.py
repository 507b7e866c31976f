"""A journal of 100,000 moves against one of 10,000: opening, joining, a move, and memory. It needs Linux."""

import contextlib
import secrets
import time
from statistics import median

import net
from engine.handling import MoveChips
from engine.records import NOBODY
from engine.sandbox.moves import CHIP_COLOURS, DrawChips
from engine.seats import AddPlayer, Remove
from engine.table import intent_of, play
from net.storage.file import drop_caches
from net.storage.format import new_header
from net.storage.identity import own_copy_header
from net.storage.replay import MoveRecord, written
from net.storage.saves import create_save, read_header, read_save
from tests.benchmarks.crowd import STACKS, Crowd, spot, wait_for
from tests.net.processes import headless, peak_megabytes

LENGTHS = {"10k": 10_000, "100k": 100_000}


def commands(length):
    yield NOBODY, AddPlayer("Scribe")
    for index in range(STACKS):
        yield 1, DrawChips(CHIP_COLOURS[index % len(CHIP_COLOURS)], 1, spot(index))
    for number in range(length - STACKS - 2):
        yield 1, MoveChips(1 + number % STACKS, 1, *spot(number % STACKS, number % 17))
    yield NOBODY, Remove(1)


def long_save(length):
    """As a host that was killed would leave it at worst: with its snapshot 999 moves old."""
    save = create_save(own_copy_header(new_header(secrets.token_hex(16), "sandbox", "Long", b"key"), ""))
    state = save.journal.opening()
    for seat, command in commands(length):
        move, table = play(state.table, intent_of(state.table, seat, command))
        record, state = written(state, MoveRecord("0123456789ab", table.moves, move.seat, move.events), table)
        save.journal.chain.extend(record)
        if state.length == length - 999:
            save.journal.cache_state(state)
    save.journal.close(None, lambda: None)
    return save.path


def joining(address, length):
    start = time.perf_counter()
    with contextlib.closing(net.join("{}:{}".format(*address), watch=True)) as session:
        playable = time.perf_counter() - start
        wait_for(lambda: len(session.peer.journal.chain) == length)
        return {"join_s": playable, "join_with_whole_journal_s": time.perf_counter() - start}


def opening_without_cache(path):
    drop_caches(read_header(path)[0])
    start = time.perf_counter()
    read_save(path)
    return time.perf_counter() - start


def run():
    paths = {name: long_save(length) for name, length in LENGTHS.items()}
    figures, crowds, hosts = {name: {} for name in paths}, {}, {}
    with contextlib.ExitStack() as stack:
        for name, path in paths.items():
            start = time.perf_counter()
            hosts[name] = stack.enter_context(headless("--save", path))
            address = hosts[name].address()
            figures[name] |= {"launch_to_hosting_s": time.perf_counter() - start} | joining(
                address, LENGTHS[name]
            )
            crowds[name] = stack.enter_context(Crowd(address))
        # Turn about, so that a busy moment on the machine falls on both.
        rounds = [
            {name: median(crowd.time_moves(200)[0]) for name, crowd in crowds.items()} for _ in range(5)
        ]
        for name, host in hosts.items():
            figures[name]["move_ms"] = median(each[name] for each in rounds)
            figures[name]["host_mb"] = peak_megabytes(host.process.pid)
    for name, path in paths.items():
        figures[name]["open_without_cache_s"] = opening_without_cache(path)
    flat = {
        f"{key}_{name}": round(figure, 2) for name, each in figures.items() for key, figure in each.items()
    }
    return flat | {"move_ratio": round(figures["100k"]["move_ms"] / figures["10k"]["move_ms"], 2)}
