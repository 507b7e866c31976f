from pathlib import Path

import click
import msgspec
import pygame
import pytest

from game import kiosk
from game.kiosk.config import KioskConfig, read_config, with_pin
from game.library import FileProblem

SAVES = Path(__file__).parents[2] / "saves"
SLIPS = (
    "https//",
    "http:/",
    "https:",
    "htps://",
    "https;//",
    "https:///",
    "ttps://",
    "www:",
    "https://https://",
)
NO_ADDRESSES = (
    "example",
    "www,example.org",
    "ada@example.org",
    "example..org",
    "<example.org>",
    "https://example.org:x",
)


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
        *((f'link = "{link}"', "an address") for link in NO_ADDRESSES),
        *((f'link = "{start}example.org"', "https://") for start in SLIPS),
        ('felt_colour = "greeen"', "a name or a code"),
        ('logo = "absent.png"', "absent.png, which is not in"),
        ('chip_mark = "booth.toml"', "not a PNG or JPEG"),
        ('worlds = [{title = ""}]', "title"),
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


@pytest.mark.parametrize(
    "link",
    [
        "http://booth:8080/a",
        "https://hp.com",
        "mailto:ada@example.org",
        "tel:5550100",
        "https://bücher.example/ä?x=1",
    ],
)
def test_a_whole_address_is_kept_as_it_is(read, link):
    assert read(f'link = "{link}"').link == link


@pytest.mark.parametrize(
    ("games", "keys"),
    [
        ('["Just chips and dice"]', ("sandbox",)),
        ('["Try Disconnect", "Play on", "30-second challenge"]', ("disconnect", "prophets", "challenge")),
        ('["Play a story", "story"]', ("prophets",)),
        ("[]", ("story",)),
    ],
)
def test_games_may_go_by_their_labels(read, games, keys):
    assert read(f"games = {games}").games == keys


def test_the_sample_with_a_logo_a_colour_and_a_world_opens():
    config = read_config(SAVES / "kiosk-branded.toml")
    assert config.logo.startswith(b"\x89PNG") and config.chip_mark == config.logo
    assert config.felt_colour == (0x1D, 0x3F, 0x72) and config.worlds[0].title == "Hall 4"


def test_setups_are_shipped_ones_or_files_beside_the_booths(read, tmp_path):
    (tmp_path / "ours.toml").write_text('name = "Ours"\n[[dice]]\ncount = 3')
    config = read('setups = ["ours.toml", "Yacht"]')
    assert [setup.name for setup in config.setups] == ["Ours", "Yacht"]
    assert msgspec.msgpack.decode(config.encoded(), type=KioskConfig) == config
    with pytest.raises(FileProblem, match="no such setup"):
        read('setups = ["chess"]')


def test_a_light_felt_is_darkened(read):
    assert read('felt_colour = "White"').felt_colour == (105, 105, 105)


@pytest.mark.parametrize(
    ("size", "spoil", "named"),
    [
        ((5000, 2), bytes, "5000×2 pixels"),
        ((300, 300), lambda png: png[: len(png) // 2], "damaged or cut short"),
        ((9, 9), lambda png: png[:10], "damaged or cut short"),
        ((9, 9), lambda png: png + bytes(11 * 2**20), "larger than 10 MB"),
    ],
)
def test_a_bad_or_huge_picture_is_named(read, tmp_path, size, spoil, named):
    pygame.image.save(pygame.Surface(size), path := tmp_path / "logo.png")
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(FileProblem, match=f"line 1: “logo” names logo.png, .*{named}"):
        read('logo = "logo.png"')
