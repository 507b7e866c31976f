"""A Test: fifteen is one Success, and each die not needed for it is one more."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import accumulate, combinations, combinations_with_replacement
from math import factorial, prod

FIFTEEN = 15
MILD, MODERATE, STRONG = 1, 2, 3
RATING_NAMES = {MILD: "Mild", MODERATE: "Moderate", STRONG: "Strong"}

Faces = tuple[int, ...]


def count_successes(faces: Iterable[int]) -> int:
    """How many Successes a roll of six-sided dice gives in Disconnect.

    Raises `ValueError` for a face that is not a whole number from 1 to 6.
    """
    roll = _highest_first(faces)
    needed = _needed(roll)
    return 1 + len(roll) - needed if needed else 0


def rating_of(face: int) -> int:
    """The rating of an Aspect narrated with this die, which is also how many dice it adds to a test."""
    return (face + 1) // 2


def fifteens(faces: Iterable[int]) -> list[Faces]:
    """Every fifteen of as few dice as possible. The one that gives the best Aspects comes first."""
    roll = _highest_first(faces)
    sets = {dice for dice in combinations(roll, _needed(roll)) if sum(dice) >= FIFTEEN}

    def merit(fifteen: Faces) -> tuple[int, int, int, Faces]:
        ratings = aspect_ratings(roll, fifteen)
        return ratings.count(STRONG), ratings.count(MODERATE), -sum(fifteen), fifteen

    return sorted(sets, key=merit, reverse=True)


def lone_faces(faces: Iterable[int], fifteen: Faces) -> Faces:
    return _highest_first((Counter(faces) - Counter(fifteen)).elements())


def aspect_ratings(faces: Iterable[int], fifteen: Faces) -> list[int]:
    """The Aspects that a roll gives with this fifteen, strongest first."""
    return sorted(map(rating_of, (max(fifteen), *lone_faces(faces, fifteen))), reverse=True)


@cache
def distribution(dice: int) -> tuple[int, ...]:
    """How many of all the rolls of so many dice give 0, 1, 2 ... Successes."""
    rolls = [0] * max(dice - 1, 1)
    for roll in combinations_with_replacement(range(1, 7), dice):
        rolls[count_successes(roll)] += factorial(dice) // prod(map(factorial, Counter(roll).values()))
    return tuple(rolls)


def chance_of_fifteen(dice: int) -> Fraction:
    return 1 - Fraction(distribution(dice)[0], 6**dice)


def average_successes(dice: int) -> Fraction:
    return Fraction(sum(successes * rolls for successes, rolls in enumerate(distribution(dice))), 6**dice)


def chance_to_beat(dice: int, against: int) -> Fraction:
    """The chance that the first pool gives more Successes than the second."""
    theirs = distribution(against)
    wins = sum(rolls * sum(theirs[:successes]) for successes, rolls in enumerate(distribution(dice)))
    return Fraction(wins, 6 ** (dice + against))


def _highest_first(faces: Iterable[int]) -> Faces:
    roll = tuple(faces)
    for face in roll:
        if face not in range(1, 7):
            raise ValueError(f"a die shows a whole number from 1 to 6, not {face!r}")
    return tuple(sorted(roll, reverse=True))


def _needed(roll: Faces) -> int:
    """How few of these dice, highest first, reach fifteen; 0 if they cannot."""
    return next((count for count, total in enumerate(accumulate(roll), 1) if total >= FIFTEEN), 0)
