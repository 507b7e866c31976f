"""The sheet on which everyone reads a proposed world, and adds to it before voting."""

from dataclasses import replace
from functools import partial

from engine.felt.pieces import Box
from engine.prophets.sheet import FACT_LIMIT, DetailKind, World, WorldDetail
from engine.prophets.votes.vote import CastVote
from engine.prophets.votes.world_details import AddToWorld, StrikeFromWorld
from engine.records import SeatId
from engine.text import one_line
from game.prompts.context import Context
from game.prompts.nodes import Button, Column, Grow, Node, Row, Scroll, Text, TextField
from game.prompts.prompt import Choices, Prompt
from game.prompts.wording import name

_BOX = Box(8, 126, 976, 360)
_BELOW_THE_STAGE = Box(8, 236, 976, 250)
_FIELD = "draft:world-detail"
_KINDS: dict[DetailKind, str] = {
    "person": "a person",
    "place": "a place",
    "thing": "a thing",
    "fact": "a fact",
}


def prompt(at: Context, world: World, voting: Prompt) -> Prompt:
    """The vote's own prompt over the sheet. To a person alone with bots it is no vote, but their choice."""
    if _is_alone(at):
        voting = _own_choice(at, at.seats[0]) if at.awaited else Prompt("The bots are having their say.")
    return replace(
        voting, sheet=_sheet(at, world), sheet_box=_BOX if at.seats else _BELOW_THE_STAGE, topic="world"
    )


def _is_alone(at: Context) -> bool:
    people = [seat for seat in at.table.present if not at.table.seat(seat).bot]
    return len(people) == 1 and at.is_you(people[0])


def _own_choice(at: Context, seat: SeatId) -> Prompt:
    buttons = [
        at.button("Play in this world", seat, CastVote(True), primary=True, hotkey="y"),
        at.button("Pick another", seat, CastVote(False), hotkey="n"),
    ]
    return Prompt("Add to this world if you like, or play in it as it is.", [Choices(seat, buttons)])


def _sheet(at: Context, world: World) -> Node:
    seats = [seat for seat in at.seats if seat in at.table.playing]
    words: list[Node] = [
        Text(world.title, "heading", "accent", align="centre"),
        Text(f"{world.setting} {world.theme}".strip(), align="centre"),
        Row([_detail(at, seats[:1], each) for each in world.details], gap=4, justify="centre"),
    ]
    adding = _adding(at, seats[0]) if seats and at.typing else None
    return Column([Grow(Scroll("proposed-world", Column(words))), adding])


def _detail(at: Context, seats: list[SeatId], detail: WorldDetail) -> Node:
    by = f"{detail.kind}, by {name(at, detail.seat)}" if at.table.find_seat(detail.seat) else detail.kind
    if not seats:
        return Text(f"{detail.text} ({by})", "small")

    def ask() -> None:
        strike = partial(at.send, seats[0], StrikeFromWorld(detail.text))
        at.confirm(
            "Strike it?", f"“{detail.text}” leaves the world, and everyone votes again.", "Strike it", strike
        )

    return Button(detail.text, ask, detail=by, compact=True, hint="Strike it", key=f"detail:{detail.text}")


def _adding(at: Context, seat: SeatId) -> Node:
    text = one_line(at.texts.text(_FIELD))

    def add(kind: DetailKind) -> None:
        at.send(seat, AddToWorld(kind, one_line(at.texts.text(_FIELD))))
        at.texts.forget(_FIELD)

    buttons = [
        Button(
            f"Add {label}",
            partial(add, kind),
            compact=True,
            disabled=at.why_not(seat, AddToWorld(kind, text)) if text else "Type it first.",
        )
        for kind, label in _KINDS.items()
    ]
    field = TextField(_FIELD, "Who or what else is in this world?", limit=FACT_LIMIT)
    afresh = "" if _is_alone(at) else " After each addition, everyone votes afresh."
    note = Text(f"Type it and press its button, and the story will use it.{afresh}", "small", "dim")
    return Column([Row([Grow(field, minimum=240), *buttons], gap=4), note], gap=4)
