import errno
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import closing

import pytest

import net
from engine.games import GAME_KEYS
from game.cli import main
from game.cli.terminal import plain, print_rows
from net import files
from tests.net.processes import PROPHETS, ROOT, Program, headless
from tests.net.sessions import until


@pytest.fixture
def prophets(capsys):
    def run(*arguments):
        code = main([str(each) for each in arguments])
        return code, *capsys.readouterr()

    return run


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A whole game between two bots over TCP: the folder of its three saves, and each move's place."""
    folder = tmp_path_factory.mktemp("played")
    terms = "--game", "disconnect", "--players", 2, "--title", "<b>Heist</b>", "--save", folder / "host.table"
    with headless(*terms, PROPHETS_HOME=folder) as host:
        join = "join", "{}:{}".format(*host.address()), "--bot", "--pace", 0, "--json", "--save"
        with (
            Program(*join, folder / "a.table", PROPHETS_HOME=folder) as first,
            Program(*join, folder / "b.table", PROPHETS_HOME=folder) as second,
        ):
            assert (first.wait(120), second.wait()) == (0, 0)
            # Wine cannot send Ctrl-Break, so there the host is killed on the way out.
            assert "WINEPREFIX" in os.environ or host.stop() == 0
            assert not (first.errors or second.errors or host.errors)
    return folder, [json.loads(line)["seq"] for line in first.lines + second.lines]


def test_help_names_every_command_and_version_the_release(prophets):
    out = prophets("--help")[1]
    assert all(
        name in out for name in ("play", "host", "join", "tables", "kiosk", "chronicle", "verify", "simulate")
    )
    assert prophets("--version")[1].startswith("prophets 1.")


def test_every_copy_of_a_game_verifies_to_the_same_state(prophets, played):
    folder, places = played
    reports = [
        json.loads(prophets("verify", folder / f"{name}.table", "--json")[1]) for name in ("host", "a", "b")
    ]
    assert reports[0] == reports[1] == reports[2] and reports[0]["ok"] and reports[0]["rolls"] > 0
    assert len(set(places)) == len(places) and max(places) <= reports[0]["moves"]
    assert "Fair" in prophets("verify", folder / "host.table")[1]


