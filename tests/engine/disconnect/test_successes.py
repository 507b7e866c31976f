from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest

import engine
from engine.disconnect.successes import (
    MILD,
    MODERATE,
    STRONG,
    aspect_ratings,
    average_successes,
    chance_of_fifteen,
    chance_to_beat,
    count_successes,
    distribution,
    fifteens,
    rating_of,
)


@pytest.mark.parametrize(
    ("roll", "successes", "fifteen", "aspects"),
    [
        ((6, 5, 4, 2, 1), 3, (6, 5, 4), [STRONG, MILD, MILD]),
        ((6, 6, 5, 4, 3), 3, (6, 6, 3), [STRONG, STRONG, MODERATE]),
        ((4, 4, 4, 3, 1), 2, (4, 4, 4, 3), [MODERATE, MILD]),
        ((3, 3, 3, 3, 3), 1, (3, 3, 3, 3, 3), [MODERATE]),
    ],
)
def test_the_rulebooks_rolls(roll, successes, fifteen, aspects):
    assert count_successes(roll) == successes
    assert fifteens(roll)[0] == fifteen
    assert aspect_ratings(roll, fifteen) == aspects


def test_a_roll_short_of_fifteen_has_no_success():
    assert count_successes((4, 3, 3, 2, 2)) == count_successes(()) == 0
    assert fifteens((4, 3, 3, 2, 2)) == []


def test_every_shortest_fifteen_is_offered_and_the_best_first():
    roll = (6, 6, 5, 4, 3)
    assert set(fifteens(roll)) == {(6, 6, 5), (6, 6, 4), (6, 6, 3), (6, 5, 4)}
    assert aspect_ratings(roll, (6, 6, 5)).count(STRONG) == 1
    assert fifteens(roll)[-1] == (6, 6, 5)


@pytest.mark.parametrize(
    ("dice", "rolls"), [(5, (1722, 851, 2271, 2932)), (6, (2835, 1792, 4110, 14157, 23762))]
)
def test_the_distribution_of_every_roll(dice, rolls):
    counted = Counter(map(count_successes, product(range(1, 7), repeat=dice)))
    assert tuple(counted[successes] for successes in range(len(counted))) == rolls == distribution(dice)


def test_taking_the_highest_dice_agrees_with_trying_every_set():
    for roll in product(range(1, 7), repeat=4):
        sizes = [size for size in range(1, 5) if any(sum(dice) >= 15 for dice in combinations(roll, size))]
        assert count_successes(roll) == (1 + 4 - sizes[0] if sizes else 0)


def test_the_chances_shown_are_exact():
    assert chance_of_fifteen(3) == Fraction(20, 216)
    assert chance_to_beat(3, 3) == Fraction(20, 216) * Fraction(196, 216)


def test_a_die_rates_its_aspect():
    assert [rating_of(face) for face in range(1, 7)] == [MILD, MILD, MODERATE, MODERATE, STRONG, STRONG]


@pytest.mark.parametrize("face", [0, 7, -1, 2.5, "6", None])
def test_a_face_that_no_die_has_is_an_error(face):
    with pytest.raises(ValueError, match="from 1 to 6"):
        count_successes([6, face])


def test_counting_is_public_and_takes_any_order():
    assert engine.count_successes(iter([1, 4, 2, 6, 5])) == 3


def test_the_average_follows_from_the_distribution():
    assert average_successes(5) * 7776 == 851 + 2 * 2271 + 3 * 2932
