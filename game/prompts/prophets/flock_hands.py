"""Each player's private hand of Flock cards. They stay on this device until one is played."""

from collections import defaultdict
from functools import lru_cache
from pathlib import Path

from engine.prophets.cards import card_named
from engine.prophets.deck import ProphetsScene
from engine.prophets.setting_up import cast
from engine.prophets.sheet import Prophet, World, same_god
from engine.prophets.state import find_prophet
from engine.records import SeatId
from engine.sheet import folded
from game.library import FLOCK, FileProblem, FlockEntry
from game.prompts.context import Context
from game.prompts.forms.decks import prophets_deck
from game.prompts.wording import capital


def sheet_of(at: Context, seat: SeatId) -> Prophet | None:
    """The Prophet in play, or else the one about to enter."""
    character = find_prophet(at.table, seat) or cast.next_of(at.table, seat)
    return character.sheet if character else None


@lru_cache(maxsize=16)
def _starters(world: World | None, sheet: Prophet, guest: bool) -> list[FlockEntry]:
    """A passer-by has enough to learn without them."""
    dealt = [] if guest else prophets_deck(grown_up=True).flock(ProphetsScene(world, sheet, sheet))
    return [FlockEntry(capital(name), twist, sheet.god) for name, twist in dealt]


class FlockHands:
    """The cards written at this table, those in the library that suit the God, and a ready Prophet's own."""

    def __init__(self) -> None:
        self._written: dict[SeatId, list[FlockEntry]] = defaultdict(list)
        self._put_away: set[FlockEntry] = set()
        self._paths: dict[FlockEntry, Path] | None = None

    def hand(self, at: Context, seat: SeatId) -> list[FlockEntry]:
        sheet = sheet_of(at, seat)
        if sheet is None:
            return []
        own = *self._library(at), *reversed(at.flock)
        kept = [card for card in own if not card.god or same_god(card.god, sheet.god)]
        hand: dict[str, FlockEntry] = {}
        for card in (
            *reversed(self._written[seat]),
            *kept,
            *_starters(at.table.rules.world, sheet, at.guest),
        ):
            played = card_named(at.table, card.name)
            if card not in self._put_away and not (played and played.kind == "flock"):
                hand.setdefault(folded(card.name), card)
        return list(hand.values())

    def write(self, at: Context, seat: SeatId, card: FlockEntry, replacing: FlockEntry | None = None) -> None:
        """It is kept in the library too, or else by the device, so that it outlasts this table."""
        paths = self._library(at)
        self._put_away = (self._put_away | ({replacing} if replacing else set())) - {card}
        self._written[seat].append(card)
        at.flock[:] = [*(each for each in at.flock if each not in (card, replacing)), card]
        if at.library:
            try:
                paths[card] = FLOCK.save(card, paths.pop(replacing, None) if replacing else None)
            except FileProblem as problem:
                at.notify(f"{problem}. The card stays in your hand for now.")

    def put_away(self, at: Context, card: FlockEntry) -> None:
        """Out of the hand at this table. A library keeps it, but a phone has no other way to discard it."""
        self._put_away.add(card)
        at.flock[:] = [each for each in at.flock if each != card]

    def _library(self, at: Context) -> dict[FlockEntry, Path]:
        if self._paths is None:
            self._paths = {entry.item: entry.path for entry in FLOCK.list().entries} if at.library else {}
        return self._paths
