"""Playing, hosting, joining and resuming, with real threads, files and loopback sockets."""

import shutil
import socket
import sys

import pytest

import net
from engine.seats import AddPlayer
from game.screens.background import in_background
from net import TableError
from net.protocol import limits
from net.session import Moved, Notice
from net.storage.saves import list_saves, read_header
from tests.net.processes import Program
from tests.net.sessions import draw, until


def test_local_play_opens_no_socket():
    script = (
        "import sys, net\n"
        # On Windows, importing ifaddr asks for the machine's name, which opens nothing.
        "opens = lambda event: event.startswith('socket.') and event != 'socket.gethostname'\n"
        "sys.addaudithook(lambda event, _: opens(event) and print(event))\n"
        "session = net.play('prophets', 'Ada', bots=2)\n"
        "print(session.table.started, len(session.table.seats))\n"
        "session.close()\n"
        "net.resume(session.save).close()\n"
    )
    with Program("-c", script, command=[sys.executable]) as program:
        assert (program.wait(), program.lines, program.errors) == (0, ["True 3"], [])


def test_a_local_game_is_listed_and_resumes_on_any_machine(save, opened, tmp_path, monkeypatch):
    (listed,) = list_saves()
    assert (listed.title, listed.game, listed.players, listed.moves) == (
        "Ada’s table",
        "sandbox",
        ("Ada",),
        6,
    )
    monkeypatch.setenv("PROPHETS_HOME", str(tmp_path / "elsewhere"))
    session = opened(net.resume(save))
    assert session.seats == (1,) and draw(session).after.count("red") == 6


def test_a_game_without_a_save_still_has_its_journal(opened):
    session = opened(net.play("sandbox", "Ada", keep=False))
    draw(session)
    assert len(list(session.moves())) == 2 and session.save is None and not any(list_saves())


def test_two_windows_of_one_user_are_two_players_and_each_gets_its_seat_back(opened):
    address = opened(net.host("sandbox", "Host")).status.addresses[0]
    first, second, namesake = (opened(net.join(address, name)) for name in ("Ada", "Bo", "Bo"))
    assert (first.seats, second.seats, namesake.seats) == ((2,), (3,), (4,))
    first.close()
    assert opened(net.join(address, "ada")).seats == (2,)
    namesake.close()
    assert opened(net.resume(namesake.save)).seats == (4,)


def test_a_copy_hosts_the_table_elsewhere_but_does_not_carry_the_seat(opened, tmp_path, monkeypatch):
    host = opened(net.host("sandbox", "Ada"))
    draw(host)
    host.close()
    copy = shutil.copy(host.save, tmp_path / "copy.table")
    monkeypatch.setenv("PROPHETS_HOME", str(tmp_path / "elsewhere"))
    session = opened(net.host(name="Bo", save=copy))
    until(session, lambda _: session.seats)
    assert session.seats == (2,) and session.table.count("red") == 1


def test_the_host_leaves_and_returns_as_a_player(opened):
    ada = opened(net.host("sandbox", "Ada"))
    bo = opened(net.join(ada.status.addresses[0], "Bo"))
    until(bo, lambda _: bo.peer.journal.header.key)
    ada.close()
    until(bo, lambda updates: bo.status.hosting and any(isinstance(each, Notice) for each in updates))
    again = opened(net.resume(ada.save))
    assert again.seats == (1,) and not again.status.hosting and isinstance(draw(again), Moved)


def test_a_watcher_who_takes_a_seat_gets_a_save_that_holds_it(opened):
    address = opened(net.host("sandbox", "Ada")).status.addresses[0]
    watcher = opened(net.join(address, watch=True))
    assert watcher.save is None
    watcher.submit(0, AddPlayer("Bo"))
    until(watcher, lambda _: watcher.save)
    watcher.close()
    assert opened(net.join(address, "Bo")).seats == (2,)


def test_a_watchers_copy_cannot_be_hosted(opened, tmp_path):
    host = opened(net.host("sandbox", "Ada"))
    opened(net.join(host.status.addresses[0], watch=True, save=tmp_path / "seen.table")).close()
    host.close()
    with pytest.raises(TableError, match="watcher’s copy"):
        net.host(save=tmp_path / "seen.table")


def test_a_failed_opening_leaves_no_save_behind(opened):
    host = opened(net.host("sandbox", "Ada", code="swordfish"))
    address = host.status.addresses[0]
    with pytest.raises(TableError, match="is taken"):
        net.host("sandbox", port=int(address.rpartition(":")[2]))
    with pytest.raises(TableError, match="has a code") as refusal:
        net.join(address, "Bo")
    assert refusal.value.needs_code and [each.path for each in list_saves()] == [host.save]


def test_joining_does_not_write_over_another_tables_save(save, opened):
    before = save.read_bytes()
    with pytest.raises(TableError, match="another table"):
        net.join(opened(net.host("sandbox")).status.addresses[0], save=save)
    assert save.read_bytes() == before


def test_what_is_not_a_table_is_named():
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"127.0.0.1:{server.getsockname()[1]}"
        opening = in_background(lambda: net.join(address))
        with server.accept()[0] as connection, pytest.raises(TableError, match="other than a table"):
            connection.sendall(b"220 ready\r\n")
            opening.result(15)


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({"game": "chess"}, "no game called"),
        ({"name": "\0"}, "name is needed"),
        ({"name": "x" * 41}, "40"),
        ({"bots": 8}, "at most 7"),
    ],
)
def test_bad_terms_are_named(terms, words):
    with pytest.raises(TableError, match=words):
        net.play(**terms)


def test_a_local_save_that_cannot_be_hosted_is_left_as_it_was(save, opened):
    before = save.read_bytes()
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(TableError, match="is taken"):
        net.host(save=save, port=taken.getsockname()[1])
    assert save.read_bytes() == before
    opened(net.host(save=save)).close()
    assert read_header(save)[0].lan


def test_the_address_for_phones_leads_a_computer_to_the_table_too(opened, monkeypatch):
    host = opened(net.host("sandbox", "Ada"))
    with socket.socket() as page:
        page.bind(("127.0.0.1", 0))
        monkeypatch.setattr(limits, "USUAL_WEB_PORT", page.getsockname()[1])
        monkeypatch.setattr(limits, "USUAL_PORT", host.peer.addresses[0][1])
        assert opened(net.join(f"http://127.0.0.1:{limits.USUAL_WEB_PORT}/", "Bo")).seats == (2,)


def test_a_name_that_cannot_be_looked_up_is_explained_on_any_system(monkeypatch):
    def as_on_windows(*_, **__):
        raise OSError(11001, "getaddrinfo failed")

    monkeypatch.setattr(socket, "create_server", as_on_windows)
    with pytest.raises(TableError, match="not an address of this machine"):
        net.host(bind="elsewhere")


@pytest.mark.parametrize("where", ["saves", "elsewhere", "named again"])
def test_hosting_ones_own_copy_with_no_window_leaves_the_seat_free_to_join(opened, tmp_path, where):
    file = None if where == "saves" else tmp_path / "mine.table"
    ada = opened(net.host("sandbox", "Ada", save=file))
    ada.close()
    address = opened(net.host("sandbox", None, save=ada.save)).status.addresses[0]
    assert opened(net.join(address, "Bo")).seats == (2,)
    assert opened(net.join(address, "ada", save=file if where == "named again" else None)).seats == (1,)
    assert opened(net.join(address, "Ada")).seats == (3,)
