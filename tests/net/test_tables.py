"""The factories, with real threads, files and loopback sockets."""

import contextlib
import errno
import queue
import shutil
import socket
import sys
import time
from unittest.mock import Mock

import pytest
from msgspec.structs import replace

import net
from engine.sandbox.moves import DrawChips
from engine.schema import digest
from engine.seats import AddPlayer
from engine.throwing.placing import place_without_physics
from game.screens.opening import Opening
from net import TableError, connect, files, folders
from net.session import Declined, Moved, Notice
from net.storage.format import FORMAT, encode_header
from net.storage.saves import delete_save, list_saves, read_header, read_save
from net.transport import mdns
from tests.net.processes import Program


class NoPhysics:
    submit = staticmethod(place_without_physics)

    def close(self):
        pass


@pytest.fixture
def opened(monkeypatch):
    """Closes whatever sessions it is given when the test ends."""
    monkeypatch.setattr(connect, "DiceProcess", NoPhysics)
    with contextlib.ExitStack() as stack:
        yield lambda session: stack.enter_context(contextlib.closing(session))


def until(session, condition):
    updates, deadline = [], time.monotonic() + 15
    while not condition(updates):
        assert time.monotonic() < deadline
        updates += session.poll(0.05)
    return updates


def draw(session, times=1):
    for _ in range(times):
        number = session.submit(session.seats[0], DrawChips("red", 1))
    answers = until(session, lambda updates: any(getattr(each, "number", 0) == number for each in updates))
    return [each for each in answers if isinstance(each, Moved | Declined)][-1]


@pytest.fixture
def save(opened):
    """A local game of six moves, closed."""
    session = opened(net.play("sandbox", "Ada"))
    draw(session, 5)
    session.close()
    return session.save


def test_local_play_opens_no_socket():
    script = (
        "import sys, net\n"
        "sys.addaudithook(lambda event, _: event.startswith('socket.') and print(event))\n"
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
    assert len(list(session.moves())) == 2 and session.save is None and not list_saves()


def test_a_save_only_ever_grows(save, opened):
    before = save.read_bytes()
    draw(opened(net.resume(save)))
    assert save.read_bytes().startswith(before) and len(save.read_bytes()) > len(before)


def test_a_second_host_on_one_file_is_refused(save, opened):
    opened(net.resume(save))
    with pytest.raises(TableError, match="open in another"):
        net.host(save=save)
    with pytest.raises(TableError, match="open in another"):
        delete_save(save)
    assert list_saves()[0].in_use


def test_a_save_cut_anywhere_gives_all_that_is_whole(save, tmp_path):
    data, cut, lengths = save.read_bytes(), tmp_path / "cut.table", []
    for size in range(read_header(save)[1], len(data) + 1):
        cut.write_bytes(data[:size])
        reading = read_save(cut)
        assert bool(reading.damage) == (reading.whole_bytes < size)
        lengths.append(reading.state.length)
    assert lengths == sorted(lengths) and set(lengths) == set(range(7))


def test_a_change_to_any_byte_is_noticed(save, tmp_path):
    data, changed = save.read_bytes(), tmp_path / "changed.table"
    for index in range(len(data)):
        changed.write_bytes(data[:index] + bytes([data[index] ^ 0x40]) + data[index + 1 :])
        with contextlib.suppress(TableError):
            assert read_save(changed).damage


def test_a_damaged_save_names_the_loss_and_keeps_the_original(save, opened):
    damaged = save.read_bytes()[:-3]
    save.write_bytes(damaged)
    session = opened(net.resume(save))
    assert "move 6 is damaged" in session.poll()[0].text
    assert save.with_name(f"{save.name}.damaged-1").read_bytes() == damaged
    assert draw(session).after.count("red") == 5 and not read_save(save).damage


def test_a_newer_or_foreign_file_is_refused_untouched(save):
    header, size = read_header(save)
    newer = encode_header(replace(header, format=FORMAT + 1)) + save.read_bytes()[size:]
    for data, words in ((newer, "newer release"), (b"Dear diary", "is not a"), (b"", "is not a")):
        save.write_bytes(data)
        with pytest.raises(TableError, match=words):
            net.host(save=save)
        assert save.read_bytes() == data and words in list_saves()[0].problem


def test_caches_are_disposable(save):
    state = digest(read_save(save).state.table)
    (snapshot,) = folders.cache().rglob("*.snapshot")
    snapshot.write_bytes(snapshot.read_bytes().replace(b"Ada", b"Eve"))
    assert digest(read_save(save).state.table) == state == digest(read_save(save, False).state.table)


def test_a_disk_that_turns_read_only_pauses_the_table(save, opened, monkeypatch):
    def fail(_):
        raise OSError(errno.EROFS, "Read-only file system")

    session = opened(net.resume(save))
    with monkeypatch.context() as patch:
        patch.setattr(files, "sync_to_disk", fail)
        session.submit(1, DrawChips("red", 1))
        assert not until(session, lambda _: session.status.state == "paused")
        assert "read-only" in session.status.text
    until(session, lambda _: session.table.count("red") == 6)
    assert read_save(save, False).state.table == session.table


def test_each_move_is_synced_before_its_player_is_told(save, opened, monkeypatch):
    session, synced = opened(net.resume(save)), []
    monkeypatch.setattr(
        files,
        "sync_to_disk",
        lambda _: synced.append((len(read_save(save).chain), session.peer.client.state.length)),
    )
    draw(session, 2)
    assert [stored for stored, _ in synced] == [7, 8] and all(told < stored for stored, told in synced)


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
        opening = Opening(lambda: net.join(address))
        with server.accept()[0] as connection, pytest.raises(TableError, match="other than a table"):
            connection.sendall(b"220 ready\r\n")
            for _ in range(1000):
                assert opening.poll() is None
                time.sleep(0.01)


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


def test_an_older_releases_save_is_marked_as_this_ones_before_it_gains_a_move(save, opened):
    header, size = read_header(save)
    save.write_bytes(encode_header(replace(header, protocol=header.protocol - 1)) + save.read_bytes()[size:])
    draw(opened(net.resume(save)))
    assert read_header(save)[0] == header and read_save(save, False).state.length == 7


def test_a_name_that_cannot_be_looked_up_is_explained_on_any_system(monkeypatch):
    def as_on_windows(*_, **__):
        raise OSError(11001, "getaddrinfo failed")

    monkeypatch.setattr(socket, "create_server", as_on_windows)
    with pytest.raises(TableError, match="not an address of this machine"):
        net.host(bind="elsewhere")


def test_a_save_that_may_not_be_read_or_written_names_the_cure(save, monkeypatch):
    def deny(*_, **__):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(type(save), "open", deny)
    with pytest.raises(TableError, match="allow it to be read"):
        net.resume(save)
    with pytest.raises(TableError, match="allow it to be written"):
        net.play("sandbox")


def test_discovery_for_a_table_on_loopback_never_opens_another_adapter(monkeypatch):
    opened_on = queue.SimpleQueue()
    monkeypatch.setattr(mdns, "_Zeroconf", lambda adapters, _: opened_on.put(adapters) or Mock())
    with contextlib.closing(mdns.Discovery()) as announcer:
        time.sleep(0.1)
        announcer.announce(mdns.Announcement("id", "Private", 1, ("127.0.0.1",)))
        assert opened_on.get(timeout=15) == ("127.0.0.1",)
