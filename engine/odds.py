"""Exact chances with six-sided dice."""

from fractions import Fraction
from math import comb


def chance_of_sixes(dice: int, at_least: int = 1) -> Fraction:
    """The chance that at least so many of the dice show 6, without bumps."""
    if dice < 0:
        raise ValueError("the number of dice cannot be negative")
    rolls = sum(comb(dice, sixes) * 5 ** (dice - sixes) for sixes in range(max(at_least, 0), dice + 1))
    return Fraction(rolls, 6**dice)
