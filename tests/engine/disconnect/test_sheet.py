from itertools import product

from engine.disconnect.sheet import Agent, Mission, Scenario


def mission(*titles):
    return Mission("Job", "", tuple(map(Scenario, titles)))


def test_a_new_agent_has_four_points_and_no_rating_above_two():
    legal = {s for s in product(range(-1, 5), repeat=3) if not Agent("Ada", "Acme", *s).problem()}
    assert legal == {(2, 2, 0), (2, 0, 2), (0, 2, 2), (2, 1, 1), (1, 2, 1), (1, 1, 2)}


def test_a_veteran_may_have_ratings_up_to_three():
    assert Agent("Ada", "Acme", 3, 3, 3).problem(veteran=True) is None
    assert "0 to 3" in Agent("Ada", "Acme", 4, 0, 0).problem(veteran=True)
    assert "Experience" in Agent("Ada", "Acme", 3, 1, 0).problem(veteran=True)


def test_a_mission_offers_five_to_ten_different_scenarios():
    assert [n for n in range(13) if not mission(*map(str, range(n))).problem()] == [5, 6, 7, 8, 9, 10]
    assert "same title" in mission(*"abcdA").problem()
