from types import SimpleNamespace

import pytest

from engine.dice import DiceThrown, Throw
from engine.fairness import chance_if_fair, face_counts, verdict
from engine.felt.pieces import Die
from engine.sandbox.moves import AddDice
from net.in_process import InProcessTable


@pytest.mark.parametrize(("spread", "chance"), [(4.351, 0.5), (11.070, 0.05), (20.515, 0.001)])
def test_chances_match_the_chi_squared_table(spread, chance):
    off = (spread * 1000 / 2) ** 0.5
    assert chance_if_fair([1000 + off, 1000 - off, 1000, 1000, 1000, 1000]) == pytest.approx(
        chance, rel=0.002
    )


def test_verdicts():
    assert "Too few" in verdict([0, 0, 0, 0, 0, 9])
    assert "As even" in verdict([9, 11, 10, 12, 8, 10])
    assert "More uneven" in verdict([5, 5, 5, 5, 5, 40])


def test_faces_are_counted_for_whoever_threw_them():
    room = InProcessTable("sandbox", draw=lambda below: 5)
    room.join("Ada")
    bo = room.join("Bo")
    room.move(AddDice(3), 1)
    room.move(Throw(300, 300, 0, 0, (1, 2, 3)), 2)
    bo.poll()
    assert face_counts(bo.moves()) == {(2, "d6"): {"1": 0, "2": 0, "3": 0, "4": 0, "5": 0, "6": 3}}


@pytest.mark.parametrize(("faces", "spread"), [(3, 5.991), (4, 7.815), (10, 16.919), (20, 30.144)])
def test_other_dice_match_the_chi_squared_table_at_one_in_twenty(faces, spread):
    off = (spread * 1000 / 2) ** 0.5
    assert chance_if_fair([1000 + off, 1000 - off] + [1000] * (faces - 2)) == pytest.approx(0.05, rel=0.002)


def test_each_kind_is_counted_apart_by_what_its_faces_show():
    dice = tuple(
        Die(1, 1, 0, 0, face, kind=kind) for kind, face in [("dF", 1), ("dF", 2), ("d%", 10), ("d20", 20)]
    )
    counts = face_counts([SimpleNamespace(events=[DiceThrown(1, dice)])])
    assert counts[1, "dF"] == {"−": 2, "0": 0, "+": 0}
    assert (counts[1, "d%"]["00"], counts[1, "d20"]["20"], len(counts[1, "d20"])) == (1, 1, 20)
