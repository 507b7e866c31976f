"""Bets, pots and the accounts."""

from collections.abc import Callable
from functools import partial

from engine.records import Command, SeatId
from engine.sandbox import accounts
from engine.sandbox.holders import holder_name, own_holder, pile_of, pot_holder, pots, worth
from engine.sandbox.pots import AddSidePot, AwardPot, Bet, BuyIn, Pay, shares
from engine.sandbox.rack import DrawChips, MakeChange, ReturnChips
from game.prompts.context import Context
from game.prompts.nodes import Button, Column, Dialog, Grow, Node, Row, Rule, Sized, Text, TextField
from game.prompts.sandbox.drafts import SandboxDrafts
from game.prompts.sandbox.typed import try_send, with_number
from game.prompts.wording import capital, name

TAPPED_CHIPS = 5


def controls(at: Context, drafts: SandboxDrafts, seat: SeatId) -> list[Node]:
    table, setup = at.table, at.table.rules.setup
    newest, held = pots(table)[-1], worth(table, str(seat))
    # The last bet comes last, so that betting does not put another amount under the finger.
    amounts = dict.fromkeys(filter(None, (*map(setup.value, setup.colours[:3]), table.rules.last_bet)))
    bets = [
        at.button(
            f"Bet {amount:,}",
            seat,
            Bet(amount),
            key=f"bet:{amount}",
            hotkey="c" if amount == table.rules.last_bet else None,
        )
        for amount in amounts
    ]
    return [
        *([Sized(_amount_field(at, "bet", "Type a bet", seat, Bet), width=130)] if at.typing else []),
        *bets,
        at.button("All in", seat, Bet(held), key="All in"),
        at.button(
            f"Take {holder_name(table, pot_holder(newest))}",
            seat,
            AwardPot((seat,), newest),
            hotkey="w",
            key="Take the pot",
        ),
        Button(
            "Split…",
            partial(open_pot, at, drafts, newest),
            hint="Split a pot, or open a side pot",
            hotkey="s",
        ),
    ]


def open_pot(at: Context, drafts: SandboxDrafts, pot: int) -> None:
    at.open_dialog(partial(_pot_dialog, drafts, [pot], []))


def _pot_dialog(
    drafts: SandboxDrafts, chosen: list[int], winners: list[SeatId], at: Context
) -> Dialog | None:
    table, seat, pot = at.table, drafts.seat(at), chosen[0]
    if pot not in pots(table):
        return None

    def toggle(each: SeatId) -> None:
        (winners.remove if each in winners else winners.append)(each)

    parts = dict(zip(winners, shares(table, pot, len(winners)), strict=True)) if winners else {}
    tabs = [
        Button(
            capital(holder_name(table, pot_holder(each))),
            partial(chosen.__setitem__, 0, each),
            selected=each == pot,
        )
        for each in pots(table)
    ]
    people = [
        Button(
            name(at, each) + (f": {parts[each]:,}" if each in parts else ""),
            partial(toggle, each),
            selected=each in winners,
            hotkey=str(number),
            key=f"winner:{each}",
        )
        for number, each in enumerate(table.playing, 1)
    ]
    halves = [
        at.closing_button(
            capital(at.names((seat, each))),
            seat,
            AwardPot((each, seat), pot),
            key=f"halve:{each}",
            compact=True,
        )
        for each in table.playing
        if each != seat
    ]
    side = [
        Grow(_amount_field(at, "side-pot", "How much of the newest pot goes in it", seat, AddSidePot))
        if at.typing
        else None,
        at.closing_button("Open it empty", seat, AddSidePot()),
    ]
    body = [
        Row(tabs) if len(tabs) > 1 else None,
        Text("Who won it? Odd chips go to whoever you pick first.", "small", "dim"),
        Row([Grow(each, minimum=140) for each in people]),
        Column([Text("Or halve it at once", "small", "dim"), Row(halves, gap=4)]) if halves else None,
        Rule(),
        Text("A new side pot", "label", "dim"),
        Row(side),
    ]
    give = at.closing_button(
        "Split it" if len(winners) > 1 else "Give it",
        seat,
        AwardPot(tuple(winners), pot),
        primary=True,
        key="Award",
    )
    title = f"{capital(holder_name(table, pot_holder(pot)))}: {worth(table, pot_holder(pot)):,}"
    return at.dialog(title, Column(body), give)


