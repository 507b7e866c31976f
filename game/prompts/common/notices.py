"""What needs a tap outside anyone's turn: a latecomer to seat, a player who keeps all waiting."""

from engine.presence import MarkAway
from engine.seats import Admit
from game.prompts.common.players import players_dialog
from game.prompts.context import Context
from game.prompts.nodes import Button


def notices(at: Context) -> list[Button]:
    table, buttons = at.table, []
    if table.owner in at.session.seats:
        for seat in table.seats:
            if seat.status == "waiting":
                admit = at.button(
                    f"Seat {seat.name}", table.owner, Admit(seat.id), primary=True, compact=True
                )
                buttons.append(admit)
    for slow in at.session.status.overdue:
        if at.seats and slow not in at.seats:
            buttons.append(
                at.button(f"Mark {table.name(slow)} away", at.seats[0], MarkAway(slow), compact=True)
            )
    if not at.session.seats:
        buttons.append(Button("Watching: join in", lambda: at.open_dialog(players_dialog), compact=True))
    return buttons
