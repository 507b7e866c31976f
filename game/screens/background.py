"""Slow work on another thread, so that the window goes on drawing."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")


def in_background(work: Callable[[], T], wake: Callable[[], object] = lambda: None) -> Future[T]:
    """`wake` is called when it has ended. Closing the window does not wait for it."""
    outcome: Future[T] = Future()
    outcome.add_done_callback(lambda _: wake())

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as fault:
            outcome.set_exception(fault)

    threading.Thread(target=run, name="background", daemon=True).start()
    return outcome
