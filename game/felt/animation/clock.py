"""The felt's own clock, and the curves that its motions follow."""

import math
from dataclasses import dataclass


@dataclass
class Tempo:
    now: float = 0.0
    calm: bool = False
    """Reduced motion: pieces are where they belong at once."""

    def progress(self, start: float, seconds: float) -> float:
        return min(max((self.now - start) / seconds, 0.0), 1.0) if seconds > 0 else 1.0


def eased(progress: float) -> float:
    return progress * progress * (3 - 2 * progress)


def caught_up(dt: float, lag: float) -> float:
    """The share of a gap that something `lag` seconds behind closes in a frame, at any frame rate."""
    return 1 - math.exp(-dt / lag)
