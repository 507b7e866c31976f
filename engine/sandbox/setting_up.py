"""The whole table at once: laying out a setup, altering it, tidying and clearing, and who comes and goes."""

from itertools import groupby
from typing import Literal, assert_never

from msgspec.structs import replace

from engine.chips import BANK, ChipsMoved, holder_of, kind_of
from engine.dice import MOST_ON_FELT, DiceLaid, arrange_dice, clear_dice
from engine.felt import stacks
from engine.felt.die_kinds import DIE_KINDS
from engine.felt.pieces import Die
from engine.felt.room import distance_squared, spot_for_die
from engine.handling import ChipsTidied
from engine.procedure import Events, Procedure
from engine.records import NOBODY, Command, Event, Refusal, SeatId
from engine.sandbox.accounts import AccountOpened
from engine.sandbox.cups import cup_dice, laid_by_cup
from engine.sandbox.dice import open_dice
from engine.sandbox.free_play import FREE_PLAY
from engine.sandbox.holders import LOOSE, counts, pot_holder, pots, seat_of
from engine.sandbox.paying import crowding_problem, handed
from engine.sandbox.pots import usual_buy_in
from engine.sandbox.setup import ChipGroup, DiceGroup, Setup
from engine.sandbox.state import SandboxRules, SandboxTable
from engine.sandbox.throws import offered_rolls
from engine.seats import owner_problem

_DICE_IN_A_ROW = 15


class LayOut(Command, frozen=True, tag="lay-out"):
    """Put everything away, and start afresh with a setup."""

    timing = "free"
    needs_seat = False
    setup: Setup


class AlterSetup(Command, frozen=True, tag="alter-setup"):
    """Add or take away places, pots, cups, markers or rows of the pad. Play goes on with the same pieces."""

    setup: Setup


class SetOut(Command, frozen=True, tag="set-out"):
    """Put the setup's chips and dice on a bare felt."""


class TidyUp(Command, frozen=True, tag="tidy-up"):
    """Stack each holder's chips by colour, and line up the dice."""


class ClearFelt(Command, frozen=True, tag="clear-felt"):
    """Put every chip and die away. Players are credited with the chips that they held."""


class SetupChosen(Event, frozen=True, tag="setup-chosen"):
    seat: SeatId
    setup: Setup
    afresh: bool


class FeltArranged(Event, frozen=True, tag="felt-arranged"):
    seat: SeatId
    how: Literal["tidied", "cleared"]


class PiecesSetOut(Event, frozen=True, tag="pieces-set-out"):
    """The setup's loose chips and dice now lie on the felt."""


class CupGiven(Event, frozen=True, tag="cup-given"):
    seat: SeatId


SetupCommand = LayOut | AlterSetup | SetOut | TidyUp | ClearFelt
SetupEvent = SetupChosen | FeltArranged | PiecesSetOut | CupGiven


def is_bare(table: SandboxTable) -> bool:
    return not (table.felt.stacks or table.felt.dice)


def check(table: SandboxTable, seat: SeatId, command: SetupCommand) -> Refusal | None:
    setup = table.rules.setup
    # These reach into other players' places and cups.
    not_yours = owner_problem(table, seat) if setup.places or setup.cup else None
    match command:
        case LayOut():
            return not_yours or command.setup.problem()
        case AlterSetup():
            return not_yours or command.setup.problem() or _values_problem(table, command.setup)
        case SetOut():
            return not_yours or (None if is_bare(table) else "Clear the felt first.")
        case TidyUp() | ClearFelt() if is_bare(table):
            return "There is nothing on the felt."
        case TidyUp() | ClearFelt():
            return not_yours if isinstance(command, ClearFelt) else None
        case _:
            assert_never(command)


def decide(table: SandboxTable, seat: SeatId, command: SetupCommand) -> Events:
    match command:
        case LayOut():
            returned = [ChipsMoved(pile, BANK, count) for pile, count in table.chips.piles.items()]
            return [*clear_dice(table.felt.dice), *returned, SetupChosen(seat, command.setup, afresh=True)]
        case AlterSetup():
            return [SetupChosen(seat, command.setup, afresh=False)]
        case SetOut():
            setup = table.rules.setup
            return [SetupChosen(seat, FREE_PLAY if setup == Setup() else setup, afresh=True)]
        case TidyUp():
            return [*_tidied(table), FeltArranged(seat, "tidied")]
        case ClearFelt():
            holders = dict.fromkeys(map(holder_of, table.chips.piles))
            cashed = [
                event for each in holders for event in handed(table, seat, counts(table, each), each, BANK)
            ]
            return [FeltArranged(seat, "cleared"), *clear_dice(table.felt.dice), *cashed]
        case _:
            assert_never(command)


def advance(table: SandboxTable) -> Events:
    """Bring the pieces into line with the setup and the seats, one step at a time."""
    rules = table.rules
    if rules.pieces_due:
        return [*_loose_pieces(table), PiecesSetOut()]
    holders = {LOOSE, *map(pot_holder, pots(table)), *(map(str, table.playing) if rules.setup.places else ())}
    for holder in dict.fromkeys(map(holder_of, table.chips.piles)):
        if holder not in holders:
            left = seat_of(holder) not in (NOBODY, *table.playing)
            return handed(table, NOBODY, counts(table, holder), holder, BANK if left else LOOSE)
    cups = table.playing if rules.setup.cup else ()
    if cupless := [die for die in table.felt.dice if die.cup and die.cup not in cups]:
        return clear_dice(cupless)
    tray = table.felt.layout.tray
    if stranded := [die for die in open_dice(table) if not tray.holds(die.at)]:
        return [arrange_dice(table.felt, stranded, tray.centre)]
    return next(filter(None, (_equipped(table, seat) for seat in table.playing)), [])


