"""Paying with a mix of Plot and Rewards, as for bumps and Divine Intervention."""

from engine.chips import BANK, transfer
from engine.prophets.state import ProphetsTable, plot, plot_pile, rewards, rewards_pile
from engine.records import NOBODY, Count, Event, Record, Refusal, SeatId


class Payment(Record, frozen=True):
    """So many chips from each of a player's two piles."""

    plot: Count = 0
    rewards: Count = 0

    @property
    def total(self) -> int:
        return self.plot + self.rewards


def plot_first(table: ProphetsTable, seat: SeatId, total: int) -> Payment:
    from_plot = min(total, plot(table, seat))
    return Payment(from_plot, total - from_plot)


def rewards_first(table: ProphetsTable, seat: SeatId, total: int) -> Payment:
    from_rewards = min(total, rewards(table, seat))
    return Payment(total - from_rewards, from_rewards)


def payment_problem(table: ProphetsTable, seat: SeatId, payment: Payment) -> Refusal | None:
    if payment.plot > plot(table, seat) or payment.rewards > rewards(table, seat):
        return "You do not have the chips for that."
    return None if payment.total else "That takes at least one chip."


def paid(seat: SeatId, receiver: SeatId, payment: Payment, die: int = 0) -> list[Event]:
    """Each chip lands in the receiver's pile of the same kind, or with no receiver in the bank."""
    banked = receiver == NOBODY
    return [
        *transfer(plot_pile(seat), BANK if banked else plot_pile(receiver), payment.plot, die),
        *transfer(rewards_pile(seat), BANK if banked else rewards_pile(receiver), payment.rewards, die),
    ]
