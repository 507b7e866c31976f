"""Choosing how far to take moves back."""

from engine.state import AnyTable
from engine.story.entries import BUSINESS, StoryEntry
from engine.takeback import AskTakeBack, most_moves
from game.prompts.context import Context
from game.prompts.nodes import Column, Dialog, Node, Text
from game.prompts.wording import shortened

_LONGEST_QUOTE = 48


def withdrawn(table: AnyTable, moves: int) -> str:
    """The first of the moves that would go, in a few words."""
    checkpoint = table.checkpoints[-moves]
    whose = f"{table.name(checkpoint.seat)}’s move"
    if entry := _told_of(table, moves):
        return _quoted(entry) if entry.kind in BUSINESS else f"{whose} {_quoted(entry)}"
    earlier = [entry for entry in table.story if entry.number < checkpoint.told and entry.text]
    return f"{whose} after {_quoted(earlier[-1])}" if earlier else whose


def take_back_dialog(at: Context) -> Dialog | None:
    table = at.table
    if not at.seats or not table.checkpoints:
        return None

    def choice(moves: int) -> Node:
        label, command = withdrawn(table, moves), AskTakeBack(moves, table.moves)
        detail = "The last move" if moves == 1 else f"{moves} moves in all"
        return at.closing_button(
            label, at.seats[0], command, detail=detail, align="left", key=f"back:{moves}"
        )

    every = range(1, most_moves(table) + 1)
    # Nobody would recognise a move by a bot or the host that left no trace in the story.
    people = {seat.id for seat in table.seats if not seat.bot}
    known = [n for n in every if _told_of(table, n) or table.checkpoints[-n].seat in people]
    rule = Text("Pick the first move to undo. Everyone must agree, and a roll always stands.", colour="dim")
    body = Column([rule, *map(choice, known or every)])
    return at.dialog("Take back", body, back="Close")


def _told_of(table: AnyTable, moves: int) -> StoryEntry | None:
    """What the story says of the mover's own part in that move."""
    checkpoint = table.checkpoints[-moves]
    later = (entry for entry in table.story if entry.number >= checkpoint.told)
    during = (entry for entry in later if moves == 1 or entry.number < table.checkpoints[1 - moves].told)
    return next((entry for entry in during if entry.text and entry.seat == checkpoint.seat), None)


def _quoted(entry: StoryEntry) -> str:
    named = {"roll": f"{entry.who} {entry.text}", "cast": f"Enter {entry.who}"}
    text = named.get(entry.kind, entry.text.partition("\n")[0])
    return f"“{shortened(text, _LONGEST_QUOTE).rstrip('.')}”"
