import runpy
from pathlib import Path

import pytest

import assets

DOCS = Path(__file__).parents[2] / "docs"
MAKER = runpy.run_path(str(DOCS / "make_rules.py"))


@pytest.mark.parametrize("name", MAKER["PAGES"])
def test_the_rule_pages_are_current(name):
    made = MAKER["page"](*MAKER["PAGES"][name])
    assert (DOCS / name).read_text(encoding="utf-8") == made, "run python docs/make_rules.py"


@pytest.mark.parametrize("game", ["prophets", "disconnect"])
def test_every_ruling_is_listed_apart_from_the_designers_rules(game):
    rules, rulings = " ".join(MAKER["page"](game, "Title").split()).split("## Our rulings")
    for topic in assets.help_topics(game).values():
        assert all(ruling in rulings and ruling not in rules for ruling in topic.rulings)


@pytest.mark.parametrize("game", ["prophets", "disconnect", "sandbox"])
def test_help_starts_with_an_overview_and_ends_with_the_controls(game):
    keys = list(assets.help_topics(game))
    assert (keys[0], keys[-1]) == ("overview", "controls")
