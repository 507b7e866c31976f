"""Saves on a real disk."""

import contextlib
import errno
import logging
import shutil
import sys
import tracemalloc

import pytest
from msgspec.structs import replace

import net
from engine import table_story
from engine.sandbox.moves import DrawChips
from engine.schema import digest
from net import TableError, files, folders
from net.storage import replay
from net.storage.format import FORMAT, encode_header
from net.storage.saves import delete_save, list_saves, read_header, read_save
from tests.net.sessions import draw, until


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
    assert next(list_saves()).in_use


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
        assert save.read_bytes() == data and words in next(list_saves()).problem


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


def test_an_older_releases_save_is_marked_as_this_ones_before_it_gains_a_move(save, opened):
    header, size = read_header(save)
    save.write_bytes(encode_header(replace(header, protocol=header.protocol - 1)) + save.read_bytes()[size:])
    draw(opened(net.resume(save)))
    assert read_header(save)[0] == header and read_save(save, False).state.length == 7


def test_a_save_that_may_not_be_read_or_written_names_the_cure(save, monkeypatch):
    def deny(*_, **__):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(type(save), "open", deny)
    with pytest.raises(TableError, match="allow it to be read"):
        net.resume(save)
    with pytest.raises(TableError, match="allow it to be written"):
        net.play("sandbox")


def replace_file(path, data):
    """As a sync tool does."""
    path.with_name("download").write_bytes(data)
    path.with_name("download").replace(path)


def moves_in(path):
    contents = read_save(path, False)
    assert not contents.damage
    return len(contents.chain)


CHANGES = {
    "identical": lambda path, old: replace_file(path, path.read_bytes()),
    "older": replace_file,
    "older, in place": lambda path, old: path.write_bytes(old),
    "emptied": lambda path, old: path.write_bytes(b""),
    "deleted": lambda path, old: path.unlink(),
    "moved": lambda path, old: path.rename(path.with_name("elsewhere")),
    "folder deleted": lambda path, old: shutil.rmtree(path.parent),
}
while_open = pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nobody replace an open file")


@while_open
@pytest.mark.parametrize("more", [0, 3])
@pytest.mark.parametrize("change", CHANGES)
def test_whatever_happens_to_a_save_in_play_its_path_holds_every_move(save, opened, change, more):
    old, session = save.read_bytes(), opened(net.resume(save))
    draw(session, 2)
    CHANGES[change](save, old)
    if more:
        draw(session, more)
        assert moves_in(save) == 8 + more
    session.close()
    assert moves_in(save) == 8 + more and not list(save.parent.glob("*.side-*"))


@while_open
@pytest.mark.parametrize("whose", ["a stranger's", "a friend's"])
def test_another_file_in_the_saves_place_is_never_overwritten(save, opened, whose):
    header, size = read_header(save)
    friends = encode_header(replace(header, holder="friend")) + save.read_bytes()[size:]
    other, session = friends if whose == "a friend's" else b"Dear diary", opened(net.resume(save))
    draw(session)
    replace_file(save, other)
    until(session, lambda _: session.status.state == "paused")
    assert f"another file has taken the place of {save.name}" in session.status.text
    assert "paused" in draw(session).reason and save.read_bytes() == other
    assert moves_in(save.with_name(f"{save.name}.side-1")) == 7
    save.unlink()
    until(session, lambda _: session.status.state == "live")
    draw(session)
    assert moves_in(save) == 8


def test_a_fault_in_the_storys_wording_stops_no_save_from_opening(save, opened, monkeypatch):
    monkeypatch.setattr(logging.getLogger("engine.fold"), "handlers", [])
    monkeypatch.setattr(table_story, "tell", lambda *_: 1 / 0)
    shutil.rmtree(folders.cache())
    assert moves_in(save) == 6 and draw(opened(net.resume(save))).after.count("red") == 6


def test_a_fault_in_the_replay_is_not_damage(save, monkeypatch):
    monkeypatch.setattr(replay, "evolve", lambda *_: 1 / 0)
    shutil.rmtree(folders.cache())
    before = save.read_bytes()
    with pytest.raises(TableError, match="fault in the program"):
        net.resume(save)
    assert save.read_bytes() == before and not list(save.parent.glob("*.damaged-*"))


@pytest.mark.parametrize("start", [b"", b"\x7f\xff\xff\xff"])
def test_a_huge_tail_is_neither_read_nor_copied(save, opened, start):
    size = 2**31 if sys.platform == "linux" else 2**28
    with save.open("ab") as file:
        file.write(start)
        file.truncate(size)
    tracemalloc.start()
    session = opened(net.resume(save))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**27 and session.table.moves == 6 and moves_in(save) == 6
    assert save.with_name(f"{save.name}.damaged-1").stat().st_size == size


def test_side_files_are_listed_and_open_and_a_macs_hidden_twins_are_not(save, opened):
    side = shutil.copy(save, save.with_name(f"{save.name}.side-1"))
    save.with_name(f"._{save.name}").write_bytes(b"\0\5\x16\7")
    assert {(each.path, each.is_side_file) for each in list_saves()} == {(save, False), (side, True)}
    assert draw(opened(net.resume(side))).after.count("red") == 6
