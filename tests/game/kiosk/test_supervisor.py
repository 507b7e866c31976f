"""The supervisor, over small stand-ins for the window. `test_real_window.py` runs the real one."""

import sys
import threading
import time

import pytest

from game.kiosk.supervisor import CannotStart, Patience, Supervisor

STAND_IN = """
import os, sys, time
def say(message):
    return os.write(1, len(message).to_bytes(4, "big") + message)
if not sys.stdin.buffer.read(6):
    sys.exit()
with open(sys.argv[1], "a+") as log:
    log.seek(0)
    life = len(log.readlines())
    print(time.monotonic(), file=log)
act = sys.argv[2:][min(life, len(sys.argv) - 3)]
if act == "fail":
    sys.exit(say(b"failed No display.") and 0)
say(b"beat")
if act == "leave":
    say(b"leave")
if act == "hang":
    time.sleep(20)
if act in ("stay", "leave"):
    sys.stdin.read()
sys.exit(act == "crash")
"""


def supervised(tmp_path, *acts, **patience):
    command = [sys.executable, "-S", "-c", STAND_IN, str(tmp_path / "lives"), *acts]
    return Supervisor(b"{}", command, Patience(**patience))


def births(tmp_path):
    return [float(line) for line in (tmp_path / "lives").read_text().split()]


@pytest.mark.parametrize("fault", ["crash", "hang", "quit"])
def test_the_window_comes_back_until_staff_leave(tmp_path, fault):
    supervisor = supervised(tmp_path, fault, "leave", hang=0.5)
    supervisor.run()
    assert supervisor.restarts == 1 and len(births(tmp_path)) == 2


def test_a_window_that_keeps_crashing_is_restarted_ever_more_slowly(tmp_path):
    began = time.monotonic()
    supervised(tmp_path, "crash", "crash", "crash", "crash", "leave", pauses=(0, 0.2, 0.4)).run()
    assert time.monotonic() - began >= 0.2 + 0.4 + 0.4 and len(births(tmp_path)) == 5


def test_a_first_window_that_cannot_open_is_an_error_and_not_a_loop(tmp_path):
    with pytest.raises(CannotStart, match=r"^No display\.$"):
        supervised(tmp_path, "fail").run()
    assert len(births(tmp_path)) == 1


def test_a_later_window_that_cannot_open_is_tried_again(tmp_path):
    supervisor = supervised(tmp_path, "crash", "fail", "leave", pauses=(0,))
    supervisor.run()
    assert supervisor.restarts == 2


@pytest.mark.parametrize("act", ["stay", "hang"])
def test_stopping_ends_the_window_even_if_it_hangs(tmp_path, act):
    supervisor = supervised(tmp_path, act, stop=0.2, hang=20)
    thread = threading.Thread(target=supervisor.run)
    thread.start()
    while thread.is_alive() and not (tmp_path / "lives").exists():
        time.sleep(0.02)
    supervisor.stop()
    thread.join(10)
    assert not thread.is_alive() and supervisor.restarts == 0
