import json
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from game.prompts.driver import GONE
from net.in_process import InProcessTable
from tests.game.prompts.windowless import Player, faulty_keys


@cache
def played(game):
    command = [sys.executable, "-m", "tests.game.prompts.windowless", game]
    return json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[3]))


@pytest.mark.parametrize("game", ["prophets", "disconnect"])
def test_a_game_is_played_from_the_lobby_to_its_end_without_pygame(game):
    report = played(game)
    assert report["finished"] and report["typed"] and not report["pygame"]
    assert report["names"] == ["Ada", "Bodil"]


@pytest.mark.parametrize("game", ["prophets", "disconnect"])
def test_every_control_has_a_key_of_its_own(game):
    assert played(game)["faulty keys"] == []


def test_every_control_of_the_free_table_has_a_key_of_its_own():
    room = InProcessTable("sandbox")
    session = room.join("Ada")
    session.poll()
    assert faulty_keys(session, set()) == set()


def test_a_control_that_is_missing_disabled_or_out_of_range_is_refused():
    ada = Player(InProcessTable("disconnect").join("Ada"))
    target = next(each for each in ada.controls() if getattr(each, "label", "") == "Pegs to win")
    assert ada.driver.work("no such key") == GONE
    assert "needs 2 players" in ada.driver.work("Start")
    assert "goes from" in ada.driver.work(target.key, target.high + 1)
