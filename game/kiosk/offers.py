"""What a kiosk can offer, by the keys and the names that the exhibitor's file may use."""

from typing import NamedTuple


class GameOffer(NamedTuple):
    label: str
    line: str
    other_names: tuple[str, ...] = ()


_STORY = "Play a story", "Dark Prophets, with a guide"
OFFERS = {
    "challenge": GameOffer("30-second challenge", "Chase six 6s", ("Six 6s",)),
    "prophets": GameOffer(*_STORY, ("Dark Prophets", "Guided story", "Play on")),
    "story": GameOffer(*_STORY),
    "disconnect": GameOffer("Try Disconnect", "Rival agents, one mission"),
    "sandbox": GameOffer(
        "Just chips and dice", "Free play, and dice games", ("Chips and dice", "Free table")
    ),
}
"""With "story" in place of "prophets", the guided turns do not lead on to the whole game."""
USUAL_OFFERS = ("challenge", "prophets", "disconnect", "sandbox")
