import shutil
import sys

from tests.net.processes import ROOT, Program


def start(folder):
    with Program(shutil.copy(ROOT / "docs/stick/start.py", folder), command=[sys.executable]) as program:
        return program.wait(), program.errors[-1]


def test_a_starter_copied_without_its_wheels_says_so(tmp_path):
    code, error = start(tmp_path)
    assert code == 1 and "copy the stick's whole folder" in error


def test_a_starter_that_cannot_unpack_says_so(tmp_path, home):
    (tmp_path / "wheels").mkdir()
    (tmp_path / "wheels" / "prophets_table-1.0.0-py3-none-any.whl").touch()
    home.touch()
    code, error = start(tmp_path)
    assert code == 1 and error.startswith("Cannot unpack the game")
