from pathlib import Path

from game.kiosk.usage import Counts, UsageFile

SAVES = Path(__file__).parents[2] / "saves"


def test_counts_outlast_a_restart(home):
    for what in ("visits", "visits", "finished_games"):
        UsageFile().add(what)
    assert UsageFile().counts == Counts(visits=2, finished_games=1)
    assert [path.name for path in home.iterdir()] == ["kiosk-counts.toml"]


def test_the_sample_counts_open():
    assert UsageFile(SAVES / "kiosk-counts.toml").counts == Counts(visits=412, finished_games=263)


def test_damaged_counts_are_set_aside(tmp_path):
    (tmp_path / "counts.toml").write_text("visits = ")
    usage = UsageFile(tmp_path / "counts.toml")
    usage.add("visits")
    assert (tmp_path / "counts-broken-1.toml").read_text() == "visits = "
    assert "counts-broken-1.toml" in usage.problem
    assert UsageFile(tmp_path / "counts.toml").counts.visits == 1


def test_a_newer_releases_counts_are_left_untouched(tmp_path):
    (tmp_path / "counts.toml").write_text("version = 2\nvisits = 9")
    usage = UsageFile(tmp_path / "counts.toml")
    usage.add("visits")
    assert (tmp_path / "counts.toml").read_text() == "version = 2\nvisits = 9"
    assert "newer release" in usage.problem


def test_counting_goes_on_where_nothing_can_be_written(tmp_path):
    (tmp_path / "file").touch()
    usage = UsageFile(tmp_path / "file" / "counts.toml")
    usage.add("visits")
    assert usage.counts.visits == 1 and "not being kept" in usage.problem
