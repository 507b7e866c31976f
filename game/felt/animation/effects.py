"""One-off reactions: sounds, pings, and remarks that say why something did not work."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.felt.pieces import WIDTH, Point
from engine.records import SeatId
from game.felt.animation.clock import Clock
from game.felt.projection import XY, whole
from game.sound import SoundName

PING_SECONDS = 1.3
_REMARK_SECONDS = 3.2


@dataclass(frozen=True)
class Remark:
    text: str
    at: Point
    start: float
    refusal: bool = True


@dataclass(frozen=True)
class Ping:
    seat: SeatId
    at: Point
    start: float


class Effects:
    """Plays sounds panned to their place, and keeps pings and remarks until they expire."""

    def __init__(self, clock: Clock, play: Callable[[SoundName, float, float], object]) -> None:
        self._clock = clock
        self._play = play
        self.remarks: list[Remark] = []
        self.pings: list[Ping] = []
        self.flourishes: list[int] = []
        """The stacks that are to be riffled or spun from the next frame on."""

    def sound(self, name: SoundName, strength: float, x: float) -> None:
        self._play(name, min(strength, 1.0), min(max(x / WIDTH * 2 - 1, -1.0), 1.0))

    def refuse(self, reason: str, at: XY) -> None:
        self.remarks = [Remark(reason, whole(at), self._clock.now)]
        self.sound("refusal", 0.7, at[0])

    def hint(self, advice: str, at: XY) -> None:
        self.remarks = [Remark(advice, whole(at), self._clock.now, refusal=False)]

    def ping(self, seat: SeatId, at: XY) -> None:
        self.pings = [*self.pings[-11:], Ping(seat, whole(at), self._clock.now)]
        self.sound("ping", 0.8, at[0])

    def update(self) -> bool:
        """Whether anything has changed."""
        now, remarks = self._clock.now, len(self.remarks)
        self.remarks = [remark for remark in self.remarks if now < remark.start + _REMARK_SECONDS]
        self.pings = [ping for ping in self.pings if now < ping.start + PING_SECONDS]
        return bool(self.pings) or len(self.remarks) != remarks
