"""What a waiting player does with their chips: a stack is riffled, and a lone chip is spun on its edge."""

from dataclasses import dataclass

from engine.felt.pieces import CHIP_THICKNESS, TALLEST_STACK, Point
from game.art.chips import leans
from game.felt.animation.clock import eased
from game.felt.animation.flights import Kinds, MovingChips
from game.sound import SoundName

_SPIN_SECONDS = 1.55
_RIFFLE_SECONDS = 1.0
_APART, _WOVEN = 23, 12


@dataclass(frozen=True)
class Flourish:
    """It ends with every chip where it began, so it is no move."""

    at: Point
    kinds: Kinds
    start: float

    @property
    def sound(self) -> SoundName:
        return "spin" if len(self.kinds) == 1 else "riffle"

    @property
    def end(self) -> float:
        return self.start + (_SPIN_SECONDS if len(self.kinds) == 1 else _RIFFLE_SECONDS)

    def moving(self, now: float) -> list[MovingChips]:
        seconds = now - self.start
        return [self._spun(seconds / _SPIN_SECONDS)] if len(self.kinds) == 1 else self._riffled(seconds)

    def _spun(self, share: float) -> MovingChips:
        tilt = 88 * _between(0, 0.07, share) * (1 - min(share, 1) ** 3)
        return MovingChips(
            self.kinds, *self.at, seed=sum(self.at), tilt=tilt, heading=1500 * share * (1 + share)
        )

    def _riffled(self, seconds: float) -> list[MovingChips]:
        kinds, (x, y) = self.kinds[-TALLEST_STACK:], self.at
        parted, squared = _between(0, 0.18, seconds), _between(0.82, 0.96, seconds)
        raised = _between(0.24, 0.4, seconds)
        chips = []
        for level, (kind, lean) in enumerate(zip(kinds, leans(len(kinds), x + y), strict=True)):
            side, turn = 1 if level % 2 else -1, 0.42 + 0.3 * level / len(kinds)
            woven = _between(turn, turn + 0.08, seconds)
            aside = side * (_APART - (_APART - _WOVEN) * _between(0.36, 0.7, seconds))
            aside = lean + (aside - lean) * parted * (1 - squared)
            # Each half is a stack of its own until the thumb lifts its inner edge.
            height = level - (level - level // 2) * parted * (1 - raised)
            tilt = 22 * raised * (1 - woven)
            lift = height * CHIP_THICKNESS + 4 * raised * (1 - woven)
            chips.append(
                MovingChips((kind,), x + aside, y, lift, level, 0, level < 2, tilt, 0 if side > 0 else 180)
            )
        return chips


def _between(start: float, end: float, value: float) -> float:
    return eased(min(max((value - start) / (end - start), 0.0), 1.0))
