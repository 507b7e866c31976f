from engine.sandbox.moves import AddDice
from tests.game.driving import press
from tests.game.felt.sandbox import RED, reds


def test_r_throws_the_selection_or_else_all(ada):
    ada.room.move(AddDice(3, "ivory", (500, 480)), ada.seat)
    ada.settle()
    ada.drag((380, 420), (640, 560))
    press(ada.app, "r")
    ada.settle()
    assert len(ada.table.rules.faces) == 3
    ada.press((20, 110))
    ada.release((20, 110))
    press(ada.app, "r")
    ada.settle()
    assert len(ada.table.rules.faces) == 4


def test_chips_are_handled_by_keys_alone(ada):
    for _ in range(90):
        press(ada.app, "tab")
        if ada.screen.ui.focused == "7 red chips, worth 35":
            break
    press(ada.app, "return", "3", *["down"] * 4, "return")
    assert reds(ada.table) == {RED: 4, (200, 396): 3}
    press(ada.app, "return", "a", "tab", "escape")
    assert ada.table.count("red") == 7
    press(ada.app, "return", "a", "tab", "return")
    assert reds(ada.table) == {(200, 396): 3}
