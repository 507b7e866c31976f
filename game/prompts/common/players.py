"""The Players dialog: who is at the table, and the controls over each seat."""

from dataclasses import replace
from functools import partial

from engine.games import game_of
from engine.ownership import GiveSeat, HandToBot, PassOwnership
from engine.presence import ComeBack, MarkAway
from engine.records import NOBODY, Command, SeatId
from engine.seats import AddPlayer, Admit, Remove
from engine.state import HOST, Seat
from engine.table import Intent, check
from engine.text import counted
from game.colours import SEAT_COLOURS
from game.prompts.common.frames import ask_name
from game.prompts.common.lobby_players import add_bot_button
from game.prompts.common.lobby_terms import invitation
from game.prompts.common.phones import screen_only_button
from game.prompts.context import Context
from game.prompts.nodes import Button, Column, Dialog, Grow, Node, Row, Rule, Run, Text


def seat_standing(at: Context, seat: Seat) -> str:
    facts = {
        "owns the table": seat.id == at.table.owner,
        "at this machine": seat.id in at.session.seats,
        "played by a bot": seat.bot,
        "waiting for a seat": seat.status == "waiting",
        "away": seat.away,
        "not connected": seat.id in at.session.status.disconnected,
    }
    return (", ".join(fact for fact, holds in facts.items() if holds) or "playing").capitalize()


def seat_controls(at: Context, seat: Seat) -> list[Node]:
    """What this device may do about a seat: as its holder, as the owner, or as anyone kept waiting."""
    owner, mine = at.table.owner, seat.id in at.session.seats
    owning = owner in at.session.seats
    actor = seat.id if mine else owner if owning else next(iter(at.seats), NOBODY)
    if actor == NOBODY or seat.status == "left":
        return []

    def control(label: str, command: Command, by: SeatId) -> Node:
        return at.button(label, by, command, compact=True, key=f"{label}:{seat.id}")

    if seat.status == "waiting":
        old_seats = [control(f"Give {s.name}’s seat", GiveSeat(s.id, seat.id), owner) for s in _vacant(at)]
        return [control("Seat them", Admit(seat.id), owner), *old_seats, _removal(at, seat)] * owning
    controls = []
    if not seat.bot and not seat.away and (mine or owning or seat.id in at.session.status.overdue):
        away = control("I’m away", MarkAway(seat.id), actor)
        controls.append(away if mine else mark_away_button(at, "Mark away", seat.id, actor))
    if mine and seat.away:
        controls.append(control("I’m back", ComeBack(), actor))
    if (mine or owning) and seat.device != HOST and not game_of(at.table).free_play:
        label = "Take back from the bot" if seat.bot else "Hand to a bot"
        controls.append(control(label, HandToBot(seat.id, not seat.bot), actor))
    if owning and seat.id != owner and not seat.bot:
        controls.append(control("Make owner", PassOwnership(seat.id), owner))
    return [*controls, _removal(at, seat)] if mine or owning else controls


def mark_away_button(at: Context, label: str, seat: SeatId, by: SeatId) -> Button:
    """It asks first if the player is still connected, since they may be thinking, talking or typing."""
    button = at.button(label, by, MarkAway(seat), compact=True, key=f"{label}:{seat}")
    if seat in at.session.status.disconnected:
        return button
    name = at.table.name(seat)
    warning = f"{name} is still connected, and may be writing. Play would go on without waiting for them."
    ask = partial(at.confirm, f"Mark {name} away?", warning, "Play on", lambda: at.send(by, MarkAway(seat)))
    return replace(button, on_press=ask)


def players_dialog(at: Context) -> Dialog:
    table = at.table
    rows: list[Node | None] = [_seat_row(at, seat) for seat in table.seats if seat.status != "left"]
    if watchers := at.session.status.watchers:
        rows.append(Text(f"{counted(watchers, 'other')} watching.", "small", "dim"))
    rows += [Rule(), _adding(at), invitation(at)]
    return at.dialog("Players", Column(rows), width=860, back="Close")


def _seat_row(at: Context, seat: Seat) -> Node:
    name = Run(seat.name, SEAT_COLOURS[seat.colour], bold=True)
    who = Column([Text([name], max_lines=1), Text(seat_standing(at, seat), "small", "dim")], gap=0)
    return Row([Grow(who, minimum=180), *seat_controls(at, seat)], gap=6)


def _vacant(at: Context) -> list[Seat]:
    """A newcomer may be an old player on a new device, or take over from a bot."""
    gone = at.session.status.disconnected
    return [s for s in at.table.seats if s.status == "playing" and (s.id in gone or s.away or s.bot)]


def _removal(at: Context, seat: Seat) -> Node:
    mine = seat.id in at.session.seats
    label = "Leave for good" if mine else "Remove"
    question = f"{seat.name} loses the seat, and cannot take this character up again."
    command, by = Remove(seat.id), seat.id if mine else at.table.owner
    ask = partial(at.confirm, f"{label}?", question, label, lambda: at.send(by, command))
    return Button(label, ask, compact=True, key=f"{label}:{seat.id}")


def _adding(at: Context) -> Node:
    table, here = at.table, at.table.seats_of(at.device)
    label, name = ("Add a player here", "") if here else ("Ask for a seat", at.player_name)
    no_room = check(table, Intent(at.device, NOBODY, table.prompt, AddPlayer("Guest")))
    back = partial(at.open_dialog, players_dialog)
    ask = partial(ask_name, at, label, name, lambda typed: at.send(NOBODY, AddPlayer(typed)), back)
    bots = table.owner in here and not game_of(table).free_play
    return Row(
        [Button(label, ask, disabled=no_room), add_bot_button(at) if bots else None, screen_only_button(at)]
    )
