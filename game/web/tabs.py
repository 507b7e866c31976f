"""What is one tap away on a phone, since it has no felt to look at: the story, the players and the rules."""

from functools import partial

import assets
from engine.games import game_of
from engine.seats import Remove
from engine.state import Seat
from engine.table import waiting_on
from game.colours import SEAT_COLOURS
from game.prompts.common.chronicle import open_chronicle
from game.prompts.common.help import topic_page
from game.prompts.common.players import seat_standing
from game.prompts.common.sheet import sheet_dialog
from game.prompts.common.story import story_column
from game.prompts.context import Context, DialogBuilder
from game.prompts.nodes import Button, Column, Dialog, Grow, Node, Panel, Picture, Row, Rule, Run, Text
from game.prompts.prompt import GamePrompts, PlaceFacts


def tabs(at: Context, game: GamePrompts, topic: str) -> list[Button]:
    def tab(label: str, dialog: DialogBuilder) -> Button:
        return Button(label, partial(at.open_dialog, dialog), key=f"tab:{label.lower()}")

    rules = tab("Rules", partial(_rules, topic))
    if not at.table.started:
        return [rules, Button("Leave", partial(_ask_to_leave, at), key="tab:leave")]
    seats = () if game_of(at.table).free_play else at.seats[:1]
    sheets = [tab("Sheet", partial(sheet_dialog, view=game, seat=seat, controls=True)) for seat in seats]
    return [tab("Story", partial(_story, False)), *sheets, tab("Table", partial(_places, game)), rules]


def part_played(at: Context, seat: Seat, facts: PlaceFacts) -> str:
    """Who a player is in the story. Disconnect calls them by their Agent's name, so that comes first."""
    called, part = at.table.name(seat.id), f"{facts.character} {facts.allegiance}".strip()
    return part if called == seat.name else f"{called}, {part}"


def _story(bookkeeping: bool, at: Context) -> Dialog:
    if game_of(at.table).free_play:
        return at.dialog("What has happened", story_column(at.table, bookkeeping=True))
    other = partial(at.open_dialog, partial(_story, not bookkeeping))
    buttons = (
        Button("Bids and rolls", other, selected=bookkeeping),
        Button("Chronicle…", partial(open_chronicle, at)),
    )
    return at.dialog("The story so far", story_column(at.table, bookkeeping), *buttons)


def _places(game: GamePrompts, at: Context) -> Dialog:
    places = [_place(at, game, seat) for seat in at.table.seats if seat.status != "left"]
    return at.dialog("The table", Column(places))


def _place(at: Context, game: GamePrompts, seat: Seat) -> Node:
    facts, awaited = game.place(at, seat.id), seat.id in waiting_on(at.table)
    notes = filter(None, (facts.role, "Awaited" if awaited else seat_standing(at, seat)))
    counts = [f"{track.label}\u00a0{track.current}/{track.maximum}" for track in facts.tracks]
    piles = [f"{label}\u00a0{at.table.count(pile)}" for pile, label in facts.piles]
    counts += [f"Chips worth {facts.total}"] if facts.total else piles
    words = [
        Text(
            [Run(seat.name, SEAT_COLOURS[seat.colour], bold=True), Run(f"  {' · '.join(notes)}", "dim")],
            "small",
        ),
        Text(part_played(at, seat, facts), italic=True) if facts.character else None,
        Text(" · ".join(counts), "small") if counts else None,
    ]
    sheet = partial(sheet_dialog, view=game, seat=seat.id, controls=True)
    more = Button("Sheet", partial(at.open_dialog, sheet), compact=True, key=f"sheet:{seat.id}")
    row = Row([Picture("sigil", 32, 32, (seat.colour,)), Grow(Column(words, gap=0)), more], wrap=False)
    return Panel(row, padding=8, fill="well", border="accent" if awaited else None)


def _rules(topic: str, at: Context) -> Dialog:
    topics = assets.help_topics(at.table.game)
    shown = topics.get(topic) or next(iter(topics.values()))
    contents = [
        Button(each.title, partial(at.open_dialog, partial(_rules, key)), compact=True, key=f"topic:{key}")
        for key, each in topics.items()
        if each is not shown
    ]
    return at.dialog(shown.title, Column([topic_page(shown), Rule(), Row(contents, gap=6)], gap=12))


def _ask_to_leave(at: Context) -> None:
    def leave() -> None:
        for seat in at.session.seats:
            at.send(seat, Remove(seat))

    if at.session.seats:
        at.confirm("Leave this table?", "Your seat is given up.", "Leave", leave)
    else:
        at.leave()
