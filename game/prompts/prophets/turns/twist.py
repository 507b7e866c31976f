"""Telling the twist: from the player's own Flock, a bystander's pitch, a card of the story or the deck."""

from functools import partial

from engine.prophets.state import StoryCard, prophet
from engine.prophets.turn import Turn
from engine.prophets.turns.twist import TellTwist, open_pitches
from engine.text import mid_sentence
from game.prompts.context import Context
from game.prompts.forms.decks import prophets_deck
from game.prompts.nodes import Button
from game.prompts.prompt import Choices, Prompt, Tip
from game.prompts.prophets.drafts import Drafts
from game.prompts.prophets.flock import open_hand
from game.prompts.prophets.playing_cards import card_title, chosen_card, with_card
from game.prompts.prophets.trait_choice import chosen_trait, lane_box, trait_sheet
from game.prompts.prophets.wording import that_fit
from game.prompts.text_entry import line_choices
from game.prompts.wording import capital, name, shortened, told, whose

_DEALT = 8
_RETURNS = {
    "person": ("{} got here first, and wants a share.", "{} has changed sides.", "{} knows, and will tell."),
    "flock": ("{} is back, and has not forgotten.", "This time {} has brought friends."),
    "place": ("The only way through is {}.", "{} is shut, and being watched.", "It all leads back to {}."),
    "thing": ("{} has gone missing.", "{} turns up in the wrong hands.", "{} is not what it seemed."),
    "fact": ("Everyone forgot one thing: “{}”.", "The wrong person has just learned: “{}”."),
}
_LONGEST_IN_THE_ROW = 110


def prompt(at: Context, drafts: Drafts) -> Prompt:
    turn, deck = at.table.frame(Turn), prophets_deck()
    seat = turn.antagonist
    if seat not in at.seats:
        return Prompt(
            f"{name(at, seat)} is thinking up a twist for {whose(at, turn.protagonist)} plan.", topic="twist"
        )
    trait = chosen_trait(at, drafts, seat)
    card = chosen_card(at, drafts)

    def tell(text: str) -> None:
        at.send(seat, TellTwist(text, trait, card.number if card else 0))

    dealt = deck.twists(at.random(), drafts.scenes.of_turn(at.table), _DEALT)
    fitting = sorted(dealt, key=lambda line: deck.twist_trait(line) != trait)
    pitched = [
        pitch.text for pitch in reversed(open_pitches(at.table)) if len(pitch.text) <= _LONGEST_IN_THE_ROW
    ]
    lines = _returns(card) if card else [*pitched, *fitting]
    controls = line_choices(at, seat, "twist", "Your twist", that_fit(at, lines), tell)
    flock = partial(open_hand, at, drafts, seat)
    more = Button("From my Flock…", flock, hotkey="m") if drafts.flocks.hand(at, seat) else None
    hero = shortened(prophet(at.table, turn.protagonist).sheet.name, 24)
    tip = Tip(
        "tell-twist", "You are the Antagonist. Invent anyone or anything, and pick the trait that suits it."
    )
    sentence = told(at, seat, f"tell your twist{with_card(card)}: what goes wrong for {hero}?")
    return Prompt(
        sentence,
        [Choices(seat, controls)],
        "twist",
        tip,
        trait_sheet(at, drafts, seat, more),
        lane_box(at, seat),
    )


def _returns(card: StoryCard) -> list[str]:
    """Ways for a card to come back as trouble."""
    again = [card.text] if card.kind == "flock" and 0 < len(card.text) <= _LONGEST_IN_THE_ROW else []
    return [
        *again,
        *(
            capital(line.format(mid_sentence(card.name) or card_title(card).rstrip(".")))
            for line in _RETURNS[card.kind]
        ),
    ]
