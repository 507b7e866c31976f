"""The built-in decks, loaded once, and the sigil that they give a God."""

import zlib
from functools import cache, lru_cache

import assets
from engine.disconnect.deck import DisconnectDeck
from engine.prophets.deck import ProphetsDeck
from engine.sheet import folded
from game.colours import RUNES


@cache
def prophets_deck(grown_up: bool = False) -> ProphetsDeck:
    return ProphetsDeck.load(assets.deck("prophets"), grown_up)


@cache
def disconnect_deck() -> DisconnectDeck:
    return DisconnectDeck.load(assets.deck("disconnect"))


@lru_cache(maxsize=256)
def sigil_of(god: str) -> str:
    """A key of `game.art.sigils.SIGILS`. A God that is like no ready one gets a rune of its own."""
    near = prophets_deck(grown_up=True).nearest_god(god)
    return near.sigil if near else f"rune-{zlib.crc32(folded(god).encode(errors='replace')) % RUNES}"
