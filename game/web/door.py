"""What a phone is asked before it has a seat: the table's code, a name, or which seat was its own."""

from collections.abc import Callable
from functools import partial

from engine.games import game_of
from engine.records import NOBODY, SeatId
from engine.seats import AddPlayer
from engine.text import NAME_LIMIT
from game.prompts.context import Context
from game.prompts.nodes import Action, Button, Column, Grow, Node, Picture, Row, Text, TextField
from game.prompts.prompt import Choices, Prompt

_NAME, _CODE = "your-name", "table-code"


def shut_out(at: Context, reason: str, needs_code: bool, join: Callable[[str], object]) -> Prompt:
    again = Button("Join" if needs_code else "Join again", lambda: join(at.texts.text(_CODE)), primary=True)
    field = TextField(_CODE, "Table code", limit=NAME_LIMIT, on_submit=join, autofocus=True)
    return _page(at, reason, field if needs_code else None, again)


def sitting_down(
    at: Context, vacant: list[SeatId], claimed: SeatId, claim: Callable[[SeatId], object], watch: Action
) -> Prompt:
    def sit(_typed: str = "") -> None:
        at.send(NOBODY, AddPlayer(at.texts.text(_NAME, at.player_name)))

    field = TextField(_NAME, "Your name", at.player_name, limit=NAME_LIMIT, on_submit=sit, autofocus=True)
    no_room = at.why_not(NOBODY, AddPlayer("Guest"))
    old_seats = [
        Button(
            f"I am {at.table.name(seat)}", partial(claim, seat), selected=seat == claimed, key=f"claim:{seat}"
        )
        for seat in vacant
    ]
    if claimed:
        sentence = f"You have asked for {at.table.name(claimed)}’s seat. One tap at the table gives it back."
    else:
        sentence = no_room or "Type your name, and sit down."
    back = Column([Text("Were you playing already?", "label", "dim"), *old_seats]) if old_seats else None
    sit_down = Button("Sit down", sit, primary=True, disabled=no_room)
    return _page(at, sentence, field, sit_down, back, Button("Just watch", watch, compact=True))


def _page(at: Context, sentence: str, *controls: Node | None) -> Prompt:
    game = game_of(at.table).title
    crest = Row([Picture("crest", 96, 96)], justify="centre")
    title = None if at.table.title == game else Text(at.table.title, "large", align="centre")
    welcome = Column([crest, Text(game, "title", align="centre"), title], gap=4)
    return Prompt(sentence, [Choices(NOBODY, [Grow(Column(controls, gap=10))])], sheet=welcome)
