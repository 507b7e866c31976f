"""Apply events to a table's state. The host and every client run this same code."""

import logging
from collections.abc import Iterable
from itertools import accumulate

from msgspec.structs import replace

from engine import handling, spilling, table_story, takeback
from engine.chips import ChipsMoved
from engine.felt import stacks
from engine.felt.layout import Layout
from engine.felt.pieces import FELT
from engine.felt.state import Felt
from engine.games import game_named, game_of
from engine.records import Event, Record, SeatId
from engine.schema import schema
from engine.state import AnyTable, Table
from engine.story.entries import StoryEntry, extended, whole_story

log = logging.getLogger(__name__)


class Move(Record, frozen=True):
    """The events that one command produced, stored as one record of the journal."""

    seat: SeatId
    events: tuple[Event, ...]


def new_table(game_key: str, title: str, felt_height: int = FELT.height) -> AnyTable:
    game = game_named(game_key)
    options = tuple(option.key for option in game.options if option.default)
    bare = Felt(Layout(FELT, FELT, {}), height=felt_height)
    return _laid_out(Table(game.key, title, game.opening, bare, options=options, started=game.free_play))


def evolve(table: AnyTable, move: Move) -> AnyTable:
    return concluded(table, move, apply_all(table, move.events))


def story_of(game_key: str, title: str, moves: Iterable[Move]) -> list[StoryEntry]:
    """The whole story of a journal, of which a table's state keeps only the end."""
    return whole_story(table.story for table in accumulate(moves, evolve, initial=new_table(game_key, title)))


def apply_all(table: AnyTable, events: Iterable[Event]) -> AnyTable:
    for event in events:
        table = apply(table, event)
    return table


def apply(before: AnyTable, event: Event) -> AnyTable:
    """The table after one event of a move."""
    procedure = schema(before.game).by_event[type(event)]
    table = procedure.evolve(before, event)
    if procedure is handling.PROCEDURE or procedure is spilling.PROCEDURE:
        return table
    if _reseated(before, table):
        # At once, so that a take-back that is being decided is called off within this move.
        table = replace(table, checkpoints=())
    table = _prompted(before, event, _laid_out(table))
    try:
        entries = [*table_story.tell(before, event, table), *game_of(table).tell(before, event, table)]
        return replace(table, story=extended(table.story, entries)) if entries else table
    except Exception:
        # The rules never read the story, so a lost line must not cost a move or a save.
        log.exception("The story has no line for %s", type(event).__name__)
        return table


def concluded(before: AnyTable, move: Move, table: AnyTable) -> AnyTable:
    """Count a move whose events have been applied, and keep a checkpoint if it can be taken back."""
    table = replace(table, moves=before.moves + 1)
    kinds = {type(event) for event in move.events}
    if any(kind.final for kind in kinds) or _reseated(before, table) or not before.started:
        return replace(table, checkpoints=())
    if takeback.MovesTakenBack in kinds:
        return table
    if ChipsMoved in kinds or kinds & schema(table.game).own:
        return takeback.remembered(table, before, move.seat)
    if game_of(table).free_play and table.felt != before.felt:
        return takeback.remembered(table, before, move.seat, minor=True)
    return table


def _reseated(before: AnyTable, table: AnyTable) -> bool:
    return table.seats is not before.seats and table.playing != before.playing


def _laid_out(table: AnyTable) -> AnyTable:
    old, layout = table.felt.layout, game_of(table).layout(table)
    if layout == old:
        return table
    moved = {pile for pile in table.chips.piles if layout.home(pile) != old.home(pile)}
    displaced = (stack for stack in table.felt.stacks if moved & set(stack.chips))
    return replace(table, felt=stacks.sent_home(replace(table.felt, layout=layout), displaced))


def _prompted(before: AnyTable, event: Event, table: AnyTable) -> AnyTable:
    if _question(table) == _question(before):
        return replace(table, prompt=table.prompt + 1) if event.revises_prompt else table
    prompt, on_hold = table.prompt + 1, 0
    if before.interrupted or table.interrupted:
        same = _question(before.uninterrupted()) == _question(table.uninterrupted())
        if same and not isinstance(event, takeback.MovesTakenBack):
            on_hold = before.prompt_on_hold if before.interrupted else before.prompt_opened
    if table.interrupted:
        return replace(table, prompt=prompt, prompt_opened=prompt, prompt_on_hold=on_hold)
    return replace(table, prompt=prompt, prompt_opened=on_hold or prompt, prompt_on_hold=0)


def _question(table: AnyTable) -> object:
    return len(table.stack), type(table.top), getattr(table.top, "step", None), table.take_back is None
