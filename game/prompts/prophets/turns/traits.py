"""The few seconds in which a proposed trait can be objected to."""

from engine.prophets.turn import Turn
from engine.prophets.turns import traits
from engine.records import SeatId
from game.prompts.context import Context
from game.prompts.nodes import Node
from game.prompts.prompt import Choices, Prompt, Tip
from game.prompts.prophets.drafts import Drafts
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


def _controls(at: Context, seat: SeatId, keyed: bool) -> list[Node]:
    turn, roomy = at.table.frame(Turn), len(at.seats) < 3
    objections = [
        at.button(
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
    return [
        at.button("Fine", seat, traits.Nod(), primary=True, hotkey="space" if keyed else None),
        *objections,
    ]
