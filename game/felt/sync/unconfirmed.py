"""What has left a hand and is not yet a move on screen. It stays where it was let go."""

from dataclasses import dataclass

from engine.chips import BANK, ChipsMoved
from engine.dice import DiceCleared, DiceLaid, DiceThrown
from engine.felt.handling import ChipsRestacked
from engine.records import Event
from engine.throwing.hand import FLY_ON_SECONDS
from game.felt.animation.clock import Tempo
from game.felt.animation.dice import Flying
from game.felt.animation.held import Load
from game.felt.sync.playback import Shift, Step
from net.session import Moved

_GRACE_SECONDS = 0.3
"""Another player's empty hand is relayed sooner than the move that emptied it."""


@dataclass(eq=False)
class _Parked:
    load: Load
    number: int = 0
    until: float = float("inf")
    moved: Moved | None = None


class Pending:
    def __init__(self, tempo: Tempo) -> None:
        self._tempo = tempo
        self._parked: list[_Parked] = []
        self.shifts: dict[int, Shift] = {}
        self.throws: dict[int, Flying] = {}

    @property
    def loads(self) -> list[Load]:
        return [parked.load for parked in self._parked]

    def await_answer(self, load: Load, number: int) -> None:
        self._parked.append(_Parked(load, number))

    def await_move(self, load: Load) -> None:
        self._parked.append(_Parked(load, until=self._tempo.now + _GRACE_SECONDS))

    def lead(self, number: int) -> float:
        """How far into its track an own throw has flown by itself."""
        flying = self.throws.get(number)
        return min(self._tempo.now - flying.start, FLY_ON_SECONDS) if flying else 0.0

    def answered(self, moved: Moved, at_once: bool) -> None:
        """Unless the move is shown `at_once`, what it pays for waits where it is until its step."""
        self.shifts.pop(moved.number, None)
        self.throws.pop(moved.number, None)
        for parked in self._parked:
            if parked.number == moved.number if parked.number else spends(moved, parked.load):
                parked.moved, parked.until = moved, float("inf")
        if at_once or any(isinstance(event, ChipsRestacked | DiceThrown) for event in moved.move.events):
            self._parked = [parked for parked in self._parked if parked.moved is not moved]

    def played(self, step: Step) -> None:
        source = step.event.source if isinstance(step.event, ChipsMoved) else None
        self._parked = [
            parked
            for parked in self._parked
            if parked.moved is not step.moved
            or not (step.last or any(column.pile == source for column in parked.load.columns))
        ]

    def declined(self, number: int) -> None:
        self.shifts.pop(number, None)
        self.throws.pop(number, None)
        self._parked = [parked for parked in self._parked if parked.number != number]

    def clear(self) -> None:
        self.shifts.clear()
        self.throws.clear()
        self._parked.clear()

    def update(self) -> bool:
        """Whether anything is waiting."""
        self._parked = [parked for parked in self._parked if self._tempo.now < parked.until]
        return bool(self._parked or self.throws)


def spends(moved: Moved, load: Load) -> bool:
    """Whether this move is what another player did with a load."""
    return moved.move.seat == load.seat and any(_uses(event, load) for event in moved.move.events)


def _uses(event: Event, load: Load) -> bool:
    if isinstance(event, ChipsMoved) and event.source == BANK:
        return event.target == load.fresh
    if isinstance(event, ChipsMoved | ChipsRestacked):
        return event.stack in dict(load.stacks)
    if isinstance(event, DiceThrown | DiceLaid):
        return any(die.id in load.die_ids or die.colour == load.fresh for die in event.dice)
    return isinstance(event, DiceCleared) and any(die in load.die_ids for die in event.dice)
