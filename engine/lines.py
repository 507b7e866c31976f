"""Fill story lines' slots such as `{hero}`, recognise filled lines, and deal lines not yet heard."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from random import Random
from typing import TypeVar

import msgspec

from engine.story.entries import StoryEntry

T = TypeVar("T")
Lines = tuple[str, ...]
_SLOT = re.compile(r"\{(\w+)\}")
_LONGEST_RECOGNISED = 300  # Keeps a player's long text away from the backtracking pattern.


class DeckData(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Deck content loaded from TOML. Its fields are read by name, unlike a Record's."""


class HeardLines:
    """The lines told at one table, kept for longer than the table's state keeps its story."""

    def __init__(self) -> None:
        self._lines: dict[int, str] = {}

    def heard(self, story: Sequence[StoryEntry]) -> list[str]:
        """Oldest first. What was taken back, or belongs to an earlier game, drops out."""
        first = story[0].number if story else 0
        self._lines = {number: line for number, line in self._lines.items() if number < first}
        self._lines |= {each.number: each.text for each in story if each.kind not in ("note", "roll", "vote")}
        return list(self._lines.values())


def fill(line: str, slots: Mapping[str, str]) -> str:
    """One pass, so that braces in a player's text stay as typed. `{Place}` is `{place}` with a capital."""

    def value(found: re.Match[str]) -> str:
        text = slots[found[1].lower()]
        return text[:1].upper() + text[1:] if found[1][0].isupper() else text

    return _SLOT.sub(value, line)


@cache
def slots_of(line: str) -> frozenset[str]:
    return frozenset(name.lower() for name in _SLOT.findall(line))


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
