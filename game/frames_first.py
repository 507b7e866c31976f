"""Lets other threads stand back while the window makes a frame, since all of them share the GIL."""

import contextlib
import threading
from collections.abc import Iterator

_LONGEST_WAIT = 0.02
_between_frames = threading.Event()
_between_frames.set()


@contextlib.contextmanager
def making_a_frame() -> Iterator[None]:
    _between_frames.clear()
    try:
        yield
    finally:
        _between_frames.set()


def let_the_frame_finish() -> None:
    """Returns at once if there is no window. A window that is stuck holds nobody up for long."""
    _between_frames.wait(_LONGEST_WAIT)
