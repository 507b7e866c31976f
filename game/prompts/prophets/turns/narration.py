"""Telling what a round, or the whole turn, came to."""

from engine.prophets.bumps import sixes
from engine.prophets.state import STAKES
from engine.prophets.story import OUTCOMES, tally
from engine.prophets.turn import Turn
from engine.prophets.turns.narration import Narrate, Narrating
from game.prompts.context import Context
from game.prompts.forms.decks import prophets_deck
from game.prompts.prompt import Choices, Prompt, Tip
from game.prompts.prophets.drafts import Drafts
from game.prompts.prophets.wording import that_fit
from game.prompts.text_entry import line_choices
from game.prompts.wording import name, told


def prompt(at: Context, drafts: Drafts) -> Prompt:
    turn, outcome = at.table.frame(Turn), at.table.frame(Narrating).outcome
    seat, topic = turn.narrator, "result" if outcome else "round"
    if outcome:
        why = tally(at.table) if turn.twists else "nobody twisted it"
        divine = "A Divine Intervention! " if turn.antagonist and not at.table.felt.dice else ""
        news = f"{divine}{OUTCOMES[outcome]} ({why})."
    if seat not in at.seats:
        telling = (
            f"{news} {name(at, seat)} tells how."
            if outcome
            else f"{name(at, seat)} {_claim(at)}, and tells what happens."
        )
        return Prompt(telling, topic=topic)
    deck, scene = prophets_deck(), drafts.scenes.of_turn(at.table)
    if outcome:
        lines = deck.results(at.random(), scene, outcome)
        sentence = f"{news} {told(at, seat, 'tell how it ends.')}"
        tip = Tip("result", "All the chips won this turn decide the goal, whoever gets to tell it.")
    else:
        lines = deck.narrations(at.random(), scene, seat == turn.protagonist)
        order = (
            "what happens, but do not end the story yet" if at.table.count(STAKES) else "how this step ends"
        )
        sentence = told(at, seat, f"you {_claim(at)}: tell {order}.")
        tip = Tip("narrate", "Pick a line, write your own, or just say it to the table.")
    controls = line_choices(
        at, seat, topic, "What happens?", that_fit(at, lines), lambda text: at.send(seat, Narrate(text))
    )
    return Prompt(sentence, [Choices(seat, controls)], topic, tip)


def _claim(at: Context) -> str:
    """Why the narrator is the narrator."""
    if not at.table.felt.dice:
        return "had the stronger God"
    own, other = (len(sixes(at.table, side)) for side in at.table.frame(Turn).sides)
    if not (own or other):
        return "held the lead"
    return "won the tie as Protagonist" if own == other else "won the round"
