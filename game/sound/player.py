"""Playing sounds by name. The audio device is opened on first use; without one there is silence."""

import logging
import random
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

import pygame

from game.sound.names import CHARACTERS, SoundName

if TYPE_CHECKING:
    from game.sound.speaker import Speaker

log = logging.getLogger(__name__)

_WIDTH = 0.6
"""How far to one side the edge of the table sounds."""
_STALE_SECONDS = 0.5


class Sounds:
    """Plays a named sound at a strength and a pan, in a different variation each time."""

    def __init__(self, volume: float = 1.0, clock: Callable[[], float] = time.monotonic) -> None:
        self.volume = volume
        self._clock = clock
        self._chance = random.Random()
        self._speaker: Speaker | None = None
        self._loader: threading.Thread | None = None
        self._tried = False
        self._lock = threading.Lock()
        self._last: dict[SoundName, tuple[float, int]] = {}
        self._loaded: dict[SoundName, int] = {}
        self._early: dict[SoundName, tuple[float, float, float]] = {}

    def warm(self, wait: bool = False) -> None:
        """Open the device, and make the sounds in the background. The first `play` does this too."""
        if not self._tried and self.volume > 0:
            self._tried = True
            self._speaker = _open_speaker()
            if self._speaker:
                self._loader = threading.Thread(target=self._load, name="sounds", daemon=True)
                self._loader.start()
        if wait and self._loader:
            self._loader.join()

    def play(self, name: SoundName, strength: float = 1.0, pan: float = 0.0) -> None:
        """`strength` is from 0 to 1, and `pan` from -1 (left) to 1 (right)."""
        if not (self.volume > 0 and strength > 0):
            return
        self.warm()
        with self._lock:
            if name in self._loaded:
                self._play(name, strength, pan)
            else:
                self._early[name] = (self._clock(), strength, pan)

    def close(self) -> None:
        with self._lock:
            self._tried = True
            speaker, self._speaker = self._speaker, None
        if self._loader:
            self._loader.join()
        if speaker:
            speaker.close()

    def _play(self, name: SoundName, strength: float, pan: float) -> None:
        character, now = CHARACTERS[name], self._clock()
        played, last_take = self._last.get(name, (now - character.gap - 1, 0))
        # Of a crowd of impacts in one frame, the first of each kind stands for all.
        if self._speaker is None or not pygame.mixer.get_init() or now - played < character.gap:
            return
        takes = self._loaded[name]
        take = (last_take + self._chance.randrange(1, max(takes, 2))) % takes
        variation = 1.0 if character.signal else self._chance.uniform(0.8, 1.0)
        # The ear hears ratios, so the volume setting is curved.
        gain = character.level * min(strength, 1.0) ** 0.8 * min(self.volume, 1.0) ** 1.5 * variation
        if self._speaker.play(name, take, gain, max(-1.0, min(1.0, pan)) * _WIDTH, now):
            self._last[name] = (now, take)

    def _load(self) -> None:
        """One version of everything comes first, so that nothing is silent for long."""
        from game.sound.recipes import synthesise

        order = [(take, name) for name, character in CHARACTERS.items() for take in range(character.takes)]
        for take, name in sorted(order, key=lambda entry: entry[0]):
            wave = synthesise(name, take)
            with self._lock:
                if self._speaker is None:
                    return
                self._speaker.load(name, take, wave)
                self._loaded[name] = take + 1
                early = self._early.pop(name, None)
                if early and self._clock() - early[0] < _STALE_SECONDS:
                    self._play(name, *early[1:])


def _open_speaker() -> "Speaker | None":
    # Imported late, so that launching does not wait for numpy.
    from game.sound.speaker import Speaker

    try:
        return Speaker()
    except (pygame.error, NotImplementedError) as fault:
        log.info("Playing without sound: %s", fault)
        return None
