"""The lobby as a prompt: the players and the options on its sheet, and Start or Ready as its choices."""

from dataclasses import replace

from engine.games import game_of
from engine.lobby import SetReady, StartGame
from engine.records import NOBODY
from game.prompts.common.interruptions import take_over_buttons, which_copy
from game.prompts.common.lobby_players import players
from game.prompts.common.lobby_terms import invitation, options
from game.prompts.common.notices import claim_buttons
from game.prompts.common.phones import screen_only_button
from game.prompts.common.talk import spoken_toggle
from game.prompts.context import Context
from game.prompts.nodes import Button, Column, Grow, Node, Panel, Row
from game.prompts.prompt import Choices, GamePrompts, Prompt


def lobby_prompt(at: Context, game: GamePrompts) -> Prompt:
    side = Column([invitation(at), Grow(options(at, game.lobby(at)))], gap=12)
    sheet = Row(
        [
            Grow(Column([Grow(players(at)), Panel(spoken_toggle(at), padding=6)], gap=12), 6, 420),
            Grow(side, 5, 380),
        ],
        gap=12,
        align="stretch",
    )
    if question := which_copy(at):
        return replace(question, sheet=sheet)
    sentence, buttons = _next_step(at)
    buttons = [*claim_buttons(at), *filter(None, [screen_only_button(at)]), *buttons]
    return Prompt(sentence, [Choices(NOBODY, buttons)], sheet=sheet)


def _next_step(at: Context) -> tuple[str, list[Node]]:
    table, status = at.table, at.session.status
    if status.state != "live":
        return status.text, take_over_buttons(at)
    if table.owner not in at.seats:
        return _who_starts(at), [_ready_button(at)] if at.seats else []
    label = f"Start {game_of(table).title}"
    start = at.button(label, table.owner, StartGame(), primary=True, hotkey="return", key="Start")
    buttons: list[Node] = [_ready_button(at), start] if status.starts_at else [start]
    return start.disabled or "All is ready when you are.", buttons


def _who_starts(at: Context) -> str:
    if starts_at := at.session.status.starts_at:
        return f"Play begins when {starts_at} players are ready."
    if at.table.owner == NOBODY:
        return "The first to take a seat owns the table."
    opening = "" if at.seats else "You are watching. "
    return f"{opening}{at.table.name(at.table.owner)} starts the game once everyone is ready."


def _ready_button(at: Context) -> Button:
    ready = all(at.table.seat(seat).ready for seat in at.seats)

    def flip() -> None:
        for seat in at.seats:
            at.send(seat, SetReady(not ready))

    label = "Not ready yet" if ready else "I’m ready" if len(at.seats) == 1 else "We’re ready"
    return Button(label, flip, primary=not ready, hotkey="r", key="Ready")
