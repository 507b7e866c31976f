"""Lets other threads stand back while the window makes a frame, since all of them share the GIL."""

import threading

_LONGEST_WAIT = 0.02

making_a_frame = threading.RLock()


def let_the_frame_finish() -> None:
    """Returns at once if there is no window. A window that is stuck holds nobody up for long."""
    if making_a_frame.acquire(timeout=_LONGEST_WAIT):
        making_a_frame.release()
