"""Story lines with slots such as `{hero}`: filling them, recognising them again, and dealing fresh ones."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from random import Random
from typing import TypeVar

T = TypeVar("T")
_SLOT = re.compile(r"\{(\w+)\}")
_LONGEST_RECOGNISED = 300  # Keeps a player's long text away from the backtracking pattern.


def fill(line: str, slots: Mapping[str, str]) -> str:
    """One pass, so that braces in a player's text stay as typed. `{Place}` is `{place}` with a capital."""

    def value(found: re.Match[str]) -> str:
        text = slots[found[1].lower()]
        return text[:1].upper() + text[1:] if found[1][0].isupper() else text

    return _SLOT.sub(value, line)


def recognise(line: str, text: str) -> dict[str, str] | None:
    """What filled the slots, if `text` was made from `line`."""
    if len(text) > _LONGEST_RECOGNISED or _fingerprint(line) not in text:
        return None
    found = _pattern(line).fullmatch(text)
    if found is None:
        return None
    return {
        name.lower(): value[:1].lower() + value[1:] if name[0].isupper() else value
        for name, value in zip(_SLOT.findall(line), found.groups(), strict=True)
    }


def deal(
    rng: Random,
    piles: Sequence[Sequence[T]],
    used: Iterable[str],
    count: int,
    line_of: Callable[[T], str] = str,
) -> list[T]:
    """Up to `count` cards, unheard ones first, and of those the ones from earlier piles.

    Once all have been heard, the longest unheard come back first.
    """
    heard = "\n".join(used)
    cards = [card for pile in piles for card in rng.sample(pile, len(pile))]
    cards.sort(key=lambda card: heard.rfind(_fingerprint(line_of(card))))
    return cards[:count]


@cache
def _fingerprint(line: str) -> str:
    """The longest stretch without a slot, which shows the line whoever it was told about."""
    stretches: list[str] = _SLOT.split(line)[::2]
    return max(stretches, key=len)


@cache
def _pattern(line: str) -> re.Pattern[str]:
    return re.compile("(.+?)".join(map(re.escape, _SLOT.split(line)[::2])))
