"""A short run of the monkey. `PROPHETS_MONKEY_EVENTS` lengthens it."""

import os

import pytest

from tests.game.monkey import PLACES, ROUND, play_round

EVENTS = int(os.environ.get("PROPHETS_MONKEY_EVENTS", "1400"))


@pytest.mark.parametrize("place", sorted(set(PLACES)))
def test_random_touches_and_keys_never_crash_stick_or_escape(place):
    share, sent, seed = EVENTS // len(set(PLACES)), 0, 0
    while sent < share:
        seed += 1
        sent += play_round(place, seed, min(ROUND, share - sent))
    assert sent >= share
