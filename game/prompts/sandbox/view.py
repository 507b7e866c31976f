"""The sandbox: a rack, a box of dice, and nothing to do but handle them."""

from collections.abc import Sequence
from dataclasses import dataclass

import pygame

from engine.dice import MOST_THROWN, DiceThrown
from engine.felt.pieces import FELT, Box, Point
from engine.felt.room import spot_for_die
from engine.records import NOBODY, Command, Event, SeatId
from engine.sandbox.flow import DICE_BOX
from engine.sandbox.moves import (
    CHIP_COLOURS,
    DIE_COLOURS,
    AddDice,
    ClearFelt,
    DrawChips,
    MoveDie,
    RemoveDice,
    ReturnChips,
    SetOut,
    TidyUp,
)
from engine.table import why_not
from game.boards.sandbox.supplies import plaque, supplies
from game.felt.render.labels import draw_tag, tag
from game.felt.scene import Prop
from game.prompts.context import Context
from game.prompts.prompt import Choices, GameView, Prompt
from game.prompts.targets import Lift, Target
from game.widgets import Button, Node

_TOTAL_SECONDS = 2.2
_TOTAL_RISE = 14
_TOTAL_ROOM = 66
_HOW = (
    "Drag a chip, or hold for the whole stack, and flick to slide it. "
    "Hold a die to scoop up its colour, then shake and throw."
)


@dataclass
class _Total:
    text: str
    at: Point
    age: float = 0.0


class View(GameView):
    mood = "casino"
    rack = CHIP_COLOURS

    def __init__(self) -> None:
        self._totals: list[_Total] = []
        self._greeted = False
        self._calm = False

    def prompt(self, at: Context) -> Prompt:
        seat = _seat(at)
        if not seat:
            return Prompt("You are watching the sandbox: chips and dice, with no rules.")
        self._greet(at, seat)
        return Prompt(_HOW, [Choices(seat, _controls(at, seat))])

    def props(self, at: Context) -> Sequence[Prop]:
        return [*supplies(at, _seat(at)), plaque(at)]

    def targets(self, at: Context, lift: Lift) -> Sequence[Target]:
        def put_away(lifted: Lift) -> int | None:
            commands: list[Command] = [ReturnChips(*stack) for stack in lifted.stacks]
            commands += [RemoveDice(lifted.dice)] if lifted.dice else []
            return max((at.send(lifted.seat, command) for command in commands), default=None)

        def lay(lifted: Lift) -> int:
            return at.send(lifted.seat, _laying(lifted))

        chips = bool(lift.stacks) or lift.fresh in CHIP_COLOURS
        box: Box = at.table.felt.layout.rack if chips else DICE_BOX
        return [Target(box, "Put back", put_away), Target(FELT, "", lay)]

    def witness(self, at: Context, event: Event) -> None:
        self._calm = at.app.settings.reduced_motion
        if isinstance(event, DiceThrown) and len(event.dice) > 1:
            count = len(event.dice)
            middle = sum(die.x for die in event.dice) // count, sum(die.y for die in event.dice) // count
            x, y = spot_for_die(at.session.table.felt, middle, _TOTAL_ROOM)
            self._totals.append(_Total(f"= {sum(die.face for die in event.dice)}", (x, y - _TOTAL_ROOM // 5)))

    def update(self, dt: float) -> bool:
        for total in self._totals:
            total.age += dt
        showing, self._totals = bool(self._totals), [t for t in self._totals if t.age < _TOTAL_SECONDS]
        return showing

    def draw_over(self, surface: pygame.Surface, felt: pygame.Rect, scale: float) -> None:
        for total in self._totals:
            below = 0 if self._calm else _TOTAL_RISE * max(1 - total.age * 4, 0) ** 2
            x, y = felt.x + total.at[0] * scale, felt.y + (total.at[1] + below) * scale
            draw_tag(surface, tag(total.text, round(26 * scale), "chosen"), felt, center=(x, y))

    def _greet(self, at: Context, seat: SeatId) -> None:
        """The owner's window sets out a table on which nothing has ever lain."""
        if not self._greeted and at.table.owner in at.seats and at.session.table.felt.next_id == 1:
            self._greeted = True
            at.send(seat, SetOut())


def _seat(at: Context) -> SeatId:
    return next(iter(at.seats), NOBODY)


def _laying(lift: Lift) -> Command:
    if lift.fresh in DIE_COLOURS:
        return AddDice(lift.count, lift.fresh, lift.at)
    return DrawChips(lift.fresh, lift.count, lift.at) if lift.fresh else MoveDie(lift.dice[0], *lift.at)


def _controls(at: Context, seat: SeatId) -> list[Node]:
    # The felt is never held back here, so the buttons go by the newest table.
    table = at.session.table
    dice = table.felt.dice

    def button(label: str, command: Command, hotkey: str | None) -> Button:
        return Button(
            label, lambda: at.send(seat, command), disabled=why_not(table, seat, command), hotkey=hotkey
        )

    hint = f"All the dice, or those that you have dragged a box around: at most {MOST_THROWN}."
    no_dice = None if dice else "Take a die first."
    bare = not (dice or table.felt.stacks)
    return [
        Button("Throw", lambda: at.throw(seat), primary=True, disabled=no_dice, hotkey="r", hint=hint),
        button("Add a die", AddDice(1, dice[-1].colour if dice else DIE_COLOURS[0]), "d"),
        button("Remove a die", RemoveDice(tuple(die.id for die in dice[-1:])), "x"),
        button("Tidy up", TidyUp(), "t"),
        button("Set out chips and dice", SetOut(), None)
        if bare
        else button("Clear the felt", ClearFelt(), None),
    ]
