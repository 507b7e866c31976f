"""The attract screen's table: towers of chips, and handfuls of dice to knock them down with."""

from functools import lru_cache

from engine.chips import BANK, ChipsMoved
from engine.dice import DiceLaid
from engine.felt.layout import Layout
from engine.felt.pieces import HEIGHT, TALLEST_STACK, WIDTH, Box, Die
from engine.procedure import Events, Game, Procedure
from engine.records import Command, Record, SeatId
from engine.state import AnyTable

HANDFUL = 4
_DIE_SIZE = 58
_TOWERS = {
    "red": (50, 56, 3),
    "rewards": (30, 46, 2),
    "plot": (70, 46, 2),
    "white": (38, 76, 2),
    "blue": (62, 76, 2),
    "green": (50, 28, 2),
    "xp": (12, 58, 1),
    "kitty": (88, 58, 1),
}
"""Each kind of chip: its home, in hundredths of the felt, and its stacks. A tall felt has one more."""
_DICE = {"ivory": (12, 18), "crimson": (88, 18), "sapphire": (13, 85), "amber": (87, 85)}


class BuildTowers(Command, frozen=True, tag="build-towers"):
    """Set out the chips and dice. `TidyChips` builds the towers again."""

    host_only = True


class _NoRules(Record, frozen=True):
    pass


@lru_cache(maxsize=2)
def _layout(height: int) -> Layout:
    homes = {kind: (WIDTH * x // 100, height * y // 100) for kind, (x, y, _) in _TOWERS.items()}
    return Layout(Box(0, 0, WIDTH, height), Box(WIDTH // 2, -60, 1, 1), homes, heap=TALLEST_STACK)


def _decide(table: AnyTable, seat: SeatId, command: BuildTowers) -> Events:
    felt, dice = table.felt, list[Die]()
    for colour, (across, down) in _DICE.items():
        for index in range(HANDFUL):
            x = WIDTH * across // 100 + (-42, 42)[index % 2]
            y = felt.height * down // 100 + (-36, 46)[index // 2]
            number = len(dice)
            face, yaw = number * 5 % 6 + 1, number * 37 % 360
            dice.append(Die(felt.next_id + number, seat, x, y, face, yaw, _DIE_SIZE, colour))
    chips = (
        ChipsMoved(BANK, kind, (stacks + (felt.height > HEIGHT)) * TALLEST_STACK)
        for kind, (_, _, stacks) in _TOWERS.items()
    )
    return [DiceLaid(tuple(dice)), *chips]


GAME = Game(
    key="attract",
    title="Chips and dice",
    blurb="Throw dice at towers of chips.",
    opening=_NoRules(),
    procedures=(Procedure(commands=BuildTowers, decide=_decide),),
    layout=lambda table: _layout(table.felt.height),
    tell=lambda *_: (),
    fewest_players=1,
    free_play=True,
    may_move=lambda *_: None,
)
