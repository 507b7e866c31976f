"""The 30-second challenge: throw six dice again and again, keep each 6, and spend chips to bump.

The engine has no clock, so the screen keeps the time and stops the play.
"""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from engine.chips import BANK, ChipsMoved, pile
from engine.dice import DiceLaid, DieTipped
from engine.felt.layout import Layout
from engine.felt.pieces import WIDTH, Box, Die, Point
from engine.procedure import Events, Game, OwedRoll, Procedure
from engine.records import Command, Count, Event, Record, Refusal, SeatId
from engine.state import Table

SECONDS = 30
DICE = 6
CHIPS = 5
POINTS_A_SIX, POINTS_A_SECOND, POINTS_A_CHIP = 100, 10, 20
DIE_SIZE = 62
SHELF = Box(196, 8, 600, 104)
"""Where the 6s are kept."""
_PLAYER: SeatId = 1
CHIPS_PILE = pile("plot", _PLAYER)


class ChallengeRules(Record, frozen=True):
    throws: int = 0


ChallengeTable = Table[ChallengeRules, Any]


class BumpDie(Command, frozen=True, tag="bump-die"):
    """Pay a chip to add 1 to a die."""

    timing = "free"
    die: Count


class ChallengeThrown(Event, frozen=True, tag="challenge-thrown"):
    pass


def sixes(table: ChallengeTable) -> int:
    return sum(die.face == 6 for die in table.felt.dice)


def score(table: ChallengeTable, seconds_left: int) -> int:
    """Time and chips count only with all six, so that a chip is worth two seconds."""
    bonus = POINTS_A_SECOND * seconds_left + POINTS_A_CHIP * table.count(CHIPS_PILE)
    return POINTS_A_SIX * sixes(table) + (bonus if sixes(table) == DICE else 0)


def slot(index: int) -> Point:
    return SHELF.x + SHELF.width * (2 * index + 1) // (2 * DICE), SHELF.centre[1] + 12


@lru_cache(maxsize=2)
def _layout(height: int) -> Layout:
    tray = Box(0, SHELF.bottom + 4, WIDTH, height - SHELF.bottom - 94)
    return Layout(tray, Box(12, 26, 170, 62), {CHIPS_PILE: (WIDTH // 2, height - 44)})


def _owed_roll(table: ChallengeTable, seat: SeatId) -> OwedRoll | None:
    x, y = table.felt.layout.tray.centre
    return OwedRoll(DICE - sixes(table), (x - 270, y), size=DIE_SIZE) if sixes(table) < DICE else None


def _check(table: ChallengeTable, seat: SeatId, command: BumpDie) -> Refusal | None:
    die = table.felt.die(command.die)
    if not table.rules.throws:
        return "Throw the dice first."
    if die is None or die.face == 6:
        return "That is a 6 already."
    return None if table.count(CHIPS_PILE) else "You have no chips left."


def _advance(table: ChallengeTable) -> Events:
    if not table.chips.drawn:
        x, y = table.felt.layout.home(CHIPS_PILE)
        return [ChipsMoved(BANK, CHIPS_PILE, 1, at=(x + 1 + 76 * (n - CHIPS // 2), y)) for n in range(CHIPS)]
    won = (die for die in table.felt.loose_dice(_PLAYER) if die.face == 6)
    kept = tuple(
        _shelved(die, index) for index, die in enumerate(won, sum(die.kept for die in table.felt.dice))
    )
    return [DiceLaid(kept)] if kept else []


def _shelved(die: Die, index: int) -> Die:
    x, y = slot(index)
    return replace(die, x=x, y=y, yaw=0, kept=True)


GAME = Game(
    key="challenge",
    title="Six 6s",
    blurb="Chase six 6s against the clock.",
    opening=ChallengeRules(),
    procedures=(
        Procedure(
            commands=BumpDie,
            events=ChallengeThrown,
            waiting_on=lambda table: table.playing if sixes(table) < DICE else (),
            check=_check,
            decide=lambda _table, _seat, bump: [
                ChipsMoved(CHIPS_PILE, BANK, 1, die=bump.die),
                DieTipped(bump.die),
            ],
            evolve=lambda table, _: replace(table, rules=ChallengeRules(table.rules.throws + 1)),
            advance=_advance,
            owed_roll=_owed_roll,
            rolled=lambda *_: [ChallengeThrown()],
        ),
    ),
    layout=lambda table: _layout(table.felt.height),
    tell=lambda *_: (),
    finished=lambda table: sixes(table) == DICE,
    fewest_players=1,
)
