"""Every action of the free table in the window, by keyboard alone and by touch alone."""

from types import SimpleNamespace

import pygame
import pytest

from engine.sandbox import pad
from engine.sandbox.cups import cup_dice, is_down
from engine.sandbox.holders import pots, worth
from engine.sandbox.markers import marker_holder
from game.library.setups import SETUPS, shipped
from game.widgets import Key
from tests.engine.sandbox.kit import ADA, BO, laid_out
from tests.game.driving import tap, type_text
from tests.game.prompts.desk import Desk


class Hands:
    """Somebody at a shared screen, who names controls by their label or key."""

    def __init__(self, setup):
        self.desk = Desk(SimpleNamespace(table=laid_out(setup=shipped()[setup], players=2)), (ADA, BO))
        self.app, self.ui = self.desk.app, self.desk.screen.ui

    @property
    def table(self):
        return self.desk.room.table


class Keys(Hands):
    def use(self, *names):
        for name in names:
            self._tab_to(name)
            self.desk.press("return")

    def write(self, field, text):
        self._tab_to(field)
        type_text(self.app, text)
        self.desk.press("return")

    def _tab_to(self, name):
        for _ in range(80):
            if (focused := self.ui._stage.focused) and focused is self.ui._box(name):
                return
            self.desk.screen.handle(Key(pygame.K_TAB))  # Without a frame for each, to be quick.
        raise AssertionError(f"Tab never reaches {name!r} among {self.ui.labels()}")


class Finger(Hands):
    def use(self, *names):
        self.desk.tap(*names)

    def write(self, field, text):
        self.use(field)
        keys = self.app.keyboard.ui
        for key in (*text, "Enter"):
            if not keys.find(key):
                tap(self.app, keys, "signs")
            tap(self.app, keys, key)
        if self.desk.settle().app.keyboard.height:
            tap(self.app, keys, "Hide")
        self.desk.settle()


@pytest.fixture(params=[Keys, Finger])
def sitting_at(request):
    return request.param


def test_dice_are_thrown_kept_and_scored(sitting_at):
    hands = sitting_at("yacht")
    hands.use("Throw", "keep:1", "Throw")
    assert len(hands.table.rules.faces) == 4
    hands.use("Score…", "Ones")
    hands.write("score", "3")
    hands.use("pass:Turn")
    assert (pad.total(hands.table, ADA), marker_holder(hands.table, "Turn")) == (3, BO)


def test_dice_are_typed_added_set_and_put_away(sitting_at):
    hands = sitting_at("rpg-dice")
    hands.write("roll", "d%+1")
    assert hands.table.rules.result.notation == "d%+1"
    hands.use("Dice…", "add:d8")
    added = hands.table.felt.dice[-1]
    hands.use(f"die:{added.id}", "7")
    assert (added.kind, hands.table.felt.die(added.id).face) == ("d8", 7)
    hands.use("Dice…", f"die:{added.id}", "Put it away")
    assert hands.table.felt.die(added.id) is None


def test_cups_are_shaken_peeked_under_and_lifted(sitting_at):
    hands = sitting_at("liars-dice")
    hands.use("Shake", "Peek")
    seen = [words for words in hands.desk.screen.ui.texts() if words.isdigit()]
    hands.use("Cover them", "Lift")
    assert seen == sorted((die.label for die in cup_dice(hands.table, ADA)), reverse=True)
    hands.use("Play as", "Lose a die")
    assert len(cup_dice(hands.table, BO)) == 4 and not is_down(hands.table, BO)


def test_chips_are_bet_split_changed_and_bought(sitting_at):
    hands = sitting_at("poker-chips")
    hands.write("bet", "30")
    hands.use("Split…")
    hands.write("side-pot", "10")
    hands.use("Split…", "winner:2", "Award", "Split…", "halve:2")
    assert (worth(hands.table, "1"), worth(hands.table, "2"), pots(hands.table)) == (480, 520, (0,))
    hands.use("Rack…", "change:black", "Close", "Accounts…", "Buy in again")
    assert (worth(hands.table, "1"), hands.table.count("black:1")) == (980, 5)


def test_a_setup_is_chosen_altered_and_kept(sitting_at):
    hands = sitting_at("liars-dice")
    hands.use("Play as", "Games…", "Farkle", "Games…", "Alter or keep this table…", "A pot")
    hands.write("setup-name", "ours")
    (kept,) = SETUPS.list().entries
    assert (kept.item.name, kept.item.pot, kept.item.pad_grows) == ("ours", True, True)


def test_a_move_is_taken_back(sitting_at):
    hands = sitting_at("poker-chips")
    hands.use("Bet 5", "Take back…", "“Ada puts 5 in the pot”", "Agree")
    assert worth(hands.table, "pot") == 0


def test_a_finger_drags_chips_to_the_pot_and_a_cup_to_the_middle():
    desk = Finger("poker-chips").desk
    felt = desk.room.table.felt
    desk.swipe(felt.stacks_of("green:2")[0].top, felt.layout.zones[0].box.centre)
    assert worth(desk.room.table, "2") == 475
    desk = Finger("liars-dice").desk
    cup = desk.prop("cup:2").box.centre
    assert is_down(desk.swipe(cup, (500, 250)).room.table, BO)
    assert desk.swipe(cup, (500, 250)).room.table.rules.lifted == (BO,)
