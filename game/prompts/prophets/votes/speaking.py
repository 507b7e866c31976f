"""Who speaks up, when several people share a screen."""

from functools import partial

from engine.prophets.state import players
from engine.records import SeatId
from game.prompts.context import Context
from game.prompts.nodes import Button, Node, Row, Text
from game.prompts.prophets.drafts import Drafts
from game.prompts.wording import name


def speakers(at: Context) -> list[SeatId]:
    return [seat for seat in players(at.table) if seat in at.seats]


def speaker(at: Context, drafts: Drafts) -> tuple[SeatId, Node | None]:
    """The seat that a dialog acts for, and the row that changes it. There must be a speaker here."""
    here = speakers(at)
    chosen = drafts.get("speaker", here[0])
    chosen = chosen if chosen in here else here[0]
    buttons = [
        Button(
            name(at, seat),
            partial(drafts.set, "speaker", seat),
            selected=seat == chosen,
            key=f"speaker:{seat}",
        )
        for seat in here
    ]
    return chosen, Row([Text("Who?", "label", "dim"), *buttons]) if len(here) > 1 else None
