import re
import sys

import pytest
from msgspec.structs import fields

import engine
import net
from engine.games import GAME_KEYS, game_named
from engine.schema import schema
from net.storage.saves import list_saves
from tests.net.processes import ROOT, Program, headless

GUIDE = (ROOT / "docs" / "protocol.md").read_text("utf-8")


@pytest.mark.parametrize("package", [engine, net])
def test_the_guide_lists_exactly_the_promised_names(package):
    assert set(re.findall(rf"`{package.__name__}\.([a-zA-Z]\w+)", GUIDE)) == set(package.__all__)
    assert all(callable(getattr(package, name)) for name in package.__all__)


def test_every_promised_command_has_its_fields_and_needs_no_others():
    kinds = {kind.__struct_config__.tag: kind for game in GAME_KEYS for kind in schema(game).by_command}
    rows = re.findall(r"^\| `([a-z-]+)` \|(.*?)\|", GUIDE.split("### Commands")[1].split("\n## ")[0], re.M)
    assert len(rows) >= 21
    for tag, listed in rows:
        own = fields(kinds[tag])
        needed = {field.name for field in own if field.required}
        assert needed <= set(re.findall(r"\w+", listed)) <= {field.name for field in own}, tag


def test_the_guides_bot_plays_a_whole_game():
    (script,) = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)
    assert len(script.splitlines()) <= 20
    with headless("--game", "disconnect", "--players", 2) as host:
        arguments = "-c", script, "{}:{}".format(*host.address())
        with (
            Program(*arguments, command=[sys.executable]) as first,
            Program(*arguments, command=[sys.executable]) as second,
        ):
            assert (first.wait(120), second.wait()) == (0, 0)
    assert first.lines == second.lines and int(re.search(r"\d+", first.lines[0])[0]) > 20
    assert b"rained frogs" in next(list_saves()).path.read_bytes()


def test_a_table_is_classic_unless_a_preset_is_asked_for():
    for terms, options in (({}, "classic"), ({"preset": "party"}, "party")):
        session = net.play(bots=1, keep=False, **terms)
        session.close()
        assert set(session.table.options) == set(game_named("prophets").presets[options].options)
    with pytest.raises(net.TableError, match="choose from party, classic, campaign"):
        net.play(preset="long", keep=False)
