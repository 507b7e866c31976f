import pytest

from engine.fold import new_table
from engine.prophets.bumps import Bump
from engine.prophets.payment import Payment
from engine.prophets.turns.plan import StatePlan
from engine.schema import make_command

TABLE = new_table("prophets", "Table")


def test_a_command_is_made_from_its_tag_and_plain_values():
    bump = make_command(TABLE, "bump", die=3, payment=(1, 2))
    assert bump == Bump(3, Payment(plot=1, rewards=2)) and bump.tag == "bump"
    assert make_command(TABLE, "bump", die=3, payment=bump.payment) == bump
    assert make_command(TABLE, "state-plan", goal="Rain", steps=["Ask"]) == StatePlan("Rain", ("Ask",))


@pytest.mark.parametrize(
    ("tag", "fields", "words"),
    [
        ("defend", {}, "Dark Prophets has no command 'defend'"),
        ("place-bid", {}, "are: count"),
        ("place-bid", {"count": -1}, ">= 0"),
        ("place-bid", {"count": "2"}, "got `str`"),
        ("place-bid", {"count": object()}, "are: count"),
        ("concede", {"why": "No"}, "are: none"),
    ],
)
def test_a_mistake_in_a_command_is_named(tag, fields, words):
    with pytest.raises(ValueError, match=words):
        make_command(TABLE, tag, **fields)