def test_verify_names_the_first_damaged_move_and_changes_nothing(prophets, played, tmp_path):
    data = bytearray((played[0] / "host.table").read_bytes())
    data[len(data) // 2] ^= 1
    (tmp_path / "bad.table").write_bytes(data)
    code, out, err = prophets("verify", tmp_path / "bad.table", "--json")
    assert (
        code == 1 and not json.loads(out)["ok"] and f"move {json.loads(out)['moves'] + 1} is damaged" in err
    )
    assert (tmp_path / "bad.table").read_bytes() == data


def test_a_save_is_not_resumed_as_another_game(prophets, played):
    save = played[0] / "host.table"
    before = save.read_bytes()
    code, _, err = prophets("host", "--headless", "--game", "sandbox", "--save", save)
    assert code != 0 and "a game of disconnect, not sandbox" in err and save.read_bytes() == before


def test_a_chronicle_is_written_in_either_form(prophets, played, tmp_path):
    save = played[0] / "a.table"
    assert prophets("chronicle", save)[1].startswith("# ")
    assert prophets("chronicle", save, "-o", tmp_path / "story.HTML")[0] == 0
    page = (tmp_path / "story.HTML").read_text("utf-8")
    assert "<html" in page and "<b>Heist" not in page
    assert "Cannot write" in prophets("chronicle", save, "-o", tmp_path / "no" / "story.md")[2]
    code, _, err = prophets("chronicle", save, "-o", tmp_path / f"{'long' * 99}.md")
    assert code == 1 and len(err.splitlines()) == 1


@pytest.mark.parametrize("game", GAME_KEYS)
def test_a_seed_always_simulates_the_same_games(prophets, game):
    arguments = "simulate", "--game", game, "--games", 1, "--players", 2, "--seed", 5
    result = json.loads(prophets(*arguments, "--json")[1])
    assert (result["games"], result["finished"]) == (1, 1)
    assert f"{result['moves']:,} moves" in prophets(*arguments)[1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("dance", "No such command"),
        ("host --game chess", "prophets"),
        ("host --headless --port 70000", "65535"),
        ("host --headless --bind 192.0.2.1", "not an address of this machine"),
        ("host --headless --game sandbox --bots 1", "Bots need"),
        ("host --headless --save README.md", "not a Prophets’ Table save"),
        ("host --headless --save README.md/t.table", "Cannot write"),
        ("join 127.0.0.1:99999 --bot", "no port 99999"),
        ("join Nowhere --bot", "No table called “Nowhere”"),
        ("join x --moves 3", "add --bot"),
        ("join x --bot --watch", "not both"),
        ("join x --bot --pace nan", "not a number"),
        ("tables --wait -1", "--wait"),
        ("play --bots two", "“two” is not a whole number from 0 to 7."),
        ("play yacht", "(yacht). See"),
        ("verify missing.table", "no such file"),
        ("chronicle missing", "saves"),
        ("verify tests", "directory"),
        ("chronicle README.md", "not a Prophets’ Table save"),
        ("chronicle x.table -o story.pdf", ".md or .html"),
        ("simulate --option nonsense", "choose from"),
        ("simulate --players 1", "at least 2"),
    ],
)
def test_an_error_is_one_line_with_its_cause(prophets, arguments, words):
    code, out, err = prophets(*arguments.split())
    assert code != 0 and not out and len(err.splitlines()) == 1 and words in err


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send SIGINT to another process")
def test_a_bot_makes_so_many_moves_and_a_headless_host_needs_no_pygame(prophets, monkeypatch):
    with headless("--code", "sesame", PYTHONPROFILEIMPORTTIME=1) as host:
        join = "join", "{}:{}".format(*host.address()), "--bot", "--pace", 0, "--moves", 3, "--json"
        assert "--code" in prophets(*join)[2]
        assert prophets(*join, "--code", "sesame")[:2] == (0, '{"seq": 3}\n{"seq": 4}\n{"seq": 5}\n')
        host.process.send_signal(signal.SIGINT)
        assert host.wait() == 0
        assert any("net.connect" in line for line in host.errors) and not any(
            "pygame" in line for line in host.errors
        )
    assert "nothing is listening" in prophets(*join)[2]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_is_one_line(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    with Program("play") as program:
        assert program.wait() == 1 and len(program.errors) == 1 and "no display" in program.errors[0]


def test_columns_line_up_in_any_script(capsys):
    print_rows([("龍", "|"), ("น้ำ", "|"), ("कु", "|"), ("abc", "|")])
    assert capsys.readouterr().out.splitlines() == ["龍   |", "น้ำ   |", "कु    |", "abc  |"]


def test_no_text_can_steer_a_terminal():
    assert plain("a\x1b[2J\u202eb\x9b\nc\u200dd") == "a?[2J?b? c\u200dd"


def test_a_bot_that_comes_late_says_what_it_waits_for(prophets):
    with headless("--game", "prophets", "--bots", 2, "--players", 3) as host:
        join = "join", "{}:{}".format(*host.address()), "--bot", "--pace", 0
        assert prophets(*join, "--moves", 2)[::2] == (0, "")
        assert "owner seats it" in prophets(*join, "--name", "Late", "--moves", 0)[2]


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_output_that_cannot_be_written_is_one_line(played):
    def run(redirection):
        command = "sh", "-c", f'"$@" {redirection}', "sh", *PROPHETS, "chronicle", played[0] / "a.table"
        with Program(command=command, PYTHONUNBUFFERED="") as program:
            return program.wait(), program.errors

    full = "prophets: Cannot use the output (no space left on device): choose another place."
    assert run("> /dev/full") == (1, [full]) and run(">&-") == (0, [])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send SIGTERM to another process")
def test_a_headless_host_goes_on_when_nobody_reads_its_output(played, tmp_path):
    save = tmp_path / "cut.table"
    save.write_bytes((played[0] / "a.table").read_bytes()[:-1])  # So that it has a notice to print.
    reading, writing = os.pipe()
    os.close(reading)
    command = *PROPHETS, "host", "--headless", "--save", save
    environment = {**os.environ, "PYTHONUNBUFFERED": ""}
    with subprocess.Popen(command, cwd=ROOT, env=environment, stdout=writing, stderr=writing) as host:
        os.close(writing)
        try:
            while host.poll() is None and not save.with_name("cut.table.damaged-1").exists():
                time.sleep(0.05)
            with pytest.raises(subprocess.TimeoutExpired):
                host.wait(2)
        finally:
            host.terminate()
    assert host.returncode == 0


def test_a_chronicle_that_cannot_be_written_leaves_the_old_file(prophets, played, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "story.md").write_text("Last week")
    monkeypatch.setattr(files, "sync_to_disk", full)
    code, _, error = prophets("chronicle", played[0] / "host.table", "-o", tmp_path / "story.md")
    assert code == 1 and "no space left" in error and (tmp_path / "story.md").read_text() == "Last week"


def test_piped_output_is_utf8_whatever_the_code_page():
    old_code_page = {"PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "LC_ALL": "C"}
    script = (
        "from game.cli import main; main('host --headless --title'.split() + ['Caf\\xe9 \\u0416 \\u795e'])"
    )
    with Program("-c", script, command=[sys.executable], **old_code_page) as host:
        assert "“Café Ж 神”" in host.next_line()


@pytest.mark.skipif(sys.platform == "win32", reason="a console cannot be closed from a test")
def test_closing_a_hosts_terminal_hands_the_table_over():
    with headless() as host, closing(net.join("{}:{}".format(*host.address()), "Ada")) as ada:
        until(ada, lambda _: ada.peer.journal.header.key and ada.peer.client.roster.heir)
        host.process.send_signal(signal.SIGHUP)
        until(ada, lambda _: ada.status.hosting)
        assert host.wait() == 0


def test_a_preset_is_for_dark_prophets_and_adds_to_named_options(prophets):
    out = prophets(
        "simulate", "--preset", "Party", "--option", "one-act", "--players", "3", "--games", "1", "--json"
    )
    assert json.loads(out[1])["overall"]["plans"] == 3
    status, _, error = prophets("play", "--preset", "party", "--game", "disconnect")
    assert status == 2 and "Disconnect has no preset" in error
