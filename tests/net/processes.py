"""The real `prophets` command, run as child processes that are always ended again."""

import contextlib
import os
import queue
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROPHETS = (sys.executable, "-m", "game.cli")


class Program:
    """A running command whose lines can be awaited. As a context manager it is killed on the way out."""

    def __init__(self, *arguments, prefix=(), command=PROPHETS, **environment):
        self.process = subprocess.Popen(
            [*prefix, *command, *map(str, arguments)],
            cwd=ROOT,
            env={
                **os.environ,
                "PYTHONUTF8": "1",
                **{name: str(value) for name, value in environment.items()},
            },
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self.lines, self.errors = [], []
        self._news = queue.SimpleQueue()
        self._readers = [
            threading.Thread(target=self._read, args=pair, daemon=True)
            for pair in ((self.process.stdout, self.lines), (self.process.stderr, self.errors))
        ]
        for reader in self._readers:
            reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def next_line(self, seconds=30):
        try:
            line = self._news.get(timeout=seconds)
        except queue.Empty:
            line = None
        assert line is not None, f"it printed no more; its errors were {self.errors}"
        return line

    def address(self):
        """Where a headless host says that it listens."""
        host, port = re.search(r" at ([\d.]+):(\d+) ", self.next_line()).groups()
        return host, int(port)

    def wait(self, seconds=60):
        code = self.process.wait(seconds)
        for reader in self._readers:
            reader.join(5)
        return code

    def stop(self):
        # On Windows, SIGTERM is a kill.
        self.process.send_signal(getattr(signal, "CTRL_BREAK_EVENT", signal.SIGTERM))
        return self.wait()

    def kill(self):
        self.process.kill()
        self.wait()

    def _read(self, stream, lines):
        with stream:
            for line in stream:
                lines.append(line.rstrip("\n"))
                if lines is self.lines:
                    self._news.put(lines[-1])
        if lines is self.lines:
            self._news.put(None)


def headless(*arguments, **terms):
    """A sandbox host on loopback, unless the arguments say otherwise."""
    usual = "--game", "sandbox", "--bind", "127.0.0.1", "--no-announce"
    return Program("host", "--headless", *usual, *arguments, **terms)


def children(pid):
    """Linux only."""
    with contextlib.suppress(OSError):
        return [
            int(each)
            for task in Path(f"/proc/{pid}/task").iterdir()
            for each in (task / "children").read_text().split()
        ]
    return []


def cpu_seconds(pid):
    """Linux only."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid):
    """Linux only."""
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
