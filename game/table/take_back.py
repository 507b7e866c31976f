"""Choosing how far to take moves back."""

from engine.state import AnyTable
from engine.takeback import AskTakeBack
from engine.text import counted
from game.panels.context import Context
from game.widgets import Button, Column, Dialog, Node, Text

_LONGEST_QUOTE = 48


def withdrawn(table: AnyTable, moves: int) -> str:
    """The first of the moves that would go, in a few words."""
    checkpoint = table.checkpoints[-moves]
    until = table.checkpoints[1 - moves].told if moves > 1 else checkpoint.told + 1
    told = next((entry.text for entry in table.story if checkpoint.told <= entry.number < until), "")
    quote = told if len(told) <= _LONGEST_QUOTE else told[: _LONGEST_QUOTE - 1] + "…"
    whose = f"{table.name(checkpoint.seat)}’s move"
    return f"{whose} (“{' '.join(quote.split())}”)" if quote else whose


def take_back_dialog(at: Context) -> Dialog | None:
    if not at.seats or not at.table.checkpoints:
        return None

    def choice(moves: int) -> Node:
        command = AskTakeBack(moves, at.table.moves)

        def ask() -> None:
            at.close_dialog()
            at.send(at.seats[0], command)

        detail = f"From {withdrawn(at.table, moves)}"
        reason = at.why_not(at.seats[0], command)
        return Button(counted(moves, "move"), ask, detail=detail, align="left", disabled=reason)

    choices = [choice(moves) for moves in range(1, len(at.table.checkpoints) + 1)]
    body = Column([Text("Everyone must agree. A roll always stands.", colour="dim"), *choices])
    return Dialog("Take back", body, [Button("Close", at.close_dialog)], at.close_dialog)
