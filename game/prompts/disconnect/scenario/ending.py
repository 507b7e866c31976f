"""The winner narrates the end of a Scenario, or of the Mission."""

from engine.disconnect.scenario.winning import NarrateEnding, NarratingEnding
from engine.disconnect.scenes import endings
from game.prompts.context import Context
from game.prompts.forms.decks import disconnect_deck
from game.prompts.prompt import Choices, Prompt, Tip
from game.prompts.text_entry import line_choices
from game.prompts.wording import capital, does

_TIP = Tip(
    "disconnect:ending",
    "The winner takes the Kitty as Experience, picks the next Scenario and opens it with 6 dice.",
)


def prompt(at: Context, ending: NarratingEnding) -> Prompt:
    seat = ending.winner
    if seat not in at.table.present:
        return Prompt("The Scenario is over.", topic="winning")
    pegs = at.table.rules.agent_state(seat).pegs
    news = f"{capital(does(at, seat, 'win'))} " + (
        f"the Mission with {pegs} pegs!" if ending.mission else "the Scenario, as the last Agent left."
    )
    if seat not in at.seats:
        return Prompt(f"{news} They tell how it ends.", topic="winning")
    lines = endings(disconnect_deck(), at.random(), at.table, seat, 2)
    controls = line_choices(
        at, seat, "ending", "How it ends", lines, lambda text: at.send(seat, NarrateEnding(text))
    )
    return Prompt(
        f"{news} Tell how it ends.", [Choices(seat, controls)], "winning", None if ending.mission else _TIP
    )
