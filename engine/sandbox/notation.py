"""Typed rolls such as `2d20kh1+5`: reading one, the dice that it throws, and what they come to."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from engine.dice import MOST_THROWN
from engine.felt.die_kinds import DIE_KINDS, DieKind
from engine.felt.pieces import Die
from engine.text import listed

LONGEST = 60
LARGEST_BONUS = 9999
_EXAMPLES = "as in 3d6+2, 2d20kh1, d% or 4dF"
_TERM = re.compile(r"([+-])(?:(\d*)d(\d+|%|f)(?:(kh|kl|k|dh|dl)(\d*))?|(\d+))(?=[+-]|$)", re.ASCII)
_KINDS: dict[str, DieKind] = {kind[1:].lower(): kind for kind in DIE_KINDS} | {"100": "d%"}


class BadNotation(ValueError):
    """A typed roll cannot be thrown. The message tells the player why."""


@dataclass(frozen=True)
class DiceTerm:
    """So many dice of one kind, of which the highest or lowest `keep` are added or subtracted."""

    sign: int
    count: int
    kind: DieKind
    keep: int
    highest: bool

    @property
    def each(self) -> tuple[DieKind, ...]:
        """A percentile roll is a tens die and a d10."""
        return ("d%", "d10") if self.kind == "d%" else (self.kind,)

    def __str__(self) -> str:
        kept = f"k{'h' if self.highest else 'l'}{self.keep}" if self.keep < self.count else ""
        return f"{'+' if self.sign > 0 else '-'}{self.count if self.count > 1 else ''}{self.kind}{kept}"


@dataclass(frozen=True)
class Notation:
    """A typed roll. As text it has one spelling, however it was typed."""

    terms: tuple[DiceTerm, ...]
    bonus: int

    def __str__(self) -> str:
        return "".join(map(str, self.terms)).lstrip("+") + (f"{self.bonus:+}" if self.bonus else "")

    @property
    def kinds(self) -> list[DieKind]:
        return [kind for term in self.terms for kind in term.each * term.count]

    def counted(self, dice: Sequence[Die]) -> tuple[int, tuple[int, ...]]:
        """The total of dice that are in the order of `kinds`, and the ids of those that do not count."""
        total, dropped, rest = self.bonus, list[int](), iter(dice)
        for term in self.terms:
            rolls = [[next(rest) for _ in term.each] for _ in range(term.count)]
            rolls.sort(key=total_of, reverse=term.highest)
            total += term.sign * sum(map(total_of, rolls[: term.keep]))
            dropped += [die.id for roll in rolls[term.keep :] for die in roll]
        return total, tuple(dropped)


def total_of(dice: Sequence[Die]) -> int:
    """The sum, in which each tens die and a d10 are read together as 1 to 100."""
    units = [die for die in dice if die.kind == "d10"]
    tens = [die for die in dice if die.kind == "d%"]
    pairs = list(zip(tens, units, strict=False))
    alone = [die for die in dice if not any(die in pair for pair in pairs)]
    return sum(ten.value + unit.value % 10 or 100 for ten, unit in pairs) + sum(die.value for die in alone)


def parse(typed: str) -> Notation:
    """Raises `BadNotation`."""
    text = re.sub("[−–—]", "-", unicodedata.normalize("NFKC", typed)).lower().strip()
    if not text:
        raise BadNotation(f"Type a roll, {_EXAMPLES}.")
    if re.search(r"\d\s+\d", text):
        raise BadNotation(f"Put + or - between the parts of a roll, {_EXAMPLES}.")
    if len(text := "".join(text.split())) > LONGEST:
        raise BadNotation(f"A roll is at most {LONGEST} characters.")
    text = text if text[0] in "+-" else f"+{text}"
    terms, bonus = [], 0
    while text:
        found = _TERM.match(text)
        if found is None:
            raise BadNotation(f"“{text.lstrip('+') or text}” is not part of a roll: type it {_EXAMPLES}.")
        sign, text = int(f"{found[1]}1"), text[found.end() :]
        if found[6]:
            bonus += sign * int(found[6])
        else:
            terms.append(_dice_term(sign, int(found[2] or 1), found[3], found[4], int(found[5] or 1)))
    count = sum(term.count * len(term.each) for term in terms)
    if not count:
        raise BadNotation(f"A roll needs a die, {_EXAMPLES}.")
    if count > MOST_THROWN:
        raise BadNotation(f"A throw is at most {MOST_THROWN} dice, and that is {count:,}.")
    if abs(bonus) > LARGEST_BONUS:
        raise BadNotation(f"Add or subtract at most {LARGEST_BONUS:,}.")
    return Notation(tuple(terms), bonus)


def notation_problem(typed: str) -> str | None:
    try:
        parse(typed)
    except BadNotation as fault:
        return str(fault)
    return None


def _dice_term(sign: int, count: int, sides: str, choice: str | None, chosen: int) -> DiceTerm:
    if sides not in _KINDS:
        raise BadNotation(f"There is no d{sides} here: the dice are {listed(list(DIE_KINDS))}.")
    if count < 1:
        raise BadNotation(f"Throw at least one die of each kind, {_EXAMPLES}.")
    keep = count if choice is None else chosen if choice[0] == "k" else count - chosen
    if not 1 <= keep <= count:
        raise BadNotation(f"Of {count}{_KINDS[sides]} you can keep from 1 to {count}.")
    return DiceTerm(sign, count, _KINDS[sides], keep, choice not in ("kl", "dh"))
