"""What a place shows of its Prophet, and the whole sheet behind it."""

from engine.prophets.options import DIVINE_INTERVENTION
from engine.prophets.setting_up import cast
from engine.prophets.state import TRAITS, ProphetState, Trait, find_prophet, plot_pile, rewards_pile
from engine.prophets.turn import Turn
from engine.prophets.turns.auction import Auction
from engine.prophets.turns.call import TwistCall
from engine.prophets.turns.plan import Planning
from engine.prophets.votes.vote import Vote
from engine.records import SeatId
from engine.text import listed
from game.prompts.context import Context
from game.prompts.forms.decks import sigil_of
from game.prompts.nodes import Column, Grow, Node, Panel, Row, Text
from game.prompts.prompt import PlaceFacts, TraitTrack
from game.prompts.prophets.wording import dice_odds


def place(at: Context, seat: SeatId) -> PlaceFacts:
    piles = (plot_pile(seat), "Plot"), (rewards_pile(seat), "Rewards")
    character = find_prophet(at.table, seat)
    voting = isinstance(at.table.top, Vote)
    if character is None:
        coming = cast.next_of(at.table, seat)
        who = (coming.sheet.name, "enters soon") if coming else ("", "")
        return PlaceFacts(
            *who, piles=piles, marked=voting, sigil=sigil_of(coming.sheet.god) if coming else ""
        )
    scores = ((trait, character.score(trait)) for trait in TRAITS)
    tracks = tuple(TraitTrack(trait.title(), score.current, score.maximum) for trait, score in scores)
    god = f"{'ascending to' if character.ascended else 'of'} {character.sheet.god}"
    name = "Prophet" if character.sheet.name == at.table.name(seat) else character.sheet.name
    return PlaceFacts(name, god, _role(at, seat), tracks, piles, voting, sigil_of(character.sheet.god))


def character_sheet(at: Context, seat: SeatId) -> Node:
    character = find_prophet(at.table, seat) or cast.next_of(at.table, seat)
    if character is None:
        return Text("No Prophet yet.", colour="dim", align="centre")
    sheet = character.sheet
    others = [each.sheet.name for each in cast.owned(at.table, seat) if each is not character]
    spent = "has been used" if character.intervened else "is still to be had"
    return Column(
        [
            Text(sheet.name, "heading", "accent", align="centre"),
            Text(f"{sheet.career} and Prophet of {sheet.god}", italic=True, align="centre"),
            Row([Grow(_trait(character, trait), minimum=170) for trait in TRAITS], align="stretch"),
            Text("Commandments", "label", "dim"),
            *(Text(f"{number}. {text}") for number, text in enumerate(sheet.commandments, 1)),
            Text("Situation", "label", "dim") if sheet.situation else None,
            Text(sheet.situation) if sheet.situation else None,
            Text(f"This session’s Divine Intervention {spent}.", "small", "dim")
            if DIVINE_INTERVENTION in at.table.options
            else None,
            Text(f"This player also owns {listed(others)}.", "small", "dim") if others else None,
        ],
        gap=6,
    )


def _trait(character: ProphetState, trait: Trait) -> Node:
    score = character.score(trait)
    effect = f"{score.current} Plot a session" if trait == "prophecy" else dice_odds(character.dice(trait))
    title = Text(f"{trait.title()} {score.current} of {score.maximum}", bold=True, align="centre")
    return Panel(Column([title, Text(effect, "small", "dim", align="centre")], gap=0), padding=6, fill="well")


def _role(at: Context, seat: SeatId) -> str:
    top, turn = at.table.top, at.table.find_frame(Turn)
    if isinstance(top, Vote):
        return ""  # The vote's marker lies there.
    if (isinstance(top, Planning) and top.seat == seat) or (turn and turn.protagonist == seat):
        return "Protagonist"
    if (isinstance(top, TwistCall) and seat in top.twisting) or (
        isinstance(top, Auction) and seat in top.rivals
    ):
        return "Would twist"
    return "Antagonist" if turn and turn.antagonist == seat else ""
