"""The table's menu."""

from functools import partial

from engine.games import game_of
from engine.presence import MarkAway, SetHabit
from engine.records import SeatId
from engine.state import Habit
from engine.takeback import AskTakeBack
from game.prompts.common.chronicle import open_chronicle
from game.prompts.common.dice_choice import dice_button
from game.prompts.common.fairness import open_fairness
from game.prompts.common.notices import claim_buttons
from game.prompts.common.phones import phone_invitation
from game.prompts.common.players import players_dialog
from game.prompts.common.take_back import take_back_dialog
from game.prompts.common.talk import spoken_toggle
from game.prompts.context import Context
from game.prompts.nodes import Button, Column, Dialog, Grow, Node, Row, Rule, Toggle
from game.prompts.prompt import GamePrompts


def menu_dialog(view: GamePrompts, at: Context) -> Dialog:
    seats, free = at.seats, game_of(at.table).free_play
    no_take_back = at.why_not(seats[0], AskTakeBack(1)) if seats else "Watchers cannot take moves back."
    buttons = [
        Button("Players…", lambda: at.open_dialog(players_dialog)),
        Button("Take back…", lambda: at.open_dialog(take_back_dialog), disabled=no_take_back),
        None if free else Button("Chronicle…", lambda: open_chronicle(at)),
        *(dice_button(at, seat) for seat in seats),
        Button("Are the dice fair?", lambda: open_fairness(at)),
        Button("Settings…", at.open_settings) if at.open_settings else None,
        Button("I’m away", partial(_go_away, at)) if seats and not free else None,
    ]
    habits = [] if free else [habit_toggle(at, seat, "auto-throw", "Throw my dice for me") for seat in seats]
    items, phones = [*([] if free else [spoken_toggle(at)]), *view.menu_items(at)], phone_invitation(at)
    body = Column(
        [
            Row([Grow(button, minimum=170) for button in buttons if button]),
            Rule() if items or habits else None,
            *items,
            *habits,
            Rule() if phones else None,
            phones,
            # Whoever holds this menu open to show the code must see a phone ask for its seat.
            *claim_buttons(at),
        ]
    )
    leave = Button("Leave the table", at.leave, hint="Every move is saved. Resume brings you back.")
    back = Button("Back", at.close_dialog, primary=True)
    return Dialog(at.table.title, body, [leave, back], at.close_dialog, 620)


def _go_away(at: Context) -> None:
    at.close_dialog()
    for seat in at.seats:
        if not at.table.seat(seat).away:
            at.send(seat, MarkAway(seat))


def habit_toggle(at: Context, seat: SeatId, habit: Habit, label: str) -> Node:
    player = at.table.seat(seat)
    whose = label if at.is_you(seat) else f"{player.name}: {label.lower()}"
    return Toggle(
        whose, habit in player.habits, lambda on: at.send(seat, SetHabit(habit, on)), key=f"{seat}:{habit}"
    )