def accounts_dialog(drafts: SandboxDrafts, at: Context) -> Dialog:
    table, seat = at.table, drafts.seat(at)

    def line(*cells: str, heading: bool = False) -> Node:
        texts = [
            Text(cell, "label" if heading else "body", align="right" if n else "left", max_lines=1)
            for n, cell in enumerate(cells)
        ]
        return Row([Grow(text, weight=1 if n else 1.6) for n, text in enumerate(texts)], wrap=False)

    lines = [
        line(
            holder_name(table, str(each.seat)),
            *(f"{amount:,}" for amount in (each.bought, each.cashed, worth(table, str(each.seat)))),
            f"{won:+,}" if (won := accounts.winnings(table, each)) else "0",
        )
        for each in table.rules.accounts
    ]
    owed = [
        Text(f"{debt.debtor} owes {debt.creditor} {debt.amount:,}.", bold=True)
        for debt in accounts.debts(table)
    ]
    stray = accounts.unsettled(table)
    where = "is still in a pot or on the felt" if stray > 0 else "was never bought"
    warning = f"{abs(stray):,} {where}, so nobody can settle up yet."
    buying = [
        at.button("Buy in again", seat, BuyIn()) if table.rules.setup.buy_in else None,
        Grow(_amount_field(at, "buy-in", "Or type an amount to buy", seat, BuyIn, close=False))
        if at.typing
        else None,
    ]
    body: list[Node | None] = [
        line("Player", "Bought", "Cashed in", "Holds", "Won", heading=True),
        *lines,
        Rule(),
        *([Text(warning)] if stray else owed or [Text("Nobody owes anything.")]),
        Row(buying) if seat else None,
    ]
    return at.dialog("Accounts", Column(body, gap=5), back="Close")


def rack_dialog(drafts: SandboxDrafts, at: Context) -> Dialog:
    """What dragging to and from the rack does, as buttons."""
    table, seat = at.table, drafts.seat(at)
    holder = own_holder(table, seat)

    def line(colour: str) -> Node:
        pile = pile_of(colour, holder)
        top = next((stack.id for stack in table.felt.stacks if stack.pile == pile), 0)
        buttons = [
            at.button(f"Take {TAPPED_CHIPS}", seat, DrawChips(colour, TAPPED_CHIPS), key=f"take:{colour}"),
            *([at.button("Change one", seat, MakeChange(top), key=f"change:{colour}")] if top else []),
            *([at.button("Put one back", seat, ReturnChips(top, 1), key=f"return:{colour}")] if top else []),
        ]
        label = f"{colour.title()}, worth {table.rules.setup.value(colour):,}: {table.count(pile)}"
        return Row([Grow(Text(label), minimum=170), *buttons])

    return at.dialog("The rack", Column([line(colour) for colour in table.rules.setup.colours]), back="Close")


def place_lines(at: Context, seat: SeatId, other: SeatId) -> list[Node]:
    held = Text(f"Chips worth {worth(at.table, str(other)):,}.")
    if other == seat or not (seat and at.typing):
        return [held]
    return [held, _amount_field(at, "pay", f"Pay {name(at, other)} an amount", seat, lambda n: Pay(n, other))]


def _amount_field(
    at: Context,
    key: str,
    placeholder: str,
    seat: SeatId,
    command: Callable[[int], Command],
    close: bool = True,
) -> TextField:
    def act(amount: int) -> str | None:
        return "Give an amount above 0." if amount < 1 else try_send(at, seat, command(amount), close)

    return TextField(key, placeholder, limit=12, on_submit=with_number(at, key, act))
