"""A sandbox player, which fidgets: it draws chips, moves them about and throws dice."""

from random import Random

from engine.bots import DeckReader
from engine.felt.pieces import HEIGHT, WIDTH
from engine.handling import MoveChips, moving_problem
from engine.records import Command, SeatId
from engine.rolls import dice_to_throw, plain_throw
from engine.sandbox.moves import AddDice, DrawChips
from engine.sandbox.state import SandboxTable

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
            return DrawChips(random.choice(table.rules.setup.colours), 10, (x, y))
        if not (dice := dice_to_throw(table)):
            return AddDice(_ENOUGH_DICE)
        own = [stack for stack in felt.stacks if not moving_problem(table, seat, stack)]
        if random.random() < 0.1 or not own:
            return plain_throw(table, seat, tuple(die.id for die in dice[:_ENOUGH_DICE]))
        stack = random.choice(own)
        return MoveChips(stack.id, stack.count, x, y)
