"""Handling Ctrl-C and termination signals on every system."""

import _thread
import contextlib
import signal
import sys
import time
from collections.abc import Callable, Iterator

_CONSOLE_CLOSED = 2
"""Logging off and shutting down have higher numbers."""
_WINDOWS_PATIENCE = 5.0
_console_handlers: list[object] = []
"""Windows holds only their addresses."""


@contextlib.contextmanager
def on_stop_request(stop: Callable[[], object]) -> Iterator[None]:
    """Calls `stop` on Ctrl-C or a request to terminate."""
    numbers = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]
    usual = {number: signal.signal(number, lambda *_: stop()) for number in numbers}
    try:
        yield
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)


def interrupt_when_terminal_closes() -> None:
    """Make closing the terminal do what Ctrl-C does."""
    if sys.platform == "win32":
        import ctypes

        @ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)  # type: ignore[untyped-decorator]
        def on_console_event(event: int) -> bool:
            if event >= _CONSOLE_CLOSED:
                _thread.interrupt_main()
                # Windows ends the process as soon as this returns.
                time.sleep(_WINDOWS_PATIENCE)
            return False

        _console_handlers.append(on_console_event)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(on_console_event, True)
    elif signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:  # Under nohup it is ignored, and stays so.
        signal.signal(signal.SIGHUP, _on_hang_up)


def _on_hang_up(number: int, _: object) -> None:
    # The shell and the kernel may each send one, and the second must not cut a handover short.
    signal.signal(number, signal.SIG_IGN)
    # Started in the background by a script, a program ignores Ctrl-C.
    signal.raise_signal(signal.SIGINT if callable(signal.getsignal(signal.SIGINT)) else signal.SIGTERM)
