"""`prophets pack`, with nothing fetched. `built.py` checks real builds."""

import sys
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from docs import make_stick
from game.cli import main
from game.pack import build, downloads, runtime
from game.pack.systems import PYTHON, SYSTEMS, PackError


@pytest.fixture(autouse=True)
def offline(tmp_path, monkeypatch):
    """A Python and a library of a few files each."""
    python = tmp_path / "python"
    for name in (f"bin/python{PYTHON}", f"lib/python{PYTHON}/os.py", "Lib/os.py", "info/licenses/LICENSE"):
        (python / name).parent.mkdir(parents=True, exist_ok=True)
        (python / name).write_text("terms = 1")

    def install(system, python, target):
        (target / "library/tests").mkdir(parents=True)
        for name in ("__init__.py", "font.ttf", "tests/test_it.py"):
            (target / "library" / name).touch()

    def copy_game(target):
        (target / "game/pack").mkdir(parents=True)
        (target / "game/pack/sitecustomize.py").touch()

    monkeypatch.setattr(downloads, "python_packages", lambda system: {"python": python})
    monkeypatch.setattr(downloads, "local_python", lambda: Path(sys.executable))
    monkeypatch.setattr(downloads, "install_dependencies", install)
    monkeypatch.setattr(runtime, "copy_game", copy_game)


def pack(folder, *systems):
    return main(["pack", str(folder), *(f"--system={each}" for each in systems)])


def test_code_is_zipped_data_stays_beside_it_and_launchers_may_be_run(tmp_path):
    assert pack(tmp_path / "stick", "macos") == 0
    inside = tmp_path / "stick/macos/runtime"
    assert [name for name, _ in runtime.files_in(inside / "packages")] == ["library/font.ttf"]
    assert "library/__init__.pyc" in zipfile.ZipFile(inside / "packages.zip").namelist()
    assert "terms" in (inside.parent / "Licences.txt").read_text()
    launcher = zipfile.ZipFile(tmp_path / "stick/macos.zip").getinfo("Prophets Table/Play.command")
    assert launcher.external_attr >> 16 & 0o111


@pytest.mark.parametrize(
    ("where", "fault", "words"),
    [
        ((downloads, "install_dependencies"), PackError("Cannot fetch it."), "Cannot fetch it."),
        ((build.shutil, "move"), OSError(28, "No space left on device"), "no space left"),
    ],
)
def test_a_failure_says_why_and_leaves_the_last_build(tmp_path, monkeypatch, capsys, where, fault, words):
    def fail(*_, **__):
        raise fault

    stick = tmp_path / "stick"
    pack(stick, "linux")
    before = {path: path.stat().st_mtime_ns for path in stick.rglob("*")}
    monkeypatch.setattr(*where, fail)
    assert pack(stick, "linux", "windows") == 1 and words in capsys.readouterr().err
    assert {path: path.stat().st_mtime_ns for path in stick.rglob("*")} == before


def test_a_folder_of_other_files_is_never_replaced(tmp_path, capsys):
    (tmp_path / "windows").mkdir()
    (tmp_path / "windows/thesis.doc").touch()
    assert pack(tmp_path) == 1 and "holds other files" in capsys.readouterr().err
    assert (tmp_path / "windows/thesis.doc").exists()


def test_without_the_extra_it_says_how_to_get_it(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "game.pack.build", None)
    assert pack(tmp_path) == 1 and "--extra pack" in capsys.readouterr().err


def test_make_stick_still_takes_its_flags(tmp_path):
    flags = "--system", "macos-intel", "--python", "3.12"
    result = CliRunner().invoke(make_stick.main, [str(tmp_path / "stick"), *flags])
    assert result.exit_code == 0 and "--python makes no difference" in result.stderr
    assert (tmp_path / "stick/macos-intel" / SYSTEMS["macos-intel"].launchers[0]).exists()
