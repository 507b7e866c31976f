"""Opening a table in the background, so that a window can go on drawing."""

import threading
from collections.abc import Callable
from concurrent.futures import Future

from net.session import Session


class Opening:
    def __init__(self, open_table: Callable[[], Session], wake: Callable[[], None] = lambda: None) -> None:
        self._outcome: Future[Session] = Future()
        self._outcome.add_done_callback(lambda _: wake())
        self._cancelled = False
        threading.Thread(target=self._open, args=(open_table,), name="opening", daemon=True).start()

    def poll(self) -> Session | None:
        """The session, once it is open. Raises `TableError` if it cannot be."""
        return self._outcome.result() if self._outcome.done() and not self._cancelled else None

    def cancel(self) -> None:
        """Give up. A session that opens all the same is closed."""
        self._cancelled = True
        self._outcome.add_done_callback(lambda done: None if done.exception() else done.result().close())

    def _open(self, open_table: Callable[[], Session]) -> None:
        try:
            session = open_table()
        except Exception as fault:
            self._outcome.set_exception(fault)
        else:
            self._outcome.set_result(session)
