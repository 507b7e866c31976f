"""One throw's track, played against the clock."""

import numpy as np

from engine.felt.orientation import Pose
from engine.felt.pieces import Die
from engine.felt.throw import FRAMES_PER_SECOND
from engine.felt.track import Impact, Track, decode

_STILL = (0.3, 0.3, 0.3, 0.004, 0.004, 0.004, 0.004)
"""A die this close to its last position and rotation has stopped, as far as the eye can tell."""


class Tumble:
    def __init__(self, dice: tuple[Die, ...], track: bytes, lead: float = 0.0) -> None:
        """`lead` is how much of the flight the thrower has seen already."""
        self.dice = dice
        """As they come to rest."""
        self.start: float | None = None
        decoded = decode(track)
        self._track = decoded if decoded and decoded.count == len(dice) else None
        self._stops = dict(zip((die.id for die in dice), _stops(self._track), strict=False))
        self._lead = lead
        self._heard = 0.0

    @property
    def has_track(self) -> bool:
        return self._track is not None

    @property
    def end(self) -> float:
        return (self.start or 0.0) + max(self._stops.values(), default=self._lead)

    def begin(self, now: float, skip: bool) -> None:
        self.start = now - self._lead
        if skip:
            self._track, self._stops = None, {}

    def rolling(self, now: float) -> list[int]:
        """The dice that have yet to stop."""
        start = now if self.start is None else self.start
        return [die for die, stop in self._stops.items() if now < start + stop]

    def poses(self, now: float) -> dict[int, Pose]:
        if self._track is None or self.start is None:
            return {}
        return dict(zip(self._stops, self._track.poses(now - self.start), strict=True))

    def new_impacts(self, now: float) -> list[Impact]:
        if self._track is None or self.start is None:
            return []
        heard, self._heard = self._heard, now - self.start
        return self._track.impacts_between(heard, self._heard)


def _stops(track: Track | None) -> list[float]:
    if track is None:
        return []
    astir = (np.abs(track.motion - track.motion[-1]) > _STILL).any(axis=2)
    frames = (astir * np.arange(1, len(astir) + 1)[:, None]).max(axis=0)
    return [frame / FRAMES_PER_SECOND for frame in frames.tolist()]
