"""Objecting to a proposed trait: in the few seconds before the dice are laid out, and until they fly."""

from collections.abc import Callable
from functools import partial

from engine.prophets.turn import Turn
from engine.prophets.turns import traits
from engine.records import NOBODY, SeatId
from game.prompts.context import Context
from game.prompts.nodes import Button, Column, Dialog, Node, Row, Text
from game.prompts.prompt import Choices, Prompt, Tip
from game.prompts.prophets.drafts import Drafts
from game.prompts.prophets.votes.speaking import speakers
from game.prompts.wording import capital, does, name


def prompt(at: Context, drafts: Drafts) -> Prompt:
    turn = at.table.frame(Turn)
    proposals = " and ".join(f"{does(at, side, 'roll')} {turn.trait(side).title()}" for side in turn.sides)
    here = [seat for seat in traits.yet_to_nod(at.table) if seat in at.seats]
    if not here:
        return Prompt(f"{capital(proposals)}, unless someone objects.", topic="answer")
    rows = [Choices(seat, _controls(at, seat, seat == here[0])) for seat in here]
    tip = Tip("object", "If a trait does not fit what was told, object and the table votes. Or just wait.")
    return Prompt(f"{capital(proposals)}. Does that fit the story?", rows, "answer", tip)


def late_objections(at: Context) -> list[Choices]:
    """One button for the whole device, so that throwing stays the main thing in the prompt."""
    able = any(traits.open_to(at.table, seat) for seat in speakers(at))
    button = Button("Object to a trait…", partial(at.open_dialog, _dialog), compact=True, hotkey="t")
    return [Choices(NOBODY, [button])] if able else []


def _dialog(at: Context) -> Dialog | None:
    rows = [
        Row([None if at.is_you(seat) else Text(name(at, seat)), *_objections(at, seat, at.closing_button)])
        for seat in speakers(at)
        if traits.open_to(at.table, seat)
    ]
    rule = Text("The table votes on it, and the majority decides.", colour="dim")
    return at.dialog("Does a trait not fit the story?", Column([rule, *rows])) if rows else None


def _objections(at: Context, seat: SeatId, button: Callable[..., Button], keyed: bool = False) -> list[Node]:
    turn, roomy = at.table.frame(Turn), len(at.seats) < 3
    return [
        button(
            f"Object to {name(at, side)}’s {turn.trait(side).title()}"
            if roomy
            else f"Object: {name(at, side)}",
            seat,
            traits.ObjectToTrait(side),
            compact=not roomy,
            hotkey=str(number) if keyed else None,
            key=f"{seat}:object-{side}",
        )
        for number, side in enumerate(traits.open_to(at.table, seat), 1)
    ]


def _controls(at: Context, seat: SeatId, keyed: bool) -> list[Node]:
    fine = at.button("Fine", seat, traits.Nod(), primary=True, hotkey="space" if keyed else None)
    return [fine, *_objections(at, seat, at.button, keyed)]
