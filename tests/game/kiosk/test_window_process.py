"""The whole of `prophets kiosk`, in real processes."""

import contextlib
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.net.processes import children

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads the process tree from /proc")
COMMAND = [sys.executable, "-c", "from game.cli import main; raise SystemExit(main())", "kiosk"]


def is_alive(pid):
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


def network_sockets(pid):
    """SDL has a socket of another kind, to hear from the kernel about devices being plugged in."""
    tables = [path for path in Path("/proc/net").iterdir() if re.fullmatch("(tcp|udp|raw)6?", path.name)]
    sockets = {f"socket:[{row.split()[9]}]" for table in tables for row in table.read_text().splitlines()[1:]}
    held = set()
    for descriptor in Path(f"/proc/{pid}/fd").iterdir():
        with contextlib.suppress(FileNotFoundError):
            held.add(str(descriptor.readlink()))
    return held & sockets


def until(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def window_of(kiosk, besides=None):
    """It has a dice process, and once it is running a spare stands beside it."""
    both = children(kiosk.pid)
    return len(both) == 2 and next((pid for pid in both if children(pid) and pid != besides), None)


@pytest.fixture
def kiosk():
    with subprocess.Popen(
        COMMAND, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        yield process
        process.kill()


def family(kiosk):
    return [pid for child in children(kiosk.pid) for pid in (child, *children(child))]


def test_it_prints_a_pin_opens_no_network_socket_survives_a_crash_and_stops_on_sigterm(kiosk):
    assert re.search(r"the PIN \d{6}", kiosk.stdout.readline())
    first = until(lambda: window_of(kiosk))
    everyone = family(kiosk)
    assert not any(map(network_sockets, (kiosk.pid, *everyone)))
    os.kill(first, signal.SIGKILL)
    until(lambda: window_of(kiosk, besides=first))
    everyone += family(kiosk)
    kiosk.terminate()
    assert kiosk.wait(30) == 0 and "Traceback" not in kiosk.stderr.read()
    until(lambda: not any(map(is_alive, everyone)))


def test_nothing_outlives_a_killed_supervisor(kiosk):
    until(lambda: window_of(kiosk))
    everyone = family(kiosk)
    kiosk.kill()
    until(lambda: not any(map(is_alive, everyone)))
    assert len(everyone) == 3


def test_with_no_display_it_says_so_in_one_line():
    bare = {
        name: value
        for name, value in os.environ.items()
        if not re.search("DISPLAY|SDL_VIDEO|XDG_RUNTIME", name)
    }
    done = subprocess.run(COMMAND, env=bare, capture_output=True, text=True, timeout=60)
    assert done.returncode and "no display" in done.stderr and "Traceback" not in done.stderr
