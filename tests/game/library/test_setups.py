from pathlib import Path

import pytest
from click.testing import CliRunner

from engine.sandbox.moves import AddDice, DrawChips, LayOut, SetOut, TypedRoll
from engine.sandbox.setting_up import present_setup
from engine.sandbox.setup import ChipGroup, DiceGroup
from game.cli import tables
from game.library import FileProblem
from game.library.setups import SETUPS, find_setup, shipped
from tests.engine.sandbox.kit import ADA, KIT, laid_out
from tests.engine.tables import do, table_of

SAMPLE = Path(__file__).parents[2] / "saves" / "library" / "setups" / "night.toml"


def lying(table):
    dice = sorted((d.at, d.kind, d.colour, d.face, d.yaw % 360) for d in table.felt.dice if not d.cup)
    return dice, sorted((stack.at, stack.chips) for stack in table.felt.held_by(""))


@pytest.mark.parametrize("key", ["yacht", "liars-dice", "poker-chips", "farkle", "rpg-dice", "free-play"])
def test_a_shipped_setup_seats_eight_and_says_how_to_play(key):
    table = laid_out(setup=shipped()[key], players=8)
    assert table.rules.setup.how and table.felt.pieces
    assert all(table.felt.box.holds(piece.at) for piece in table.felt.pieces)


def test_free_play_is_what_set_out_has_always_laid():
    table = do(table_of("sandbox", 1), ADA, SetOut())
    assert (table.rules.setup, len(table.felt.pieces)) == (shipped()["free-play"], 18)


def test_the_stored_sample_reads_whole():
    setup = SETUPS.read(SAMPLE)
    assert (setup.name, setup.values, setup.markers) == (
        "Zoë’s night",
        (("white", 1), ("red", 5)),
        ("Dealer",),
    )
    assert setup.buy_in == (ChipGroup("red", 4),) and setup.chips == (ChipGroup("white", 3, (100, 200)),)
    assert setup.dice == (DiceGroup("d20", 1, "onyx", (300, 200), 17, 40),) and setup.cup == (
        DiceGroup(count=2),
    )
    assert (setup.pad, setup.pad_grows, setup.points, setup.rolls) == (("Luck",), True, (50,), ("3d6",))
    assert setup.places and setup.pot and setup.blurb and setup.how


def test_the_present_table_is_kept_and_laid_out_again_as_it_lay():
    table = laid_out(
        AddDice(2, "casino-red", kind="d%"), DrawChips("red", 4, (60, 200)), DrawChips("green", 2, (60, 200))
    )
    table = do(table, ADA, TypedRoll(notation="2d8"))
    kept = SETUPS.read(SETUPS.save(present_setup(table, "Mine")))
    assert lying(do(table, ADA, LayOut(kept))) == lying(table)
    assert (kept.buy_in, kept.cup, kept.pad, kept.rolls) == (KIT.buy_in, KIT.cup, KIT.pad, ("2d8",))
    assert find_setup("mine").item == kept


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('dice = [{ kind = "d7" }]', "“kind” cannot be"),
        ("dice = [{ count = 300 }]", "at most 80 dice"),
        ("dice = [{ face = 7 }]", "faces from 1 to 6"),
        ('dice = [{ colour = "plaid" }]', "one of these colours"),
        ("cup = [{ count = 11 }]", "at most 10 dice"),
        ("values = { white = 2, red = 5 }", "multiple of 2"),
        ("values = { pink = 2 }", "unknown key “pink”"),
        ("buy_in = { white = 70 }", "at most 500 chips"),
        ('rolls = ["3d7"]', "no d7"),
        ('markers = ["Turn", "Turn"]', "same name"),
        ('marker = ["Turn"]', "did you mean “markers”"),
    ],
)
def test_a_bad_file_is_reported_with_its_line(line, words, tmp_path):
    (path := tmp_path / "bad.toml").write_text(f'name = "Bad"\n{line}\n', encoding="utf-8")
    with pytest.raises(FileProblem) as problem:
        SETUPS.read(path)
    assert words in str(problem.value) and problem.value.line == 2


@pytest.mark.parametrize("name", ["liars-dice", "Liar's Dice", "Liar’s dice", "LIARS_DICE"])
def test_a_setup_is_found_however_its_name_is_typed(name):
    assert find_setup(name).item == shipped()["liars-dice"]


def test_the_command_line_opens_a_setup_or_says_why_not(monkeypatch):
    opened = []
    monkeypatch.setattr(
        "game.launch.play", lambda game, _bots, _preset, setup: opened.append((game, setup.name))
    )
    run = CliRunner().invoke
    assert run(tables.play, ["--setup", str(SAMPLE)]).exit_code == 0
    assert opened == [("sandbox", "Zoë’s night")]
    assert "the setups are free-play, yacht" in run(tables.play, ["--setup", "chess"]).output
    assert "cannot be read" in run(tables.host, ["--setup", "gone.toml"]).output
    assert "for the sandbox" in run(tables.play, ["--setup", "yacht", "--game", "prophets"]).output
