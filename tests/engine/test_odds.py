from fractions import Fraction
from itertools import product

import pytest

from engine.odds import chance_of_sixes


@pytest.mark.parametrize("dice", range(6))
def test_the_chance_of_sixes_equals_a_count_of_every_roll(dice):
    rolls = [roll.count(6) for roll in product(range(1, 7), repeat=dice)]
    for at_least in range(-1, dice + 2):
        assert chance_of_sixes(dice, at_least) == Fraction(sum(n >= at_least for n in rolls), len(rolls))


def test_a_negative_number_of_dice_is_an_error():
    with pytest.raises(ValueError, match="negative"):
        chance_of_sixes(-1, 1)
