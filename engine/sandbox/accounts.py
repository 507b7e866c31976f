"""What each player has bought and cashed in, and who owes whom at the end."""

from dataclasses import dataclass
from typing import assert_never

from msgspec.structs import replace

from engine.chips import BANK
from engine.procedure import Procedure
from engine.records import NOBODY, Event, SeatId
from engine.sandbox.holders import holder_name, pot_holder, pots, seat_of, worth
from engine.sandbox.state import Account, SandboxTable


class AccountOpened(Event, frozen=True, tag="account-opened"):
    seat: SeatId


class WorthMoved(Event, frozen=True, tag="worth-moved"):
    """What the chips that `seat` has just moved between two holders were worth."""

    seat: SeatId
    source: str
    target: str
    amount: int


@dataclass(frozen=True)
class Debt:
    debtor: str
    creditor: str
    amount: int


def winnings(table: SandboxTable, account: Account) -> int:
    return worth(table, str(account.seat)) + account.cashed - account.bought


def unsettled(table: SandboxTable) -> int:
    """The worth that was bought and is now in no place. Debts are final only when it is 0."""
    return -sum(winnings(table, account) for account in table.rules.accounts)


def debts(table: SandboxTable) -> list[Debt]:
    """Payments that square everyone up: the largest loser pays the largest winner, and so on."""
    left = {account.seat: winnings(table, account) for account in table.rules.accounts}
    found = []
    while left and min(left.values()) < 0 < max(left.values()):
        debtor, creditor = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
        amount = min(-left[debtor], left[creditor])
        left[debtor], left[creditor] = left[debtor] + amount, left[creditor] - amount
        found.append(Debt(holder_name(table, str(debtor)), holder_name(table, str(creditor)), amount))
    return found


def evolve(table: SandboxTable, event: AccountOpened | WorthMoved) -> SandboxTable:
    accounts = table.rules.accounts
    match event:
        case AccountOpened():
            return table.with_rules(accounts=(*accounts, Account(event.seat, table.name(event.seat))))
        case WorthMoved():
            bettor = seat_of(event.source) if event.target in map(pot_holder, pots(table)) else NOBODY
            so_far = table.rules.last_bet if bettor == table.rules.betting else 0
            last_bet = so_far + event.amount if bettor else table.rules.last_bet
            booked = tuple(_booked(table, account, event) for account in accounts)
            return table.with_rules(betting=bettor, last_bet=last_bet, accounts=booked)
        case _:
            assert_never(event)


def _booked(table: SandboxTable, account: Account, event: WorthMoved) -> Account:
    """The rack deals with the place that the chips go to or come from, or else with whoever moved them."""
    if account.seat != (seat_of(event.source) or seat_of(event.target) or event.seat):
        return account
    return replace(
        account,
        name=(table.find_seat(account.seat) or account).name,
        bought=account.bought + event.amount * (event.source == BANK),
        cashed=account.cashed + event.amount * (event.target == BANK),
    )


PROCEDURE = Procedure(events=AccountOpened | WorthMoved, evolve=evolve)
