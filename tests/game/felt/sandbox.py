"""A sandbox with two stacks and a die, for tests of handling."""

from engine.sandbox.moves import AddDice, ClearFelt, DrawChips
from tests.game.felt.sitting import Sitting

RED, BLUE, THERE = (200, 300), (300, 300), (600, 420)
DIE = (700, 250)


def laid_out(**terms):
    ada = Sitting(**terms)
    for command in (
        ClearFelt(),
        DrawChips("red", 7, RED),
        DrawChips("blue", 3, BLUE),
        AddDice(1, "onyx", DIE),
    ):
        ada.room.move(command, ada.seat)
    ada.settle()
    return ada


def reds(table):
    return {stack.at: stack.count for stack in table.felt.stacks_of("red")}
