"""The built-in decks, loaded once."""

from functools import cache

import assets
from engine.disconnect.deck import DisconnectDeck
from engine.prophets.deck import ProphetsDeck


@cache
def prophets_deck() -> ProphetsDeck:
    return ProphetsDeck.load(assets.deck("prophets"))


@cache
def disconnect_deck() -> DisconnectDeck:
    return DisconnectDeck.load(assets.deck("disconnect"))
