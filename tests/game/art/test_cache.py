import numpy as np

from game.art.cache import Store


def test_the_store_stays_within_its_budget_and_forgets_the_longest_unused():
    store, made = Store(budget=35_000), []

    @store.cached
    def picture(name):
        made.append(name)
        return (np.zeros(10_000, np.uint8),)

    for name in "abcadab":
        picture(name)
        assert store.held_bytes <= 35_000
    assert made == list("abcdb")


def test_a_picture_larger_than_the_budget_is_returned_and_not_kept():
    store = Store(budget=1_000)
    assert store.cached(np.ones)(5_000).sum() == 5_000
    assert store.held_bytes == 0
