"""Buttons shown beside any prompt: seat a latecomer, mark a slow player away, or stop watching."""

from functools import partial

from engine.seats import Admit
from game.prompts.common.players import mark_away_button, players_dialog
from game.prompts.context import Context
from game.prompts.nodes import Button


def notices(at: Context) -> list[Button]:
    table, owner, buttons = at.table, at.table.owner, claim_buttons(at)
    for seat in table.seats:
        if seat.status == "waiting" and owner in at.session.seats:
            label, key = f"Seat {seat.name}", f"admit:{seat.id}"
            buttons.append(at.button(label, owner, Admit(seat.id), primary=True, key=key))
        if seat.id in at.session.status.overdue and at.seats and seat.id not in at.seats:
            buttons.append(mark_away_button(at, f"Mark {table.name(seat.id)} away", seat.id, at.seats[0]))
    if not at.session.seats:
        buttons.append(Button("Join in", lambda: at.open_dialog(players_dialog)))
    return buttons


def claim_buttons(at: Context) -> list[Button]:
    """For each player whose phone has lost its seat, and asks for it."""
    status = at.session.status
    return [
        Button(
            f"Let {at.table.name(seat)} back in",
            partial(at.session.claim, seat, True),
            primary=True,
            hint="A phone asks for this seat. Check that it is theirs.",
            key=f"grant:{seat}",
        )
        for seat in (status.claims if status.may_grant else ())
    ]
