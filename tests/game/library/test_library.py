import re
import shutil
import unicodedata
from pathlib import Path
from typing import Literal

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.disconnect.sheet import Agent
from engine.prophets.sheet import Prophet
from game.library import AGENTS, FLOCK, MISSIONS, PROPHETS, FileProblem, FlockEntry, Veteran
from game.library.reading import Document
from net.files import file_stem

ROOT = Path(__file__).parents[3]
SAMPLES = ROOT / "tests/saves/library"
SHELVES = (PROPHETS, FLOCK, AGENTS, MISSIONS)
TEXT = (SAMPLES / "prophets/zoe.toml").read_text(encoding="utf-8")
ZOE = Prophet(
    "Zoë Lantern",
    "Curiosity",
    ("Lift every lid", "Ask why", "Don’t wait for morning"),
    "Café owner",
    "Overheard half a secret, and means to hear the rest.",
    3,
    2,
    3,
)


def put(content, name="zoe.toml", shelf=PROPHETS):
    shelf.folder.mkdir(parents=True, exist_ok=True)
    path = shelf.folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def test_files_of_the_first_release_still_open(home):
    shutil.copytree(SAMPLES, home / "library")
    assert PROPHETS.list().items == [ZOE]
    assert FLOCK.list().items[0].name == "Cousin René"
    assert AGENTS.list().items == [Veteran(Agent("Inès Vale", "Umbra Freight", 3, 0, 2), 4)]
    assert MISSIONS.list().items[0].scenarios[0].aspects == ("A jumpy pastry chef", "Flour on every floor")


def test_the_examples_in_the_manual_open():
    examples = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/library.md").read_text(encoding="utf-8"), re.S)
    for shelf, example in zip(SHELVES, examples, strict=True):
        assert shelf.name_of(shelf.read(put(example, shelf=shelf))) in example


@pytest.mark.parametrize("shelf", SHELVES, ids=lambda shelf: shelf.kind)
def test_what_is_saved_comes_back(shelf):
    item = shelf.read(next((SAMPLES / shelf.folder_name).iterdir()))
    path = shelf.save(item)
    assert shelf.list().items == [item]
    shelf.delete(path)
    assert list(shelf.folder.iterdir()) == []


AS_SAVED = {
    "bom and crlf": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
    "cr": TEXT.replace("\n", "\r"),
    "utf-16": TEXT.encode("utf-16"),
    "utf-16 without a mark": TEXT.encode("utf-16-be"),
    "cp1252": TEXT.encode("cp1252"),
    "decomposed": TEXT.replace("ë", "e\u0308"),
    "capitals": re.sub(r"(?m)^\[?\w+", lambda key: key[0].upper(), TEXT),
    "curly quotes": re.sub(r'"(.*?)"', r"“\1”", TEXT),
    "non-breaking spaces": TEXT.replace(" = ", "\u00a0=\u00a0"),
    "quoted numbers": TEXT.replace("= 3", '= " 3"'),
    "fenced": f"```toml\n{TEXT}```\n",
    "no header": TEXT.split("\n", 2)[2],
}


@pytest.mark.parametrize("way", AS_SAVED)
def test_a_file_reads_the_same_however_it_was_saved(way):
    assert PROPHETS.read(put(AS_SAVED[way])) == ZOE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1251"])
def test_a_file_that_is_not_unicode_loads_with_a_note_that_advises_utf8(encoding):
    put(
        unicodedata.normalize("NFD", TEXT)
        .encode("ascii", "ignore")
        .decode()
        .replace("Zoe", "Зоя")
        .encode(encoding)
    )
    [entry] = PROPHETS.list().entries
    if encoding == "cp1251":
        assert entry.item.name.startswith("Çîÿ")
        assert "Windows-1252" in str(entry.note) and "UTF-8" in str(entry.note)
    else:
        assert entry.item.name.startswith("Зоя") and entry.note is None


