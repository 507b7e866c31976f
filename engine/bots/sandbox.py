"""A sandbox player, which fidgets: it draws chips, moves them about and throws dice."""

from random import Random

from engine.bots import DeckReader
from engine.felt.pieces import HEIGHT, WIDTH
from engine.handling import MoveChips
from engine.records import Command, SeatId
from engine.rolls import plain_throw
from engine.sandbox.moves import CHIP_COLOURS, AddDice, DrawChips, SandboxTable

_ENOUGH_CHIPS = 60
_ENOUGH_DICE = 5


class SandboxBot:
    """Makes random moves at a free table, for tests and studies."""

    def __init__(self, read_deck: DeckReader, random: Random) -> None:
        self._random = random

    def choose(self, table: SandboxTable, seat: SeatId) -> Command | None:
        felt, random = table.felt, self._random
        x, y = random.randrange(WIDTH), random.randrange(HEIGHT)
        if sum(table.chips.piles.values()) < _ENOUGH_CHIPS:
            return DrawChips(random.choice(CHIP_COLOURS), 10, (x, y))
        if not felt.dice:
            return AddDice(_ENOUGH_DICE)
        if random.random() < 0.1:
            return plain_throw(table, seat, tuple(die.id for die in felt.dice[:_ENOUGH_DICE]))
        stack = random.choice(felt.stacks)
        return MoveChips(stack.id, stack.count, x, y)
