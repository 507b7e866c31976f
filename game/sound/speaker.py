"""The audio device, with every sound loaded into it."""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.sound.headroom import STEP_SECONDS, Voice, allowed_gain
from game.sound.names import CHARACTERS, SoundName
from game.sound.synthesis import RATE, Wave

VOICES = 24
_SIGNAL_VOICES = 3
_BLOCK_SAMPLES = 512
_FAINTEST = 0.002


class Clip(NamedTuple):
    samples: NDArray[np.float32]
    peaks_ahead: list[float]


def peaks_ahead(wave: Wave) -> list[float]:
    from_here_on = np.maximum.accumulate(np.abs(wave)[::-1])[::-1]
    return [float(peak) for peak in from_here_on[:: int(STEP_SECONDS * RATE)]]


@contextlib.contextmanager
def _quiet_drivers() -> Iterator[None]:
    """With no sound card, ALSA writes eight lines of its own straight to standard error."""
    with contextlib.ExitStack() as undo:
        if sys.platform == "linux" and sys.__stderr__:
            usual = os.dup(2)
            undo.callback(os.close, usual)
            undo.callback(os.dup2, usual, 2)
            with Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), 2)
        yield


class Speaker:
    """Holds the loaded clips, and plays each on a free mixer channel within the headroom."""

    def __init__(self) -> None:
        """Raises pygame.error if there is no audio device."""
        if pygame.mixer.get_init() != (RATE, -16, 2):
            pygame.mixer.quit()
            # With no changes allowed, SDL converts to whatever the device wants.
            with _quiet_drivers():
                pygame.mixer.init(RATE, -16, 2, _BLOCK_SAMPLES, allowedchanges=0)
        pygame.mixer.set_num_channels(VOICES)
        self._channels = [pygame.mixer.Channel(index) for index in range(VOICES)]
        self._voices: dict[int, Voice] = {}
        self._clips: dict[tuple[SoundName, int], Clip] = {}

    def load(self, name: SoundName, take: int, wave: Wave) -> None:
        self._clips[name, take] = Clip((wave * 32767).astype(np.float32), peaks_ahead(wave))

    def play(self, name: SoundName, take: int, gain: float, pan: float, now: float) -> bool:
        """Whether there was a voice, and headroom, for it."""
        signal = CHARACTERS[name].signal
        clip = self._clips.get((name, take))
        self._voices = {
            index: voice for index, voice in self._voices.items() if self._channels[index].get_busy()
        }
        usable = range(0 if signal else _SIGNAL_VOICES, VOICES)
        index = next((index for index in usable if index not in self._voices), None)
        gain = allowed_gain(gain, list(self._voices.values()), now, signal)
        if clip is None or index is None or gain < _FAINTEST:
            return False
        # A channel's volume can only be set once it is playing, too late for a click. So scale the samples.
        # A complex number's two parts lie side by side, as a sample's left and right do.
        sides = np.complex64(gain * complex(min(1.0, 1 - pan), min(1.0, 1 + pan)))
        stereo = (clip.samples * sides).view(np.float32).astype(np.int16)
        self._channels[index].play(pygame.mixer.Sound(buffer=stereo.data))
        self._voices[index] = Voice(now, gain, clip.peaks_ahead)
        return True

    def close(self) -> None:
        pygame.mixer.quit()
