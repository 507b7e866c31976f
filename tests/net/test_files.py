import errno
import os
import sys

import pytest

from net import files, folders

unix = pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links and permissions")


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "story.md"
    path.write_bytes(b"old")
    monkeypatch.setattr(files, "sync_to_disk", full)
    with pytest.raises(OSError, match="No space"):
        files.write_whole(path, b"new")
    assert path.read_bytes() == b"old" and list(tmp_path.iterdir()) == [path]


@unix
def test_a_file_keeps_its_links_and_permissions(tmp_path):
    path, link = tmp_path / "real", tmp_path / "link"
    path.touch(0o640)
    link.symlink_to(path)
    files.write_whole(link, b"new")
    assert link.is_symlink() and path.read_bytes() == b"new" and path.stat().st_mode & 0o777 == 0o640


def test_folders_are_shown_where_they_really_are(tmp_path, monkeypatch):
    monkeypatch.delenv("PROPHETS_HOME")
    monkeypatch.setattr(os.path, "realpath", lambda _: str(tmp_path))
    assert folders.data() == folders.config() == folders.cache() == tmp_path
