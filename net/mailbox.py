"""Where a node leaves updates for a session, which may be on another thread."""

import threading
from collections import deque
from collections.abc import Callable

from net.errors import TableError
from net.session import HandSeen, Status, Update

_MOST_UNREAD_GESTURES = 2000


class Mailbox:
    def __init__(self) -> None:
        self.status = Status("connecting", "Connecting to the table…")
        self.failure: TableError | None = None
        """Why the status is "closed", unless that was asked for."""
        self.wake: Callable[[], None] = lambda: None
        self._updates: deque[Update] = deque()
        self._news = threading.Event()

    def put(self, update: Update) -> None:
        stale = len(self._updates) > _MOST_UNREAD_GESTURES
        if not (stale and isinstance(update, HandSeen) and not update.hand.gone):
            self._updates.append(update)
            self._ring()

    def set_status(self, status: Status) -> None:
        if status != self.status:
            self.status = status
            self._ring()

    def take(self, timeout: float = 0) -> list[Update]:
        if timeout > 0:
            self._news.wait(timeout)
        if self._news.is_set():
            self._news.clear()
        return [self._updates.popleft() for _ in range(len(self._updates))]

    def _ring(self) -> None:
        if not self._news.is_set():
            self._news.set()
        self.wake()
