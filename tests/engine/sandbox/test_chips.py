import pytest
from msgspec.structs import replace

from engine.fold import Move, evolve
from engine.handling import MoveChips
from engine.sandbox import accounts
from engine.sandbox.claims import StacksClaimed
from engine.sandbox.holders import counts, pots, worth
from engine.sandbox.moves import (
    AddSidePot,
    AlterSetup,
    AwardPot,
    Bet,
    BuyIn,
    ClearFelt,
    DrawChips,
    LayOut,
    MakeChange,
    Pay,
    ReturnChips,
    TidyUp,
)
from engine.sandbox.setup import ChipGroup
from engine.seats import Remove
from engine.spilling import TossChips
from engine.table import why_not
from tests.engine.sandbox.kit import ADA, BO, CY, KIT, laid_out, told
from tests.engine.tables import do, joined

POKER = replace(KIT, cup=(), dice=(), pad=(), pad_grows=False)


def poker(*commands, **terms):
    return laid_out(*commands, setup=POKER, **terms)


def worths(table, *holders):
    return [worth(table, str(holder)) for holder in holders]


def stack_of(table, pile):
    return table.felt.stacks_of(pile)[0]


def test_only_its_player_takes_from_a_place():
    table = poker()
    reds = stack_of(table, "red:1").id
    for command in (MoveChips(reds, 1, 400, 300), ReturnChips(reds, 1), MakeChange(reds)):
        assert why_not(table, BO, command) == "Those chips are Ada’s."
    for command in (ClearFelt(), LayOut(KIT), AlterSetup(KIT)):
        assert "owns the table" in why_not(table, BO, command)


def test_chips_become_the_holders_where_a_hand_leaves_them():
    table = poker()
    layout = table.felt.layout
    table = do(table, ADA, MoveChips(stack_of(table, "red:1").id, 3, *layout.zones[0].box.centre))
    assert worths(table, ADA, "pot") == [85, 15] and told(table) == ["Ada puts 15 in the pot"]
    table = do(table, BO, MoveChips(stack_of(table, "red:pot").id, 2, *layout.home("red:3")))
    assert worths(table, CY, "pot") == [110, 5] and told(table) == ["Bo moves 10 from the pot to Cy"]
    table = do(table, CY, MoveChips(stack_of(table, "green:3").id, 1, 60, 200))
    assert worths(table, CY, "pot") == [85, 30]


def test_a_claim_replays_its_counts_even_if_the_stacks_have_other_ids():
    table = evolve(poker(), Move(ADA, (StacksClaimed((999,), "pot", ("red:1", "green:1")),)))
    assert worths(table, ADA, "pot") == [70, 30]


def test_with_no_pot_chips_set_down_on_the_bare_felt_are_anyones():
    table = laid_out(setup=replace(POKER, pot=False))
    table = do(table, CY, MoveChips(stack_of(table, "green:3").id, 1, 60, 200))
    assert worths(table, CY, "") == [75, 25]


def test_a_toss_that_falls_short_of_the_pot_is_still_a_bet():
    table = poker()
    table = do(table, ADA, TossChips(((stack_of(table, "red:1").id, 2),), 120, 300, 0, -500))
    assert worths(table, ADA, "pot", "") == [90, 10, 0]


@pytest.mark.parametrize("amount", range(1, 101, 3))
def test_any_bet_is_paid_exactly_with_change_from_the_rack(amount):
    table = poker(Bet(amount))
    assert worths(table, ADA, "pot") == [100 - amount, amount]
    assert told(table) == [f"Ada puts {amount} in the pot"]


def test_a_bet_that_cannot_be_paid_says_why():
    assert why_not(poker(), ADA, Bet(101)) == "Ada has only 100."
    fives = laid_out(setup=replace(POKER, values=POKER.values[1:]))
    assert "multiple" in why_not(fives, ADA, Bet(7))


def test_the_rack_changes_chips_down_or_up():
    table = poker()
    down = do(table, ADA, MakeChange(stack_of(table, "green:1").id))
    up = do(table, ADA, MakeChange(stack_of(table, "red:1").id, 5))
    assert (list(counts(down, "1").values()), list(counts(up, "1").values())) == ([0, 10, 2], [0, 0, 4])
    small = poker(DrawChips("white", 1))
    assert "no smaller chip" in why_not(small, ADA, MakeChange(stack_of(small, "white:1").id))


def test_a_split_pot_gives_the_odd_chip_to_the_first_named():
    table = poker(Bet(25), AwardPot((CY, BO)))
    assert worths(table, ADA, BO, CY, "pot") == [75, 112, 113, 0]


def test_bets_go_to_the_newest_side_pot_which_goes_once_it_is_won():
    table = poker(Bet(30), AddSidePot(10), Bet(5))
    assert worths(table, "pot", "pot1") == [20, 15] and told(table) == ["Ada puts 5 in side pot 1"]
    table = do(table, BO, AwardPot((BO,), 1))
    assert pots(table) == (0,) and worths(table, BO, "pot") == [115, 20]


def test_tidying_neatens_each_place_by_itself():
    table = poker(Bet(37), Pay(9, BO))
    tidy = do(table, CY, TidyUp())
    assert tidy.chips == table.chips and told(tidy) == ["Cy tidies up"]
    assert all(tidy.felt.layout.holder_at(stack.at) == stack.holder for stack in tidy.felt.stacks)


def test_the_accounts_say_who_owes_whom_even_after_a_player_has_left():
    table = do(poker(BuyIn(), Bet(130)), BO, Bet(20))
    assert accounts.unsettled(table) == 150
    table = do(do(table, CY, AwardPot((CY,))), CY, Remove(CY))
    assert told(table) == ["Cy cashes in 250"] and accounts.unsettled(table) == 0
    assert accounts.debts(table) == [accounts.Debt("Ada", "Cy", 130), accounts.Debt("Bo", "Cy", 20)]
    assert accounts.debts(do(table, ADA, ClearFelt())) == accounts.debts(table)


def test_a_latecomer_buys_in_and_everyones_chips_move_with_their_places():
    table = poker(Bet(10), players=4)
    for name in ("Ed", "Flo", "Gus", "Hal"):
        table = joined(table, name)
    assert worths(table, *table.playing) == [90, *[100] * 7]
    assert all(table.felt.layout.holder_at(stack.at) == stack.holder for stack in table.felt.stacks)


def test_change_is_refused_when_the_felt_is_full():
    table = laid_out(setup=replace(POKER, chips=(ChipGroup("white", 400),)), players=1)
    table = do(table, ADA, DrawChips("white", 92, (100, 200)))
    assert "at most 500 chips" in why_not(table, ADA, Bet(1))
