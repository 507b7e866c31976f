from itertools import product

import pytest
from msgspec.structs import replace

from engine.prophets.sheet import Prophet, World, same_god

ADA = Prophet("Ada", "Fame", ("One", "Two", "Three"), "Crier", "", 3, 3, 2)


def test_traits_share_exactly_eight_points_from_one_to_five():
    spreads = product(range(-1, 9), repeat=3)
    legal = [s for s in spreads if not replace(ADA, wrath=s[0], career_score=s[1], prophecy=s[2]).problem()]
    assert len(legal) == 18
    assert all(sum(spread) == 8 and min(spread) >= 1 and max(spread) <= 5 for spread in legal)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"name": " \u200b"}, "name is missing"),
        ({"god": "x" * 41}, "at most 40"),
        ({"commandments": ("One", "Two")}, "exactly three"),
        ({"commandments": ("One", "", "Three")}, "Commandment 2"),
        ({"situation": "x" * 2001}, "at most 2,000"),
    ],
)
def test_a_faulty_sheet_names_its_fault(change, reason):
    assert reason in replace(ADA, **change).problem()


def test_gods_are_compared_without_case_spacing_or_unicode_form():
    assert same_god("Café Life", " CAFE\u0301life ")
    assert same_god("Ｆａｍｅ", "fame")
    assert not same_god("Fame", "Flame")


def test_a_world_needs_only_a_title():
    assert World("Here").problem() is None
    assert "title" in World("", "Somewhere").problem()
