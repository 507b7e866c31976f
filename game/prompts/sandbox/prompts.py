"""The sandbox: a rack, a box of dice, and nothing to do but handle them."""

from collections.abc import Sequence

from engine.dice import MOST_THROWN
from engine.felt.pieces import FELT, Box
from engine.records import NOBODY, Command, SeatId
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
from game.prompts.context import Context
from game.prompts.nodes import Button, Node
from game.prompts.prompt import Choices, GamePrompts, Prompt
from game.prompts.targets import Lift, Target

_HOW = (
    "Drag a chip, or hold for the whole stack, and flick to slide it. "
    "Hold a die to scoop up its colour, then shake and throw."
)


class SandboxPrompts(GamePrompts):
    """Buttons and drop targets for taking, laying and putting away pieces."""

    mood = "casino"
    rack = CHIP_COLOURS

    def __init__(self) -> None:
        self._greeted = False

    def prompt(self, at: Context) -> Prompt:
        seat = _seat(at)
        if not seat:
            return Prompt("You are watching the sandbox: chips and dice, with no rules.")
        self._greet(at, seat)
        return Prompt(_HOW, [Choices(seat, _controls(at, seat))])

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
