import pytest

from engine.dice import Throw
from engine.fairness import chance_if_fair, face_counts, verdict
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
    assert face_counts(bo.moves()) == {2: (0, 0, 0, 0, 0, 3)}
