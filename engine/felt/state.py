"""The felt's state: its layout, stacks and dice."""

from collections.abc import Iterable

from engine.felt.layout import Layout
from engine.felt.pieces import HEIGHT, WIDTH, Box, Die, Stack
from engine.felt.piles import kind_of
from engine.records import Record, SeatId


class Felt(Record, frozen=True):
    """The pieces at rest, with look-ups by id, pile and seat."""

    layout: Layout
    stacks: tuple[Stack, ...] = ()
    dice: tuple[Die, ...] = ()
    next_id: int = 1
    """Stacks and dice take their ids from one count."""
    height: int = HEIGHT
    """Greater only at a kiosk with an upright screen, whose tables are neither saved nor shared."""
    heaped: bool = False
    """Large piles lie in several stacks. It is unset while the moves of the first release are replayed."""

    @property
    def box(self) -> Box:
        return Box(0, 0, WIDTH, self.height)

    @property
    def pieces(self) -> tuple[Stack | Die, ...]:
        return self.stacks + self.dice

    def stack(self, stack_id: int) -> Stack | None:
        return next((stack for stack in self.stacks if stack.id == stack_id), None)

    def die(self, die_id: int) -> Die | None:
        return next((die for die in self.dice if die.id == die_id), None)

    def stacks_of(self, pile: str) -> tuple[Stack, ...]:
        return tuple(stack for stack in self.stacks if pile in stack.chips)

    def held_by(self, holder: SeatId | str) -> tuple[Stack, ...]:
        return tuple(stack for stack in self.stacks if stack.holder == str(holder))

    def worth(self, chips: Iterable[str]) -> int:
        """The value of chips, given the pile or the kind of each."""
        values = {kind.name: kind.value for kind in self.layout.kinds}
        return sum(values.get(kind_of(chip), 0) for chip in chips)

    def loose_dice(self, seat: SeatId) -> tuple[Die, ...]:
        return tuple(die for die in self.dice if die.seat == seat and not die.kept)

    def in_ring(self, pile: str) -> int:
        """How many of a pile's chips have been pushed into the ring."""
        ring = self.layout.ring
        return sum(stack.count for stack in self.stacks_of(pile) if ring and ring.holds(stack.at))
