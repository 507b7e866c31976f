import csv
import shutil
from datetime import datetime, timedelta
from pathlib import Path

from game.cli import main
from game.kiosk.usage import GROUPS, MOST_HOURS, STAGES, STAYS, BoardScore, HourCounts, UsageFile

SAVES = Path(__file__).parents[2] / "saves"
NOON = datetime(2030, 5, 4, 12, 10)


def report(capsys):
    assert main(["kiosk", "--report"]) == 0
    return list(csv.DictReader(capsys.readouterr().out.splitlines()))


def test_the_first_releases_counts_carry_over_into_the_report(home, capsys):
    home.mkdir()
    shutil.copy(SAVES / "kiosk-counts.toml", home)
    usage = UsageFile(clock=lambda: NOON)
    usage.begin_visit()
    usage.finish_game()
    usage.end_visit(3, 200, "card")
    earlier, noon = report(capsys)
    assert (earlier["hour"], earlier["visits"], earlier["finished_games"]) == ("earlier", "412", "263")
    assert {key: value for key, value in noon.items() if value != "0"} == {
        "hour": "2030-05-04 12:00",
        "visits": "1",
        "finished_games": "1",
        "people": "3",
        "seconds": "200",
        "groups_of_3": "1",
        "stayed_2_to_5_min": "1",
        "left_at_card": "1",
    }


def test_a_report_with_no_counts_is_a_header_and_one_of_damaged_counts_is_an_error(home, capsys):
    assert report(capsys) == [] and not home.exists()
    home.mkdir()
    (home / "kiosk-counts.toml").write_text("visits = ")
    assert main(["kiosk", "--report"]) == 1 and "kiosk-counts.toml, line 1" in capsys.readouterr().err
    assert [path.name for path in home.iterdir()] == ["kiosk-counts.toml"]


def test_the_sample_counts_by_hour_open():
    usage = UsageFile(SAVES / "kiosk-counts-2.toml", lambda: NOON)
    assert usage.counts.visits == 413 and usage.counts.hours[0].people == 3
    assert (usage.today.volume, usage.today.best) == (30, [BoardScore("Sly Fox", 720)])


def test_the_fullest_file_still_opens_and_grows_no_more():
    usage, tables = (
        UsageFile(clock=lambda: NOON),
        [dict.fromkeys(keys, 999) for keys in (GROUPS, STAYS, STAGES)],
    )
    hours = (f"{NOON - timedelta(hours=back):%Y-%m-%d %H}:00" for back in range(MOST_HOURS, 0, -1))
    usage.counts.hours = [HourCounts(hour, 999, 999, 3600, *tables) for hour in hours]
    usage.begin_visit()
    again = UsageFile()
    assert not again.problem and len(again.counts.hours) == MOST_HOURS and usage.path.stat().st_size < 200_000


def test_the_board_keeps_the_best_five_until_midnight():
    usage = UsageFile(clock=lambda: NOON)
    for points in (300, 700, 100, 500, 200, 400):
        usage.add_score(BoardScore("Sly Fox", points))
    assert [each.points for each in usage.today.best] == [700, 500, 400, 300, 200]
    assert usage.makes_the_board(201) and not usage.makes_the_board(200)
    assert not UsageFile(clock=lambda: NOON + timedelta(hours=12)).today.best


def test_damaged_counts_are_set_aside(tmp_path):
    (tmp_path / "counts.toml").write_text("visits = ")
    usage = UsageFile(tmp_path / "counts.toml")
    usage.begin_visit()
    assert (tmp_path / "counts-broken-1.toml").read_text() == "visits = "
    assert "counts-broken-1.toml" in usage.problem
    assert UsageFile(tmp_path / "counts.toml").counts.visits == 1


def test_a_newer_releases_counts_are_left_untouched(tmp_path):
    (tmp_path / "counts.toml").write_text("version = 3\nvisits = 9")
    usage = UsageFile(tmp_path / "counts.toml")
    usage.begin_visit()
    assert (tmp_path / "counts.toml").read_text() == "version = 3\nvisits = 9"
    assert "newer release" in usage.problem


def test_counting_goes_on_where_nothing_can_be_written(tmp_path):
    (tmp_path / "file").touch()
    usage = UsageFile(tmp_path / "file" / "counts.toml")
    usage.begin_visit()
    assert usage.counts.visits == 1 and "not being kept" in usage.problem
