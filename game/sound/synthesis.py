"""The building blocks from which every sound is synthesised."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Wave = NDArray[np.float64]

RATE = 44_100

Mode = tuple[float, float, float]
"""One way that a thing rings: hertz, loudness, and the seconds in which it falls to about a third."""


@dataclass(frozen=True)
class Take:
    """Synthesises one variation of a sound, with its own pitch and random grain."""

    chance: np.random.Generator
    pitch: float = 1.0

    def ring(self, modes: Iterable[Mode], detune: float = 0.0, attack: float = 0.0002) -> Wave:
        """A struck object. No two strikes excite its modes alike, which `detune` imitates."""
        waves = []
        for hertz, loudness, decay in modes:
            time = clock(decay * 7)
            hertz *= self.pitch * (1 + self.chance.uniform(-detune, detune))
            loudness *= 1 + self.chance.uniform(-detune, detune) * 6
            waves.append((0.0, loudness * np.sin(2 * np.pi * hertz * time) * struck(time, attack, decay)))
        return mix(*waves)

    def hiss(self, seconds: float, hertz: float, octaves: float) -> Wave:
        """Noise in a soft band about `hertz`, with a peak of 1."""
        count = len(clock(seconds))
        distance = np.log2(np.maximum(np.fft.rfftfreq(count, 1 / RATE), 1.0) / (hertz * self.pitch)) / octaves
        noise = np.fft.irfft(np.fft.rfft(self.chance.normal(size=count)) * np.exp(-(distance**2)), count)
        return np.asarray(noise / np.abs(noise).max())

    def burst(self, hertz: float, octaves: float, decay: float, attack: float = 0.0002) -> Wave:
        return self.hiss(decay * 7, hertz, octaves) * struck(clock(decay * 7), attack, decay)

    def in_room(self, wave: Wave, decay: float, wetness: float) -> Wave:
        """Add the echo of a room, which keeps a click from sounding like a fault in the speaker."""
        echo = self.burst(1800, 2.2, decay, attack=0.012)
        length = len(wave) + len(echo)
        padded = 1 << length.bit_length()
        wet = np.fft.irfft(np.fft.rfft(wave, padded) * np.fft.rfft(echo, padded))[:length]
        return mix((0.0, wave), (0.004, wet * wetness * np.abs(wave).max() / np.abs(wet).max()))


def clock(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def struck(time: Wave, attack: float, decay: float) -> Wave:
    return np.asarray((1 - np.exp(-time / attack)) * np.exp(-time / decay))


def mix(*parts: tuple[float, Wave]) -> Wave:
    """Add waves together, each from its own starting second."""
    starts = [round(seconds * RATE) for seconds, _ in parts]
    total = np.zeros(max(start + len(wave) for start, (_, wave) in zip(starts, parts, strict=True)))
    for start, (_, wave) in zip(starts, parts, strict=True):
        total[start : start + len(wave)] += wave
    return total


def finished(wave: Wave) -> Wave:
    """With a peak of 1, no silent tail, and both ends at zero."""
    wave = wave[: np.flatnonzero(np.abs(wave) > np.abs(wave).max() * 0.002)[-1] + 1].copy()
    fade = len(wave) // 8
    wave[-fade:] *= np.linspace(1, 0, fade)
    wave[:4] *= np.linspace(0, 1, 4)
    return np.asarray(wave / np.abs(wave).max())
