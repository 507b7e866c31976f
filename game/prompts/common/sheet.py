"""A player's whole sheet, which opens from their place."""

from engine.records import SeatId
from game.prompts.common.players import seat_controls, seat_standing
from game.prompts.context import Context
from game.prompts.nodes import Column, Dialog, Row, Rule, Text
from game.prompts.prompt import GamePrompts


def sheet_dialog(at: Context, view: GamePrompts, seat: SeatId, controls: bool) -> Dialog | None:
    player = at.table.find_seat(seat)
    if player is None:
        return None
    buttons = seat_controls(at, player) if controls else []
    body = Column(
        [
            Text(seat_standing(at, player), "small", "dim", align="centre"),
            view.character_sheet(at, seat),
            Rule() if buttons else None,
            Row(buttons, justify="centre"),
        ]
    )
    return at.dialog(player.name, body, width=640, back="Close")