def test_keys_may_have_spaces_or_dashes_and_choices_any_case():
    class Shape(msgspec.Struct):
        text_size: int
        full_screen: bool
        reduced_motion: bool
        games: list[Literal["prophets"]]

    path = put('Text Size = 150\nfull-screen = True\nReducedMotion = "yes"\ngames = "Prophets"')
    assert Document.open(path).convert(Shape) == Shape(150, True, True, ["prophets"])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("commandments", "comandments", "line 5: unknown key “comandments”; did you mean “commandments”?"),
        ('"Curiosity"', "Curiosity", "line 4: text needs quotes"),
        ('"Curiosity"', '"Curiosity', "line 4: a closing quote is missing"),
        ('"Curiosity"', '""', "line 4: The God is missing"),
        ("career = 2", 'career = "lots"', "line 11: “career” should be a whole number"),
        ("career = 2", "career = 7", "line 11: Career must be from 1 to 5, not 7"),
        ("career = 2", "career = 3", "line 9: Wrath, Career and Prophecy must share exactly 8"),
        ("wrath = 3\n", "", "line 9: “wrath” is missing"),
        ("prophecy = 3", "prophecy = 3\nWrath = 1", "line 13: “wrath” is given twice"),
        ("version = 1", "version = 2\nwings = 2", "line 2: made by a newer"),
        ('"prophet"', '"agent"', "line 1: its kind is “agent”"),
        ("god", '"\\u001b[2J"', "unknown key “?[2J”"),
    ],
)
def test_a_broken_file_is_named_with_its_line_and_cause(old, new, message):
    with pytest.raises(FileProblem, match=rf"^zoe\.toml.*{re.escape(message)}"):
        PROPHETS.read(put(TEXT.replace(old, new)))


def test_a_fault_in_a_later_scenario_names_that_line():
    text = (SAMPLES / "missions/recipe.toml").read_text(encoding="utf-8")
    with pytest.raises(FileProblem, match="line 14: “title” should be text"):
        MISSIONS.read(put(text.replace('"A retired food taster"', "true")))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, len(TEXT)), st.integers(0, 40), st.binary(max_size=6))
def test_damage_never_stops_the_other_files(start, length, junk):
    put(TEXT, "good.TOML.txt")
    put(TEXT.encode()[:start] + junk + TEXT.encode()[start + length :])
    listing = PROPHETS.list()
    assert ZOE in listing.items
    assert len(listing.entries) + len(listing.problems) == 2


@pytest.mark.parametrize("content", [b"", b"\x89PNG\0\0", b"a = " + b"[" * 9000, b"#" * 300_000], ids=len)
def test_what_is_no_sheet_at_all_is_reported(content):
    put(content)
    assert len(PROPHETS.list().problems) == 1


@pytest.mark.parametrize("content", ["name = ", "version = 2"])
def test_a_broken_or_newer_file_is_never_overwritten(content):
    path = put(content, "zoë-lantern.toml")
    PROPHETS.save(ZOE, replacing=path)
    assert path.read_text() == content
    assert PROPHETS.list().items == [ZOE]


def test_namesakes_are_both_kept_but_copies_are_not():
    for prophet in (ZOE, ZOE, replace(ZOE, god="Tea")):
        PROPHETS.save(prophet)
    assert sorted(prophet.god for prophet in PROPHETS.list().items) == ["Curiosity", "Tea"]


def test_a_failed_save_leaves_the_old_file_whole(monkeypatch):
    path = PROPHETS.save(ZOE)

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(FileProblem, match="No space left"):
        PROPHETS.save(replace(ZOE, god="Tea"), replacing=path)
    assert PROPHETS.read(path) == ZOE
    assert list(PROPHETS.folder.iterdir()) == [path]


def test_what_could_not_be_read_back_is_not_saved():
    with pytest.raises(FileProblem, match="twist is missing"):
        FLOCK.save(FlockEntry("Goose", ""))


@pytest.mark.parametrize(
    ("name", "stem"),
    [("CON", "con-x"), ("com¹", "com1-x"), ("../../a: b?", "a-b"), ("...", "x"), ("預言者", "預言者")],
)
def test_file_names_are_safe_on_windows(name, stem):
    assert file_stem(name, "x") == stem


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a." * 40_000 + "a = 1", "32 dotted parts"),
        ("x = {" + '"a" . ' * 40_000 + "a = 1}", "32 dotted parts"),
        ("[“a, " * 30_000, "line 1"),
        ("x = " + "[“a, " * 30_000, "line 1"),
        ("".join(f"k{n} = “a”\n" for n in range(300)), "too many lines"),
        ("\r" * 250_000, "empty"),
        ("name = 'a" + "\u0301\u0323" * 60_000 + "'", "missing"),
    ],
    ids=range(7),
)
def test_a_monstrous_file_gets_one_line(tmp_path, text, words):
    (tmp_path / "big.toml").write_bytes(text.encode())
    with pytest.raises(FileProblem, match=words) as problem:
        PROPHETS.read(tmp_path / "big.toml")
    assert len(str(problem.value)) < 200


def test_listing_again_reads_only_what_has_changed(monkeypatch):
    paths = [FLOCK.save(FlockEntry(name, "A twist")) for name in ("Ada", "Bo")]
    FLOCK.list()
    paths[1].write_text('name = "Cy"\ntwist = "Another"\n')
    opened, real = [], Document.open
    monkeypatch.setattr(Document, "open", lambda path: opened.append(path) or real(path))
    assert [entry.name for entry in FLOCK.list().items] == ["Ada", "Cy"] and opened == paths[1:]
