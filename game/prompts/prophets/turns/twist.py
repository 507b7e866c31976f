"""Telling the twist, from the deck or from the player's own Flock."""

from collections.abc import Callable
from functools import partial

from engine.prophets.sheet import same_god
from engine.prophets.state import prophet
from engine.prophets.turn import Turn
from engine.prophets.turns.twist import TellTwist, Twisting
from engine.records import SeatId
from game.library import FLOCK, FlockEntry
from game.prompts.context import Context
from game.prompts.forms.decks import prophets_deck
from game.prompts.nodes import Button, Column
from game.prompts.prompt import Choices, Prompt, Tip
from game.prompts.prophets.drafts import Drafts
from game.prompts.prophets.turns.trait_choice import chosen_trait, lane_box, trait_sheet
from game.prompts.prophets.wording import that_fit
from game.prompts.text_entry import line_choices
from game.prompts.wording import name, shortened, told, whose

_DEALT = 8
_LONGEST_IN_THE_ROW = 110


def prompt(at: Context, drafts: Drafts) -> Prompt:
    turn, deck = at.table.frame(Turn), prophets_deck()
    seat = turn.antagonist
    if seat not in at.seats:
        return Prompt(
            f"{name(at, seat)} is thinking up a twist for {whose(at, turn.protagonist)} plan.", topic="twist"
        )
    trait = chosen_trait(at, drafts, seat)

    def tell(text: str) -> None:
        at.send(seat, TellTwist(text, trait))

    flock = drafts.kept("flock", lambda: _flock(at, seat))
    dealt = deck.twists(at.random(), drafts.scenes.of_turn(at.table), _DEALT)
    fitting = sorted(dealt, key=lambda line: deck.twist_trait(line) != trait)
    own = [entry.twist for entry in flock if len(entry.twist) <= _LONGEST_IN_THE_ROW][:1]
    controls = line_choices(at, seat, "twist", "Your twist", that_fit(at, [*own, *fitting]), tell)
    more = Button("From my Flock…", partial(_open_flock, at, flock, tell), hotkey="m") if flock else None
    hero = shortened(prophet(at.table, turn.protagonist).sheet.name, 24)
    tip = Tip(
        "tell-twist", "You are the Antagonist. Invent anyone or anything, and pick the trait that suits it."
    )
    sentence = told(at, seat, f"tell your twist: what goes wrong for {hero}?")
    return Prompt(
        sentence,
        [Choices(seat, controls)],
        "twist",
        tip,
        trait_sheet(at, drafts, seat, more),
        lane_box(at, seat),
    )


def _flock(at: Context, seat: SeatId) -> list[FlockEntry]:
    """Entries that suit the Prophet and have not been played lately. A kiosk’s visitors have none."""
    god, played = prophet(at.table, seat).sheet.god, {entry.text for entry in at.table.story}
    entries = FLOCK.list().items if at.library else []
    suiting = (entry for entry in entries if not entry.god or same_god(entry.god, god))
    return [entry for entry in suiting if entry.twist not in played]


def _open_flock(at: Context, flock: list[FlockEntry], tell: Callable[[str], None]) -> None:
    def play(entry: FlockEntry) -> None:
        at.close_dialog()
        tell(entry.twist)

    buttons = [
        Button(
            each.name, partial(play, each), detail=shortened(each.twist, 200), align="left", key=f"flock:{n}"
        )
        for n, each in enumerate(flock)
    ]
    dialog = at.dialog("Your Flock", Column(buttons))
    at.open_dialog(lambda now: dialog if isinstance(now.table.top, Twisting) else None)
