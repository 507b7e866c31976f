"""Each player's dice of each kind, against what fair ones would give."""

from collections.abc import Iterable, Sequence
from math import erfc, exp, gamma, sqrt

from engine.dice import DiceRevealed, DiceThrown
from engine.felt.die_kinds import DIE_KINDS, FACES, DieKind
from engine.fold import Move
from engine.records import SeatId

_FEWEST_FOR_A_FACE = 5

FaceCounts = dict[tuple[SeatId, DieKind], dict[str, int]]


def face_counts(moves: Iterable[Move]) -> FaceCounts:
    """How often each seat has thrown each label of each kind of die, before any bump."""
    counts: FaceCounts = {}
    events = (event for move in moves for event in move.events)
    for event in (event for event in events if isinstance(event, DiceThrown | DiceRevealed)):
        for die in event.dice:
            if die.face:
                labels = dict.fromkeys((face.label for face in sorted(FACES[die.kind])), 0)
                counts.setdefault((event.seat, die.kind), labels)[die.label] += 1
    return {key: counts[key] for key in sorted(counts, key=lambda key: (DIE_KINDS.index(key[1]), key[0]))}


def chance_if_fair(counts: Sequence[int]) -> float:
    """The chance that fair dice fall at least this unevenly, by the chi-squared test."""
    expected = sum(counts) / len(counts)
    half = sum((count - expected) ** 2 / expected for count in counts) / 2 if expected else 0.0
    pairs, odd = divmod(len(counts) - 1, 2)
    series = sum(half ** (n + odd / 2) / gamma(n + odd / 2 + 1) for n in range(pairs))
    return float(odd * erfc(sqrt(half)) + exp(-half) * series)


def verdict(counts: Sequence[int]) -> str:
    if sum(counts) < _FEWEST_FOR_A_FACE * len(counts):
        return "Too few dice to judge."
    chance = chance_if_fair(counts)
    if chance >= 0.05:
        return "As even as fair dice usually fall."
    if chance >= 0.001:
        return f"Uneven, as fair dice are about 1 time in {round(1 / chance)}."
    return "More uneven than fair dice are 1 time in 1,000."
