"""The lobby's invitation (address, lock and code) and the game's options."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.games import game_of
from engine.lobby import SetOptions
from engine.options import switched
from engine.ownership import SetLock
from engine.procedure import Option
from engine.records import NOBODY
from engine.text import NAME_LIMIT
from game.prompts.common.frames import section
from game.prompts.common.phones import phone_invitation
from game.prompts.context import Context
from game.prompts.nodes import (
    Button,
    Column,
    Dialog,
    Grow,
    Node,
    Panel,
    Row,
    Run,
    Style,
    Text,
    TextField,
    Toggle,
)


def invitation(at: Context) -> Node | None:
    """Nothing at a table that is not on the network, and cannot invite phones."""
    table, status = at.table, at.session.status
    if not (status.addresses or status.phone_address):
        return phone_invitation(at)
    first, *others = status.addresses or [""]
    join: list[str | Run] = [
        "On a computer, friends choose ",
        Run("Join", bold=True),
        ". If this table is not listed, they type",
    ]
    style: Style = "body" if status.phone_address else "large"
    more = Text(f"or {', '.join(others)}", "small", "dim") if others else None
    computers = [Text(join, "small", "dim"), Text(first, style, "accent"), more] if first else []
    lines = (
        [phone_invitation(at, 132, *computers)]
        if status.phone_address
        else [*computers, phone_invitation(at)]
    )
    if table.owner in at.seats:
        lock = Toggle("Lock the table", table.locked, lambda on: at.send(table.owner, SetLock(on)))
        code = Button("Change the code" if status.coded else "Set a code", partial(_ask_code, at), key="Code")
        lines.append(Row([Grow(lock, minimum=170), code]))
    elif table.locked or status.coded:
        lines.append(
            Text("The table is locked." if table.locked else "They will need the table’s code.", "small")
        )
    return Panel(Column(lines, gap=4), padding=12)


def options(at: Context, own_part: Node | None) -> Node:
    """`own_part` is what the game itself asks in the lobby."""
    table, game = at.table, game_of(at.table)
    toggles = option_toggles(
        game.options, table.options, lambda keys: at.send(table.owner, SetOptions(keys)), options_lock(at)
    )
    return section(game.title, [Text(game.blurb, "small", "dim"), own_part, *toggles])


def options_lock(at: Context) -> str | None:
    """Why this device cannot change the options."""
    if at.table.owner == NOBODY:
        return "Take a seat first."
    return None if at.table.owner in at.seats else f"{at.table.name(at.table.owner)} chooses the options."


def option_toggles(
    known: Sequence[Option],
    on: tuple[str, ...],
    choose: Callable[[tuple[str, ...]], object],
    locked: str | None = None,
) -> list[Node]:
    """Options that exclude each other are left to the game's own controls."""

    def switch(key: str, value: bool) -> None:
        choose(switched(known, on, key, value))

    return [
        Toggle(each.title, each.key in on, partial(switch, each.key), each.line, locked, each.key)
        for each in known
        if not each.group
    ]


def _ask_code(at: Context) -> None:
    def finish(code: str) -> None:
        at.close_dialog()
        at.session.set_code(code.strip())

    def dialog(now: Context) -> Dialog:
        code = now.texts.text("code")
        field = TextField(
            "code", "A word that you say aloud", limit=NAME_LIMIT, on_submit=finish, autofocus=True
        )
        empty = None if code.strip() else "Type a code."
        remove = Button("Remove the code", partial(finish, "")) if at.session.status.coded else None
        done = Button("Set", partial(finish, code), primary=True, disabled=empty)
        body = Column([Text("Newcomers must type it to join or to watch."), field], gap=12)
        return at.dialog("Table code", body, remove, done, width=460, back="Cancel")

    at.texts.forget("code")
    at.open_dialog(dialog)
