"""Limiting each sound's gain to what the others have left over, so that the mix cannot clip.

Each voice is counted at the highest peak that it has yet to play. Those counts only fall, and a new voice
never takes their sum past the ceiling, so no sample can pass it however the waves line up.
"""

from collections.abc import Sequence
from typing import NamedTuple

CEILING = 0.97
CLATTER_CEILING = 0.8
"""The rest is kept for signals."""
STEP_SECONDS = 0.005
LATENESS = 0.03
"""A sound may start this long after it was asked for, because the device is fed in blocks."""


class Voice(NamedTuple):
    """A sound that is playing, and how much of the headroom it still needs."""

    started: float
    gain: float
    peaks_ahead: Sequence[float]
    """For each step of the sound, its highest peak from there on."""

    def claim(self, now: float) -> float:
        step = int(max(0.0, now - self.started - LATENESS) / STEP_SECONDS)
        return self.gain * self.peaks_ahead[min(step, len(self.peaks_ahead) - 1)]


def allowed_gain(wanted: float, playing: Sequence[Voice], now: float, signal: bool) -> float:
    """Clatter takes at most half of what is left, so a crowd of impacts grows quieter but is all heard."""
    claimed = sum(voice.claim(now) for voice in playing)
    left = CEILING - claimed if signal else (CLATTER_CEILING - claimed) / 2
    return max(0.0, min(wanted, left))
