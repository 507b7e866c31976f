"""The lobby's list of players: names, turn order, bots and guests."""

import random
from functools import partial

from engine.dice_looks import look_of
from engine.lobby import SetOrder
from engine.records import NOBODY
from engine.seats import AddBot, AddPlayer, Remove, Rename
from engine.state import Seat
from engine.text import counted
from game.prompts.common.dice_choice import dice_button
from game.prompts.common.frames import ask_name, section
from game.prompts.context import Context
from game.prompts.nodes import Action, Button, Column, Grow, Node, Panel, Picture, Row, Text
from net.bot import bot_names


def players(at: Context) -> Node:
    table, watchers = at.table, at.session.status.watchers
    rows: list[Node] = [_row(at, seat) for seat in table.seats]
    if watchers:
        rows.append(Text(f"{counted(watchers, 'screen')} watching", "small", "dim"))
    return section("Players, in turn order", [Column(rows, gap=3)], Row(_buttons(at)))


def _buttons(at: Context) -> list[Node]:
    table, owner = at.table, at.table.owner
    if not at.seats:
        return [
            at.button("Take a seat", NOBODY, AddPlayer(at.player_name), primary=not at.session.status.hosting)
        ]
    no_room = at.why_not(NOBODY, AddPlayer("Guest", at.device))
    ask = partial(ask_name, at, "Add a player here", "", lambda name: at.send(NOBODY, AddPlayer(name)))
    guest = Button("Add a player here", ask, disabled=no_room, hint="Someone who shares this screen")
    if owner not in at.seats:
        return [guest]
    alone = None if len(table.playing) > 1 else "You are alone."
    shuffle = Button("Shuffle", partial(_shuffle, at), disabled=alone)
    return [add_bot_button(at, hotkey="b"), guest, shuffle]


def add_bot_button(at: Context, hotkey: str | None = None) -> Button:
    add = AddBot(*bot_names(at.table.game, 1, [seat.name for seat in at.table.seats]))
    return at.button("Add a bot", at.table.owner, add, hotkey=hotkey)


def _row(at: Context, seat: Seat) -> Node:
    table, mine = at.table, seat.id in at.seats
    buttons: list[Node] = []

    def offer(label: str, on_press: Action, disabled: str | None = None) -> None:
        buttons.append(Button(label, on_press, disabled=disabled, compact=True, key=f"{label} {seat.id}"))

    if mine:
        buttons.append(dice_button(at, seat.id, compact=True))
        offer("Rename", partial(ask_name, at, "Rename", seat.name, partial(_rename, at, seat)))
    if table.owner in at.seats:
        offer(
            "Earlier", partial(_move_up, at, seat), "Already first." if seat.id == table.playing[0] else None
        )
    if (mine or table.owner in at.seats) and len(table.seats) > 1:
        last_here = "To give up your own seat, choose Leave." if at.is_you(seat.id) else None
        offer("Remove", partial(at.send, seat.id if mine else table.owner, Remove(seat.id)), last_here)
    sigil = Picture("sigil", 40, 44, (seat.colour,))
    die = Picture("die", 38, 44, (look_of(table, seat.id), 22))
    words = Column([Text(seat.name, max_lines=1, bold=mine), _standing(at, seat)], gap=0)
    return Panel(
        Row([sigil, Grow(words, minimum=100), die, Row(buttons, gap=6) if buttons else None], gap=6),
        padding=2,
        fill="well",
        border=None,
    )


def _standing(at: Context, seat: Seat) -> Text:
    if seat.id in at.session.status.disconnected:
        return Text("Not connected", "small", "bad")
    if seat.bot:
        return Text("Bot", "small", "dim")
    owns = seat.id == at.table.owner
    here = seat.id in at.seats and at.table.owner in at.seats and not at.session.status.starts_at
    words = [
        "You" if at.is_you(seat.id) else "At this screen" if seat.id in at.seats else "",
        "Owner" if owns else "",
        "Ready" if seat.ready else "" if here or owns else "Not ready",
    ]
    return Text("  ·  ".join(filter(None, words)), "small", "good" if seat.ready else "dim")


def _move_up(at: Context, seat: Seat) -> None:
    order = list(at.table.playing)
    place = order.index(seat.id)
    order.insert(place - 1, order.pop(place))
    at.send(at.table.owner, SetOrder(tuple(order)))


def _shuffle(at: Context) -> None:
    at.send(at.table.owner, SetOrder(tuple(random.sample(at.table.playing, len(at.table.playing)))))


def _rename(at: Context, seat: Seat, name: str) -> None:
    at.send(seat.id, Rename(name))
    if seat.id == min(at.seats):
        at.remember_name(name)
