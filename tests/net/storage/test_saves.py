"""Saves on a real disk."""

import contextlib
import errno

import pytest
from msgspec.structs import replace

import net
from engine.sandbox.moves import DrawChips
from engine.schema import digest
from net import TableError, files, folders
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
