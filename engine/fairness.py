"""Each player's dice against what fair ones would give."""

from collections.abc import Iterable, Sequence
from math import erfc, exp, pi, sqrt

from engine.dice import DiceThrown
from engine.fold import Move
from engine.records import SeatId

_FEWEST_TO_JUDGE = 30


def face_counts(moves: Iterable[Move]) -> dict[SeatId, tuple[int, ...]]:
    """How often each seat has thrown each face from 1 to 6, before any bump."""
    counts: dict[SeatId, list[int]] = {}
    for move in moves:
        for event in move.events:
            if isinstance(event, DiceThrown):
                for die in event.dice:
                    counts.setdefault(event.seat, [0] * 6)[die.face - 1] += 1
    return {seat: tuple(faces) for seat, faces in counts.items()}


def chance_if_fair(counts: Sequence[int]) -> float:
    """The chance that fair dice fall at least this unevenly, by chi-squared with five degrees of freedom."""
    expected = sum(counts) / 6
    spread = sum((count - expected) ** 2 / expected for count in counts) if expected else 0.0
    return erfc(sqrt(spread / 2)) + sqrt(2 * spread / pi) * exp(-spread / 2) * (1 + spread / 3)


def verdict(counts: Sequence[int]) -> str:
    if sum(counts) < _FEWEST_TO_JUDGE:
        return "Too few dice to judge."
    chance = chance_if_fair(counts)
    if chance >= 0.05:
        return "As even as fair dice usually fall."
    if chance >= 0.001:
        return f"Uneven, as fair dice are about 1 time in {round(1 / chance)}."
    return "More uneven than fair dice are 1 time in 1,000."
