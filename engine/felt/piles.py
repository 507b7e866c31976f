"""The names of piles. A pile is one holder's chips of one kind, and is called "kind:holder".

The holder is a seat's number, the name of a pot, or missing for chips that are nobody's.
"""

from functools import lru_cache

from engine.records import NOBODY, SeatId

BANK = "bank"


def pile(kind: str, holder: SeatId | str) -> str:
    return kind if holder == "" else f"{kind}:{holder}"


def kind_of(pile: str) -> str:
    return pile.partition(":")[0]


@lru_cache(maxsize=512)
def kinds_of(piles: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(kind_of, piles))


def holder_of(pile: str) -> str:
    return pile.partition(":")[2]


def owner_of(pile: str) -> SeatId:
    """The seat that holds a pile, if a seat does."""
    holder = holder_of(pile)
    return int(holder) if holder.isdecimal() else NOBODY
