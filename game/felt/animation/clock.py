"""The animation clock and easing functions."""

import math
from dataclasses import dataclass


@dataclass
class Clock:
    """Seconds of animation so far. It advances once a frame."""

    now: float = 0.0
    reduced_motion: bool = False
    """Pieces jump to where they belong, with no animation."""

    def progress(self, start: float, seconds: float) -> float:
        return min(max((self.now - start) / seconds, 0.0), 1.0) if seconds > 0 else 1.0


def eased(progress: float) -> float:
    return progress * progress * (3 - 2 * progress)


def caught_up(dt: float, lag: float) -> float:
    """The share of a gap that something `lag` seconds behind closes in a frame, at any frame rate."""
    return 1 - math.exp(-dt / lag)