def evolve(table: SandboxTable, event: SetupEvent) -> SandboxTable:
    rules = table.rules
    match event:
        case SetupChosen(afresh=True):
            return replace(
                table, rules=SandboxRules(event.setup, recent_rolls=rules.recent_rolls, pieces_due=True)
            )
        case SetupChosen(setup=setup):
            return table.with_rules(
                setup=setup, side_pots=rules.side_pots * setup.pot, cups=rules.cups * bool(setup.cup)
            )
        case PiecesSetOut():
            return table.with_rules(pieces_due=False)
        case CupGiven():
            return table.with_rules(cups=(*rules.cups, event.seat))
        case FeltArranged():
            return table
        case _:
            assert_never(event)


def present_setup(table: SandboxTable, name: str) -> Setup:
    """A setup that lays out the loose pieces just as they lie now."""
    dice = tuple(DiceGroup(d.kind, 1, d.colour, d.at, d.face, d.yaw % 360) for d in open_dice(table))
    chips = tuple(
        ChipGroup(kind_of(pile), len(list(run)), stack.at)
        for stack in table.felt.stacks
        if stack.holder == LOOSE
        for pile, run in groupby(stack.chips)
    )
    return replace(table.rules.setup, name=name, dice=dice, chips=chips, rolls=tuple(offered_rolls(table)))


def _values_problem(table: SandboxTable, setup: Setup) -> Refusal | None:
    if not set(map(kind_of, table.chips.piles)) <= set(setup.colours):
        return "Every colour that is on the felt needs a value."
    if setup.values != table.rules.setup.values and any(each.bought for each in table.rules.accounts):
        return "Chips have been bought at these values: lay a setup out afresh to change them."
    return None


def _equipped(table: SandboxTable, seat: SeatId) -> list[Event]:
    """A seat's buy-in and its cup, if the felt has room for them."""
    rules = table.rules
    if rules.setup.places and all(account.seat != seat for account in rules.accounts):
        bought = handed(table, seat, usual_buy_in(table), BANK, str(seat))
        return [AccountOpened(seat), *([] if crowding_problem(table, bought) else bought)]
    if rules.setup.cup and seat not in rules.cups:
        dice = _new_dice(table, rules.setup.cup)[: MOST_ON_FELT - len(table.felt.dice)]
        return [CupGiven(seat), *laid_by_cup(table, seat, dice)]
    return laid_by_cup(table, seat, cup_dice(table, seat))


def _new_dice(table: SandboxTable, groups: tuple[DiceGroup, ...]) -> list[Die]:
    each = [group for group in groups for _ in range(group.count)]
    return [
        Die(
            table.felt.next_id + n,
            NOBODY,
            *(g.at or (0, 0)),
            g.face or n % 4 + 1,
            g.turned % 360,
            colour=g.colour,
            kind=g.kind,
        )
        for n, g in enumerate(each)
    ]


def _loose_pieces(table: SandboxTable) -> list[Event]:
    setup, felt = table.rules.setup, table.felt
    unplaced = []
    for die in _new_dice(table, setup.dice):
        if die.at == (0, 0):
            unplaced.append(die)
        else:
            # Thrown dice may rest closer together than a hand would lay them, and a kept table shows that.
            apart = all(distance_squared(die.at, other.at) > (die.size * 2 // 3) ** 2 for other in felt.dice)
            fits = apart and felt.layout.tray.inset(die.size // 3).holds(die.at)
            x, y = die.at if fits else spot_for_die(felt, die.at, die.size)
            felt = replace(felt, dice=(*felt.dice, replace(die, x=x, y=y)))
    rows = (
        arrange_dice(felt, unplaced, felt.layout.tray.centre, min(len(unplaced), 8)).dice if unplaced else ()
    )
    laid: list[Event] = [DiceLaid(felt.dice + rows)] if setup.dice else []
    return [*laid, *(ChipsMoved(BANK, group.colour, group.count, at=group.at) for group in setup.chips)]


def _tidied(table: SandboxTable) -> Events:
    felt, kinds = table.felt, list(DIE_KINDS)
    dice = sorted(
        open_dice(table), key=lambda die: (not die.kept, kinds.index(die.kind), die.colour, die.face)
    )
    stacked = stacks.sent_home(replace(felt, dice=()), felt.stacks)
    laid = (
        [arrange_dice(stacked, dice, felt.layout.tray.centre, min(len(dice), _DICE_IN_A_ROW))] if dice else []
    )
    # The chips go home twice: first from under the dice's rows, then to spots that dice have left.
    piles = tuple(table.chips.piles)
    return [ChipsTidied(piles), *laid, ChipsTidied(piles)]


PROCEDURE = Procedure(
    commands=SetupCommand, events=SetupEvent, check=check, decide=decide, evolve=evolve, advance=advance
)
