import os
import sys
from collections import Counter

import pytest

from tests.net.faults import Storm, run_seed
from tests.net.processes import Program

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


def test_a_partition_that_heals_just_as_the_host_is_given_up_ends_in_one_table():
    takeovers = 0
    for seed in range(1284, 2244, 24):  # Sandboxes of three, where two can outrank the host.
        storm = Storm(seed)
        storm.party.world.faulty = True
        storm._partition(storm.party.hosts[0])
        storm.party.run(storm.party.random.uniform(2.2, 3))
        storm.recover()
        storm.audit()
        takeovers += storm.tally["takeovers"]
    assert takeovers


def test_one_seed_gives_the_same_run_in_any_process():
    script = "from tests.net.faults import run_seed; print([run_seed(seed) for seed in (4, 6)])"
    with Program(command=(sys.executable, "-c", script), PYTHONHASHSEED=1) as other:
        assert other.next_line(60) == str([run_seed(seed) for seed in (4, 6)])
