"""Telling what a round, or the whole turn, came to."""

from engine.prophets.narration import Narrate, Narrating
from engine.prophets.turn import Turn
from engine.story.prophets import OUTCOMES
from game.forms.decks import prophets_deck
from game.panels.context import Context
from game.panels.lines import line_choices
from game.panels.prophets.drafts import Drafts
from game.panels.prophets.wording import that_fit
from game.panels.view import Choices, Prompt, Tip
from game.panels.wording import name, told


def prompt(at: Context, drafts: Drafts) -> Prompt:
    turn, outcome = at.table.frame(Turn), at.table.frame(Narrating).outcome
    seat, topic = turn.narrator, "result" if outcome else "round"
    if outcome:
        why = "chips won: {} for, {} against".format(*turn.score) if turn.twists else "nobody twisted it"
        divine = "A Divine Intervention! " if turn.antagonist and not at.table.felt.dice else ""
        news = f"{divine}{OUTCOMES[outcome]} ({why})."
    if seat not in at.seats:
        telling = (
            f"{news} {name(at, seat)} tells how."
            if outcome
            else f"{name(at, seat)} won the round, and tells what happens."
        )
        return Prompt(telling, topic=topic)
    deck, scene = prophets_deck(), drafts.scenes.of_turn(at.table)
    if outcome:
        lines = deck.results(at.random(), scene, outcome)
        sentence = f"{news} {told(at, seat, 'tell how it ends.')}"
        tip = Tip("result", "All the chips won this turn decide the goal, whoever gets to tell it.")
    else:
        lines = deck.narrations(at.random(), scene, seat == turn.protagonist)
        sentence = told(at, seat, "you won the round: tell what happens, but do not end the story yet.")
        tip = Tip("narrate", "Pick a line, write your own, or just say it to the table.")
    controls = line_choices(
        at, seat, topic, "What happens?", that_fit(at, lines), lambda text: at.send(seat, Narrate(text))
    )
    return Prompt(sentence, [Choices(seat, controls)], topic, tip)
