"""The packed Windows and Linux builds, as guests meet them. `.ci/windows` builds them and runs this."""

import json
import os
import shutil
import subprocess
import time
import zipfile
from pathlib import Path

import pytest

from tests.net.processes import Program

PACK = Path(os.environ["WORK"]) / "pack"
ODD_NAME = "Ünï cødé Ж 神 & (1)"
WINE, SH = shutil.which("wine"), shutil.which("sh")


@pytest.fixture(scope="module")
def sticks(tmp_path_factory):
    """The builds on two read-only drives with odd names. Nothing on the second may be run."""
    mounted = []
    for options in ("bind,ro", "bind,ro,noexec"):
        mounted.append(tmp_path_factory.mktemp("drive") / ODD_NAME)
        mounted[-1].mkdir()
        subprocess.run(["mount", "-o", options, PACK, mounted[-1]], check=True)
    yield mounted
    for stick in mounted:
        subprocess.run(["umount", "--lazy", stick], check=True)


@pytest.fixture
def start(sticks, tmp_path):
    """Runs a launcher with no Python on the path, and with another Python's settings in the way."""
    tools = tmp_path / "tools"
    tools.mkdir()
    for tool in ("dirname", "mkdir", "cp", "chmod", "mv", "rm", "cat"):
        (tools / tool).symlink_to(shutil.which(tool))
    hostile = {"PATH": tools, "PYTHONHOME": tmp_path, "PYTHONPATH": tmp_path, "XDG_CACHE_HOME": tmp_path}

    def run(launcher, *arguments, stick=0):
        is_windows = launcher.endswith(".exe")
        path = sticks[stick] / ("windows" if is_windows else "linux") / launcher
        command = [WINE, path] if is_windows else [SH, path] if launcher.endswith(".sh") else [path]
        terms = {"PROPHETS_HOME": tmp_path / launcher, "SDL_VIDEODRIVER": "windows" if is_windows else "x11"}
        return Program(*arguments, command=command, **hostile, **terms)

    return run


def xdotool(*arguments):
    return subprocess.run(["xdotool", *arguments], capture_output=True, text=True, check=False).stdout.split()


def windows():
    return xdotool("search", "--onlyvisible", "--class", ".")


def wait(condition, pressing=None, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        for window in windows() if pressing else ():
            xdotool("windowfocus", window, "key", pressing)
        time.sleep(0.5)


@pytest.fixture(autouse=True)
def no_window_is_left():
    """Killing a Windows launcher ends its Python a moment later."""
    yield
    wait(lambda: not windows())


@pytest.mark.parametrize("system", ["windows", "linux"])
def test_a_build_is_small_fits_any_drive_and_carries_its_licences(system):
    files = [path for path in (PACK / system).rglob("*") if not path.is_dir()]
    names = {str(path).casefold() for path in files}
    assert len(names) == len(files) < 600 and not any(path.is_symlink() for path in files)
    assert (PACK / f"{system}.zip").stat().st_size < 60e6
    assert len(zipfile.ZipFile(PACK / f"{system}.zip").namelist()) == len(files)
    licences = (PACK / system / "Licences.txt").read_text("utf-8")
    assert all(words in licences for words in ("rapier3d", "Python Software Foundation", "Open Font License"))


@pytest.mark.parametrize("launcher", ["Prophets Table.exe", "Play.sh"])
def test_a_double_click_opens_the_menu_and_a_game_can_be_begun(start, launcher, tmp_path):
    with start(launcher):
        wait(lambda: list((tmp_path / launcher).glob("saves/*.table")), "p")
    assert not (tmp_path / launcher / "errors.log").exists()


def test_the_linux_build_runs_from_a_drive_that_allows_no_programs(start):
    with start("Play.sh", "--version", stick=1) as program:
        assert (
            program.wait() == 0 and program.lines[0].startswith("prophets ") and "once" in program.errors[0]
        )


def test_an_error_with_no_console_is_shown_in_a_box_and_logged(start, tmp_path):
    with start("Prophets Table.exe", "verify", "Ж.table") as program:
        wait(windows)
        wait(lambda: program.process.poll() is not None, "Return")
        assert program.wait() == 1
    assert "Cannot read Ж.table" in (tmp_path / "Prophets Table.exe" / "errors.log").read_text("utf-8")


def test_a_linux_guest_plays_a_whole_game_at_a_windows_host(start, tmp_path):
    terms = "--game", "disconnect", "--players", 2, "--title", "Café Ж 神", "--bind", "127.0.0.1"
    with start("prophets.exe", "host", "--headless", *terms, "--save", tmp_path / "host.table") as host:
        join = "join", "{}:{}".format(*host.address()), "--bot", "--pace", 0, "--save"
        with (
            start("Play.sh", *join, tmp_path / "a.table") as a,
            start("Play.sh", *join, tmp_path / "b.table") as b,
        ):
            assert (a.wait(180), b.wait()) == (0, 0)
        assert "Café Ж 神" in host.lines[0] and not host.errors
        results = []
        for launcher, save in (("prophets.exe", "host.table"), ("Play.sh", "a.table")):
            with start(launcher, "verify", "--json", tmp_path / save) as verify:
                results.append(json.loads(verify.next_line()))
    assert results[0] == results[1] and results[0]["ok"] and results[0]["rolls"] > 0


@pytest.mark.parametrize("python", ["runtime/python.exe", "runtime/bin/python3.13"])
def test_nothing_that_the_game_imports_was_left_out(start, python):
    with zipfile.ZipFile(PACK / "linux/runtime/packages.zip") as code:
        ours = [name for name in code.namelist() if name.startswith(("engine/", "net/", "game/"))]
    modules = [name[:-4].replace("/", ".") for name in ours if "/__" not in name and "/pack/" not in name]
    script = (
        "import sys, rapier3d, zeroconf\n"
        "for name in sys.argv[1:]: __import__(name)\n"
        "from net.transport.addresses import own_addresses; own_addresses()"
    )
    with start(python, "-c", script, *modules) as program:
        assert program.wait(180) == 0, program.errors
