"""How phones are invited: a QR code and the same address in words."""

from engine.games import game_of
from engine.seats import Remove
from game.prompts.context import Context
from game.prompts.nodes import Button, Column, Grow, Node, Picture, Row, Text


def phone_invitation(at: Context, side: float = 132, *more: Node | None) -> Node | None:
    """The code with `more` beside it, or a button that asks for one, or nothing if phones cannot come."""
    address = at.session.status.phone_address
    if not address:
        detail = "Friends on this Wi-Fi scan a code, and install nothing"
        return Button("Invite phones", at.invite_phones, detail=detail) if at.invite_phones else None
    words = [Text("Scan to play on a phone", "label"), Text(address, "large", "accent"), *more]
    return Row([qr_picture(address, side), Grow(Column(words, gap=2), minimum=190)], gap=14, justify="centre")


def qr_picture(address: str, side: float) -> Picture:
    return Picture("qr", side, side, (f"http://{address}",), label=f"QR code for {address}")


def screen_only_button(at: Context) -> Button | None:
    """For a host whose window is on the TV. The next player to sit down then owns the table."""
    status = at.session.status
    may_go = not at.table.started or game_of(at.table).free_play
    if not (status.hosting and status.phone_address and at.seats and may_go):
        return None

    def give_up() -> None:
        at.close_dialog()
        for seat in at.seats:
            at.send(seat, Remove(seat))

    return Button("Be the TV", give_up, hint="This screen gives up its seat, and shows the table to everyone")
