"""Epilogues, and a finished story."""

from functools import partial

from engine.prophets import ending
from engine.prophets.state import prophet
from engine.records import NOBODY
from game.prompts.common.chronicle import open_chronicle
from game.prompts.context import Context
from game.prompts.forms.decks import prophets_deck
from game.prompts.nodes import Button, Node
from game.prompts.prompt import Choices, Prompt, Tip
from game.prompts.prophets.drafts import Drafts
from game.prompts.prophets.wording import that_fit
from game.prompts.text_entry import line_choices
from game.prompts.wording import shortened, told, waiting


def prompt(at: Context, drafts: Drafts) -> Prompt:
    if ending.is_finished(at.table):
        return Prompt("The story is finished.", [Choices(NOBODY, _afterwards(at))], "ending")
    if not at.awaited:
        return Prompt(f"Each player tells an epilogue. {waiting(at)}", topic="ending")
    seat = at.awaited[0]
    lines = drafts.kept(
        seat, lambda: prophets_deck().epilogues(at.random(seat), drafts.scenes.about(at.table, seat))
    )
    controls = line_choices(
        at,
        seat,
        "epilogue",
        "Your epilogue",
        that_fit(at, lines),
        lambda text: at.send(seat, ending.TellEpilogue(text)),
    )
    hero = shortened(prophet(at.table, seat).sheet.name, 24)
    tip = Tip("epilogue", "A finished story can still be picked up again.")
    return Prompt(
        told(at, seat, f"tell your epilogue: what becomes of {hero}?"),
        [Choices(seat, controls)],
        "ending",
        tip,
    )


def _afterwards(at: Context) -> list[Node]:
    read = Button("Read the chronicle", partial(open_chronicle, at), primary=True, hotkey="c")
    seats = [seat for seat in at.seats if seat in at.table.playing][:1]
    return [
        read,
        *(at.button("Pick the story up again", seat, ending.PickUpStory(), hotkey="g") for seat in seats),
    ]
