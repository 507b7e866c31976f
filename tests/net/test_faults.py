import os
from collections import Counter

import pytest

from tests.net.faults import run_seed

SEEDS = int(os.environ.get("PROPHETS_SEEDS", "200"))
BATCH = 50


@pytest.mark.parametrize("first", range(0, SEEDS, BATCH))
def test_no_mix_of_faults_loses_a_move_or_stops_the_game(first):
    met = Counter()
    for seed in range(first, min(first + BATCH, SEEDS)):
        try:
            met += run_seed(seed)
        except AssertionError as failure:
            failure.add_note(f"Again: python -m tests.net.faults 1 --first {seed}")
            raise
    if first + BATCH <= SEEDS:
        assert met["takeovers"] and met["side files"] and met["crash"]


def test_one_seed_always_gives_the_same_run():
    assert run_seed(3) == run_seed(3)
