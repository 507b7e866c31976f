"""The kiosk's window, run as a child process of the supervisor."""

import contextlib
import math
import os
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
from net.transport.child_process import Pipes, pipes_to_parent

_BEAT_SECONDS = 0.2
_GRACE_SECONDS = 2


def main() -> None:
    # The first frame makes all the art, and no beat may come before it, or it would be taken for a hang.
    supervisor, beat_at = pipes_to_parent(), math.inf
    try:
        config = msgspec.msgpack.decode(supervisor.receive(), type=KioskConfig)
        app = App(settings_for(config), full_screen=True, locked=True)
    except EOFError:  # This was the spare, and was never needed.
        return
    except NoDisplayError:
        supervisor.send(FAILED + b"There is no display to open the kiosk on. Start it from a desktop.")
        return
    threading.Thread(target=_end_with_supervisor, args=(app, supervisor), daemon=True).start()

    def beat() -> None:
        nonlocal beat_at
        if time.monotonic() - beat_at >= _BEAT_SECONDS:
            beat_at = time.monotonic()
            with contextlib.suppress(OSError):
                supervisor.send(BEAT)

    def leave() -> None:
        app.quit()
        with contextlib.suppress(OSError):
            supervisor.send(LEAVE)

    with contextlib.closing(DiceProcess()) as dice:
        app.push(KioskScreen(app, config, UsageFile(), Randomness(dice.submit), leave, beat))
        app.step()
        beat_at = 0
        app.run()


def _end_with_supervisor(app: App, supervisor: Pipes) -> None:
    with contextlib.suppress(EOFError):
        supervisor.receive()
    app.quit()
    time.sleep(_GRACE_SECONDS)
    os._exit(1)


if __name__ == "__main__":
    main()
