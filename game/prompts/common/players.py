"""The Players dialog: who is at the table, and the controls over each seat."""

from functools import partial

from engine.games import game_of
from engine.ownership import GiveSeat, HandToBot, PassOwnership
from engine.presence import ComeBack, MarkAway
from engine.records import NOBODY
from engine.seats import AddPlayer, Admit, Remove
from engine.state import HOST, Seat
from engine.table import Intent, check
from engine.text import counted
from game.colours import SEAT_COLOURS
from game.prompts.common.frames import ask_name, closable
from game.prompts.common.lobby_players import add_bot_button
from game.prompts.common.lobby_terms import invitation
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

    def control(
        label: str, command: Admit | MarkAway | ComeBack | HandToBot | PassOwnership, by: int
    ) -> Node:
        return at.button(label, by, command, compact=True, key=f"{label}:{seat.id}")

    if seat.status == "waiting":
        return [
            control("Seat them", Admit(seat.id), owner),
            *_old_seats(at, seat),
            _removal(at, seat),
        ] * owning
    controls = []
    if not seat.bot and not seat.away and (mine or owning or seat.id in at.session.status.overdue):
        controls.append(control("I’m away" if mine else "Mark away", MarkAway(seat.id), actor))
    if mine and seat.away:
        controls.append(control("I’m back", ComeBack(), actor))
    if (mine or owning) and seat.device != HOST and not game_of(at.table).free_play:
        label = "Take back from the bot" if seat.bot else "Hand to a bot"
        controls.append(control(label, HandToBot(seat.id, not seat.bot), actor))
    if owning and seat.id != owner and not seat.bot:
        controls.append(control("Make owner", PassOwnership(seat.id), owner))
    return [*controls, _removal(at, seat)] if mine or owning else controls


def players_dialog(at: Context) -> Dialog:
    table = at.table
    rows: list[Node | None] = [_seat_row(at, seat) for seat in table.seats if seat.status != "left"]
    if watchers := at.session.status.watchers:
        rows.append(Text(f"{counted(watchers, 'other')} watching.", "small", "dim"))
    rows += [Rule(), _adding(at), invitation(at)]
    return closable(at, "Players", Column(rows), 860)


def _seat_row(at: Context, seat: Seat) -> Node:
    name = Run(seat.name, SEAT_COLOURS[seat.colour], bold=True)
    who = Column([Text([name], max_lines=1), Text(seat_standing(at, seat), "small", "dim")], gap=0)
    return Row([Grow(who, minimum=180), *seat_controls(at, seat)], gap=6)


def _old_seats(at: Context, newcomer: Seat) -> list[Node]:
    """A newcomer may be an old player on a new device, or take over from a bot."""
    gone = at.session.status.disconnected
    vacant = [
        seat
        for seat in at.table.seats
        if seat.status == "playing" and (seat.id in gone or seat.away or seat.bot)
    ]
    owner = at.table.owner
    return [
        at.button(
            f"Give {s.name}’s seat",
            owner,
            GiveSeat(s.id, newcomer.id),
            compact=True,
            key=f"give:{s.id}:{newcomer.id}",
        )
        for s in vacant
    ]


def _removal(at: Context, seat: Seat) -> Node:
    mine = seat.id in at.session.seats
    label = "Leave for good" if mine else "Remove"
    question = f"{seat.name} loses the seat, and cannot take this character up again."
    command, by = Remove(seat.id), seat.id if mine else at.table.owner
    return Button(
        label,
        lambda: at.confirm(f"{label}?", question, label, lambda: at.send(by, command)),
        compact=True,
        key=f"{label}:{seat.id}",
    )


def _adding(at: Context) -> Node:
    table, here = at.table, at.table.seats_of(_device(at))

    def add(name: str) -> None:
        at.send(NOBODY, AddPlayer(name))

    label = "Add a player here" if here else "Ask for a seat"
    no_room = check(table, Intent(_device(at), NOBODY, table.prompt, AddPlayer("Guest")))
    back = partial(at.open_dialog, players_dialog)
    ask = partial(ask_name, at, label, "" if here else at.player_name, add, back)
    guest = Button(label, ask, disabled=no_room, key="add-player")
    bots = table.owner in here and not game_of(table).free_play
    return Row([guest, add_bot_button(at) if bots else None])


def _device(at: Context) -> str:
    return next((seat.device for seat in at.table.seats if seat.id in at.session.seats), "a watcher’s")
