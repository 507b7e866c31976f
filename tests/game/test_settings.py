from pathlib import Path

import pytest

from game.settings import Settings, SettingsFile

CHOSEN = Settings(name="Zoë", text_size=150, reduced_motion=True, volume=40, tips_seen=("bid",))


def test_settings_are_remembered():
    assert SettingsFile().load() == Settings()
    assert SettingsFile().save(CHOSEN) is None
    assert SettingsFile().load() == CHOSEN


def test_the_first_released_format_still_opens():
    assert SettingsFile(Path(__file__).parents[1] / "saves" / "settings.toml").load() == CHOSEN


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_loads(tmp_path, encoding):
    path = tmp_path / "settings.toml"
    path.write_bytes('Name = "Zoë"\r\nTEXT_SIZE = 125\r\n'.encode(encoding))
    assert SettingsFile(path).load() == Settings(name="Zoë", text_size=125)


@pytest.mark.parametrize("mistake", ["text_size = 900", "volume = = 3", "version = 2"])
def test_a_broken_file_is_named_with_its_line_and_kept(tmp_path, mistake):
    file = SettingsFile(tmp_path / "settings.toml")
    file.path.write_text(f'name = "Ada"\n{mistake}\n')
    assert file.load() == Settings()
    assert "line 2" in file.problem
    assert "settings-broken-1.toml" in file.save(CHOSEN)
    assert mistake in (tmp_path / "settings-broken-1.toml").read_text()
    assert file.load() == CHOSEN


def test_a_folder_that_cannot_be_written_is_reported(tmp_path):
    (tmp_path / "file").touch()
    assert "could not be saved" in SettingsFile(tmp_path / "file" / "settings.toml").save(CHOSEN)


def test_two_windows_that_change_different_settings_keep_both():
    first, second = SettingsFile(), SettingsFile()
    assert first.load() == second.load()
    first.save(Settings(volume=10, tips_seen=("bid",)))
    second.save(Settings(text_size=150, tips_seen=("bump",)))
    first.save(Settings(volume=20, tips_seen=("bid",)))
    assert SettingsFile().load() == Settings(volume=20, text_size=150, tips_seen=("bump", "bid"))


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("volume = 50%", "“volume” should be a number in plain digits, not “50%”"),
        ("volume = loud", "“volume” should be a number in plain digits, not “loud”"),
        ("full_screen = yes", "“full_screen” should be true or false, not “yes”"),
        ("name = 3 Musketeers", 'text needs quotes, as in name = "3 Musketeers"'),
        ("tips_seen = bid, bump", "“tips_seen” should be a list in [ ]"),
        ("volum = 50%", "did you mean “volume”?"),
        ('name = "Ada "the" Bold"', "write a quote inside text"),
    ],
)
def test_advice_fits_the_key(tmp_path, line, advice):
    file = SettingsFile(tmp_path / "settings.toml")
    file.path.write_text(f"version = 1\n{line}\n")
    file.load()
    assert "line 2" in file.problem and advice in file.problem


@pytest.mark.parametrize("name", ["妓甲咀惑", "aЖbЖcЖ"])
def test_utf8_is_never_second_guessed(name):
    SettingsFile().save(Settings(name=name))
    assert SettingsFile().load().name == name
