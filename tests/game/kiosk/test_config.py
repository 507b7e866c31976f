from pathlib import Path

import click
import pytest

from game import kiosk
from game.kiosk.config import KioskConfig, read_config, with_pin
from game.library import FileProblem

SAVES = Path(__file__).parents[2] / "saves"


@pytest.fixture
def read(tmp_path):
    def reader(text, encoding="utf-8"):
        (tmp_path / "booth.toml").write_bytes(text.encode(encoding))
        return read_config(tmp_path / "booth.toml")

    return reader


def test_with_no_file_it_idles_for_a_minute_attracts_silently_and_allows_no_typing():
    booth = read_config(None)
    assert (booth.idle_seconds, booth.attract_volume, booth.typing) == (60, 0, False)


def test_the_sample_file_opens_and_the_flag_overrides_it():
    booth = read_config(SAVES / "kiosk.toml")
    assert (booth.pin, booth.idle_seconds, booth.games) == ("0420", 45, ("prophets", "sandbox"))
    assert read_config(SAVES / "kiosk.toml", 5).idle_seconds == 5


def test_a_file_is_read_as_people_type_it(read):
    text = 'Title = “Café”\r\nIdle Seconds = "90"\r\nPIN = 4711\r\ngames = "Dark Prophets, Sandbox"\r\n'
    booth = read(text + 'typing = "yes"\r\nlink = "example.org/a"', "utf-16")
    games, link = ("prophets", "sandbox"), "https://example.org/a"
    assert booth == KioskConfig(
        title="Café", idle_seconds=90, pin="4711", games=games, typing=True, link=link
    )


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("idle_second = 5", "did you mean “idle_seconds”"),
        ("idle_seconds = 0", "idle_seconds"),
        ("idle_seconds = nan", "idle_seconds"),
        ("volume = 101", "volume"),
        ('pin = "12"', "4 to 12 digits"),
        ('pin = "abcd"', "4 to 12 digits"),
        ("pin = 0123", "needs quotes"),
        ('games = ["chess"]', "“chess” is no game"),
        ('link = "our web site"', "an address"),
        (f'link = "https://example.org/{"x" * 200}"', "at most 200"),
        ("longest_visit_minutes = 0.2", "at least 1"),
    ],
)
def test_a_mistake_is_named_with_its_line(read, line, named):
    with pytest.raises(FileProblem, match=f"booth.toml, line 2: .*{named}"):
        read(f'title = "Ours"\n{line}\n')


@pytest.mark.parametrize(("idle", "config"), [(None, Path("absent.toml")), (0, None), (float("nan"), None)])
def test_a_mistake_stops_the_kiosk_before_it_opens(idle, config):
    with pytest.raises(click.ClickException, match=r"absent\.toml|--idle"):
        kiosk.run(idle, config)


def test_a_pin_is_made_up_only_when_none_is_given():
    pins = {with_pin(KioskConfig()).pin for _ in range(5)}
    assert len(pins) > 1 and all(len(pin) == 6 and pin.isdigit() for pin in pins)
    assert with_pin(KioskConfig(pin="4711")).pin == "4711"
