import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from engine.felt.pieces import FELT, Die
from engine.throwing.scripted import throw_by_script
from engine.throwing.throw import ThrowRequest
from engine.throwing.thrower import throw
from net.server.dice_process import CHILD_COMMAND, DiceProcess

REQUEST = ThrowRequest(tuple(Die(n, 1, 0, 0, n) for n in range(1, 7)), 200, 300, 800, 100, FELT, seed=7)
READY_THEN_HANG = "import sys, time; sys.stdout.buffer.write(bytes(4)); sys.stdout.flush(); time.sleep(30)"

needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="looks at processes through /proc")


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def ends_soon(pid):
    deadline = time.monotonic() + 20
    while is_running(pid) and time.monotonic() < deadline:
        time.sleep(0.02)
    return not is_running(pid)


def test_the_child_performs_each_throw_as_this_process_would():
    requests = [replace(REQUEST, seed=seed) for seed in range(3)]
    with closing(DiceProcess()) as process:
        futures = [process.submit(request) for request in requests]
        assert [future.result(60) for future in futures] == [throw(request) for request in requests]


@needs_proc
def test_the_child_has_no_window_or_socket_ignores_ctrl_c_and_is_replaced_if_it_dies():
    with closing(DiceProcess()) as process:
        expected, first = process.submit(REQUEST).result(60), process.pid
        assert "pygame" not in Path(f"/proc/{first}/maps").read_text()
        assert not any("socket:" in str(file.readlink()) for file in Path(f"/proc/{first}/fd").iterdir())
        os.kill(first, signal.SIGINT)
        assert (process.submit(REQUEST).result(60), process.pid) == (expected, first)
        os.kill(first, signal.SIGKILL)
        assert ends_soon(first)
        assert process.submit(REQUEST).result(60).track
        assert process.submit(REQUEST).result(60) == expected
        second = process.pid
    assert second != first
    assert not is_running(second)


@needs_proc
def test_the_child_dies_with_a_parent_that_is_killed():
    script = (
        "import sys; from net.server.dice_process import *; from engine.felt.pieces import FELT;"
        "process = DiceProcess(); process.submit(ThrowRequest((), 0, 0, 0, 0, FELT)).result();"
        "print(process.pid, flush=True); sys.stdin.read()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as parent:
        child = int(parent.stdout.readline())
        assert is_running(child)
        parent.kill()
    assert ends_soon(child)


@pytest.mark.parametrize(
    "command",
    [
        [sys.executable, "-c", READY_THEN_HANG],
        [sys.executable, "-c", "print('not a message')"],
        [str(Path(__file__).with_name("no-such-program"))],
    ],
    ids=["hangs", "babbles", "is missing"],
)
def test_a_child_that_fails_is_covered_by_the_last_resort(command):
    with closing(DiceProcess(command, patience=0.1)) as process:
        for _ in range(4):
            assert process.submit(REQUEST).result(60) == throw_by_script(REQUEST)
        assert process.pid is None


def test_physics_comes_back_however_often_the_child_has_failed():
    command = [sys.executable, "-c", "print('not a message')"]
    with closing(DiceProcess(command, rest=0)) as process:
        for _ in range(5):
            assert process.submit(REQUEST).result(60) == throw_by_script(REQUEST)
        command[:] = CHILD_COMMAND
        assert process.submit(REQUEST).result(60) == throw(REQUEST)


def test_closing_leaves_no_throw_unanswered():
    process = DiceProcess([sys.executable, "-c", READY_THEN_HANG], patience=30)
    futures = [process.submit(REQUEST), process.submit(REQUEST)]
    process.close()
    for future in [*futures, process.submit(REQUEST)]:
        assert [die.face for die in future.result(10).dice] == [1, 2, 3, 4, 5, 6]
