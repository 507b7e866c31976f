"""Prompts that belong to the table rather than the game: a lost host, a take-back, a pause, being away."""

from dataclasses import replace

from engine.games import game_of
from engine.ownership import HandToBot
from engine.presence import ComeBack
from engine.records import NOBODY, SeatId
from engine.table import pause_reason, waiting_on
from engine.takeback import AnswerTakeBack
from engine.text import counted
from game.prompts.common.lobby_players import add_bot_button
from game.prompts.common.take_back import withdrawn
from game.prompts.context import Context
from game.prompts.nodes import Button, Leaf, Node, TextField, has_field, with_leaves
from game.prompts.prompt import Choices, GamePrompts, Prompt

_ON_HOLD = "The table is deciding something first. Your words are kept."


def table_prompt(at: Context, game: GamePrompts) -> Prompt:
    """The game's own prompt, unless something interrupts it."""
    prompt = (
        _connection(at) or which_copy(at) or _take_back(at) or _absence(at) or _pause(at) or game.prompt(at)
    )
    if (under := beneath(at)) and (held := game.prompt(under)).sheet and has_field(held.sheet):
        # Whoever is filling in a form keeps it, and answers in the bar below.
        return replace(prompt, sheet=on_hold(at, held.sheet), sheet_box=held.sheet_box)
    return prompt


def beneath(at: Context) -> Context | None:
    """The view of the question that a vote or a take-back has interrupted."""
    return replace(at, table=at.table.uninterrupted()) if at.table.prompt_on_hold else None


def on_hold(at: Context, tree: Node) -> Node:
    """A form that can still be typed in or left, but not sent."""

    def held(leaf: Leaf) -> Node:
        if isinstance(leaf, TextField) and leaf.on_submit:
            return replace(leaf, on_submit=lambda _: at.notify(_ON_HOLD))
        if isinstance(leaf, Button) and not leaf.key.endswith(":back"):
            return replace(leaf, disabled=_ON_HOLD)
        return leaf

    return with_leaves(tree, held)


def take_over_buttons(at: Context) -> list[Node]:
    button = Button("Continue here", at.session.take_over, primary=True)
    return [button] if at.session.status.may_take_over else []


def which_copy(at: Context) -> Prompt | None:
    """The question for the owner, when people have played on two copies of the table."""
    other = at.session.status.other_copy
    if other is None or not at.session.status.may_grant:
        return None
    here, there = counted(other.moves_here, "move"), counted(other.moves_there, "move")
    buttons = [
        Button(f"Keep this game ({here})", lambda: at.session.choose_copy(False), key="copy:keep"),
        Button(f"Go on from theirs ({there})", lambda: at.session.choose_copy(True), key="copy:switch"),
    ]
    return Prompt(
        f"{other.who}’s copy went a different way after move {other.since:,}. Which game do you keep? "
        "The other stays under Resume.",
        [Choices(NOBODY, list(buttons))],
    )


def _connection(at: Context) -> Prompt | None:
    status = at.session.status
    if status.state == "live":
        return None
    leave = [] if at.guest else [Button("Leave the table", at.leave)]
    return Prompt(status.text, [Choices(NOBODY, [*take_over_buttons(at), *leave])])


def _take_back(at: Context) -> Prompt | None:
    asked = at.table.take_back
    if asked is None:
        return None
    who = "You ask" if at.is_you(asked.seat) else f"{at.table.name(asked.seat)} asks"
    what = f"{who} to take back {counted(asked.moves, 'move')}, from {withdrawn(at.table, asked.moves)}"

    def answers(seat: SeatId) -> Choices:
        agree = at.button("Agree", seat, AnswerTakeBack(True), primary=True, hotkey="y")
        return Choices(seat, [agree, at.button("Refuse", seat, AnswerTakeBack(False), hotkey="n")])

    choices = list(map(answers, at.awaited))
    if asked.seat in at.seats and not choices:
        choices = [Choices(asked.seat, [at.button("Never mind", asked.seat, AnswerTakeBack(False))])]
    return Prompt(f"{what}. Waiting for {at.names(waiting_on(at.table))} to agree.", choices)


def _absence(at: Context) -> Prompt | None:
    here = [seat for seat in at.table.seats if seat.id in at.session.seats]
    if not here or not all(seat.away or seat.bot for seat in here):
        return None
    choices = []
    for seat in here:
        label = "I’m back" if len(here) == 1 else f"{at.table.name(seat.id)} is back"
        command = HandToBot(seat.id, False) if seat.bot else ComeBack()
        choices.append(Choices(seat.id, [at.button(label, seat.id, command, primary=True)]))
    how = "A bot is playing your seat." if here[0].bot else "You are away, so nobody waits for you."
    return Prompt(how, choices, topic="away")


def _pause(at: Context) -> Prompt | None:
    reason = pause_reason(at.table)
    if reason is None or any(at.table.seat(seat).status == "waiting" for seat in at.seats):
        return None
    owner = at.table.owner
    buttons: list[Node] = [add_bot_button(at)] if owner in at.session.seats else []
    if len(at.table.playing) >= game_of(at.table).fewest_players:
        buttons = _stand_ins(at)
    return Prompt(reason, [Choices(NOBODY, buttons)] if buttons else [], "away")


def _stand_ins(at: Context) -> list[Node]:
    actor = at.table.owner if at.table.owner in at.seats else next(iter(at.seats), NOBODY)
    return [
        at.button(
            f"Let a bot play for {at.table.name(seat.id)}",
            actor,
            HandToBot(seat.id, True),
            key=f"stand-in:{seat.id}",
        )
        for seat in at.table.seats
        if actor and seat.status == "playing" and seat.away
    ]
