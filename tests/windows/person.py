"""A person at a real window: an X server of their own, and xdotool for a mouse and keyboard."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import msgspec
import pytest

from engine.schema import schema
from game.widgets.guard import SEEING_SECONDS

PATIENCE = 40
PROBE = Path(__file__).with_name("probe.py")

needs_display = pytest.mark.skipif(
    not all(map(shutil.which, ("Xvfb", "setxkbmap", "xdotool", "import"))),
    reason="needs Xvfb, xdotool and ImageMagick",
)


def until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what() if callable(what) else what}"
        time.sleep(0.05)
    return result


class Person:
    def __init__(self, folder, prefix=(), size=(1280, 720), **environment):
        """`prefix` is the command that puts the game on this person's machine."""
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.prefix, self.size, self.game = folder, prefix, size, None
        self.report = folder / "probe"
        screen = f"{size[0]}x{size[1]}x24"
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", screen]
        self.server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.environment = os.environ | {
            "DISPLAY": f":{int(self.server.stdout.readline())}",
            "SDL_VIDEODRIVER": "x11",
            "PROPHETS_HOME": str(folder / "home"),
            "PROBE": str(self.report),
            "LC_ALL": "C.UTF-8",
            **environment,
        }
        subprocess.run(["setxkbmap", "us", "-variant", "altgr-intl"], env=self.environment, check=True)

    def launch(self, *arguments):
        self.report.unlink(missing_ok=True)
        command = [*self.prefix, sys.executable, PROBE, *arguments]
        with (self.folder / "errors").open("a") as errors:
            self.game = subprocess.Popen(command, env=self.environment, stdout=errors, stderr=errors)
        until(self.report.exists, lambda: f"a window: {self.errors}")
        # There is no window manager to give the window the keyboard, or the whole screen.
        window = ["search", "--sync", "--onlyvisible", "--class", "."]
        self.xdotool(*window, "windowfocus", "windowmove", 0, 0, "windowsize", *self.size)
        self.settle()

    def kill(self):
        if self.game:
            self.game.kill()
            self.game.wait()

    def close(self):
        self.kill()
        self.server.terminate()
        self.server.communicate()

    @property
    def errors(self):
        return (self.folder / "errors").read_text()

    @property
    def sees(self):
        assert self.game.poll() is None, f"the window closed: {self.errors}"
        return msgspec.msgpack.decode(self.report.read_bytes())

    @property
    def table(self):
        """The table as this window shows it."""
        view = self.wait_for(lambda view: "table" in view, "the table")
        return msgspec.msgpack.decode(view["table"], type=schema(view["game"]).table)

    def wait_for(self, condition, what):
        def look():
            view = self.sees
            return condition(view) and view

        return until(look, lambda: f"{what}, seeing {self.sees['texts'][-25:]}")

    def settle(self):
        """Until the window has had time to answer the last input, and nothing is left to show."""
        since = self.sees["now"]
        return self.wait_for(lambda view: view["now"] > since + 0.3 and not view.get("busy"), "calm")

    def look(self):
        """A press is ignored until its control has been on screen for a moment."""
        since = self.sees["now"]
        self.wait_for(lambda view: view["now"] > since + SEEING_SECONDS, "a moment")

    def reads(self, words):
        return self.wait_for(lambda view: any(words in text for text in view["texts"]), repr(words))

    def control(self, label, view=None):
        """Where the usable control is that has this label or key, or else one that starts with it."""
        usable = [control for control in (view or self.sees)["controls"] if not control[-1]]
        exact = [at for name, key, at, _ in usable if label in (name, key)]
        return next(iter(exact + [at for name, _, at, _ in usable if name.startswith(label)]), None)

    def click(self, label):
        view = self.wait_for(lambda view: self.control(label, view), f"a control {label!r}")
        self.look()
        self.xdotool("mousemove", *(self.control(label) or self.control(label, view)), "click", 1)
        self.settle()

    def press(self, *keys):
        self.look()
        self.xdotool("key", *keys)
        self.settle()

    def write(self, text):
        self.xdotool("type", "--delay", 30, text)
        self.settle()

    def on_felt(self, point):
        view = self.sees
        return [
            round(start + value * view["scale"]) for start, value in zip(view["origin"], point, strict=True)
        ]

    def drag(self, start, end, flick=False):
        """Between felt points. Shift is not held and the pointer leaves at once, so one chip comes."""
        (x, y), (to_x, to_y) = self.on_felt(start), self.on_felt(end)
        moves = ["mousemove", x, y, "sleep", 0.05, "mousedown", 1]
        for step in range(1, 11):
            moves += ["mousemove", x + (to_x - x) * step // 10, y + (to_y - y) * step // 10, "sleep", 0.02]
        self.xdotool(*moves, *([] if flick else ["sleep", 0.4]), "mouseup", 1)
        self.settle()

    def screenshot(self, path):
        subprocess.run(
            ["import", "-window", "root", path], env=self.environment, check=True, timeout=PATIENCE
        )

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        subprocess.run(command, env=self.environment, check=True, timeout=PATIENCE, stdout=subprocess.DEVNULL)
