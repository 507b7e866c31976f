"""The kiosk's window, run as a child process of the supervisor."""

import contextlib
import os
import sys
import threading
import time

import msgspec

from game.app import App
from game.kiosk.config import KioskConfig
from game.kiosk.screen import KioskScreen, settings_for
from game.kiosk.supervisor import BEAT, FAILED, LEAVE
from game.kiosk.usage import UsageFile
from game.tutorial.options import Randomness
from game.window import NoDisplayError
from net.server.dice_process import DiceProcess

_BEAT_SECONDS = 0.2
_GRACE_SECONDS = 2


class _Heart:
    def __init__(self) -> None:
        self._last = 0.0

    def beat(self) -> None:
        if time.monotonic() - self._last >= _BEAT_SECONDS:
            self._last = time.monotonic()
            _say(BEAT)


def main() -> None:
    settings = sys.stdin.buffer.readline()
    if not settings:
        return
    config = msgspec.json.decode(settings, type=KioskConfig)
    try:
        app = App(settings_for(config), full_screen=True, locked=True)
    except NoDisplayError:
        _say(FAILED + b"There is no display to open the kiosk on. Start it from a desktop.\n")
        return
    threading.Thread(target=_follow_supervisor, args=(app, _private_input()), daemon=True).start()

    def leave() -> None:
        _say(LEAVE)
        app.quit()

    with contextlib.closing(DiceProcess()) as dice:
        app.push(KioskScreen(app, config, UsageFile(), Randomness(dice.submit), leave, _Heart().beat))
        app.run()


def _say(line: bytes) -> None:
    with contextlib.suppress(OSError):
        os.write(sys.stdout.fileno(), line)


def _private_input() -> int:
    """On Windows, a thread that waits on standard input stalls any library that is loaded meanwhile."""
    pipe, nothing = os.dup(sys.stdin.fileno()), os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, sys.stdin.fileno())
    os.close(nothing)
    return pipe


def _follow_supervisor(app: App, pipe: int) -> None:
    while os.read(pipe, 1):
        pass
    app.quit()
    time.sleep(_GRACE_SECONDS)
    os._exit(1)


if __name__ == "__main__":
    main()
