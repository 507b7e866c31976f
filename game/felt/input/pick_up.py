"""Deciding what this device's players may pick up, and how much of it."""

from collections.abc import Callable

from pygame import Vector2

from engine.dice import MOST_THROWN
from engine.felt.pieces import Box, Die, Stack
from engine.handling import moving_problem
from engine.records import NOBODY, Refusal, SeatId
from engine.rolls import owed_roll
from game.felt.animation.held import Held, HeldChips
from game.felt.input.pushing import push
from game.felt.scene import Prop
from game.felt.sync.model import FeltModel

HANDFUL = 10
"""How many chips a long press takes from a supply."""
_MOST_SUPPLIED = 50
_MOST_SELECTED = 30
_PUSH_REACH = 80


class Picker:
    """Turns a piece, a prop or the selection into something `Held`, or says why it cannot be."""

    def __init__(self, model: FeltModel, in_hands: Callable[[], list[Held]]) -> None:
        """`in_hands` gives what is in anybody's hand."""
        self._model, self._in_hands = model, in_hands
        self.selection: set[int] = set()

    def seat_for(self, piece: Stack | Die) -> SeatId:
        """The seat at this device that a piece answers for, if any."""
        table = self._model.playback.latest
        return next((seat for seat in self._model.seats if not moving_problem(table, seat, piece)), NOBODY)

    def holder(self, piece: Stack | Die) -> Held | None:
        holding = (
            held for held in self._in_hands() if piece.id in held.die_ids or piece.id in dict(held.stacks)
        )
        return next(holding, None)

    def problem(self, piece: Stack | Die) -> Refusal | None:
        table = self._model.playback.shown
        if not self._model.seats:
            return "You are watching, so the pieces are not yours to move."
        if not self._model.live:
            return "The table is not answering just now."
        if (held := self.holder(piece)) and held.seat not in self._model.seats:
            return f"{table.name(held.seat)} is holding {'that' if isinstance(piece, Die) else 'those'}."
        return None if self.seat_for(piece) else moving_problem(table, self._model.seat, piece) or "Not yet."

    def is_free(self, piece: Stack | Die) -> bool:
        return piece.id > 0 and piece.id not in self._model.airborne and not self.holder(piece)

    def owed_dice(self, seat: SeatId) -> tuple[Die, ...]:
        """The dice that a seat may throw now: those that the screen and the host agree it owes."""
        playback = self._model.playback
        if not all(
            table.find_seat(seat) and owed_roll(table, seat) for table in (playback.shown, playback.latest)
        ):
            return ()
        dice = playback.latest.felt.loose_dice(seat)
        lying_still = dice == playback.felt.loose_dice(seat) and not self._model.airborne & _ids(dice)
        return dice if lying_still else ()

    def piece(self, piece: Stack | Die, at: Vector2, count: int = 1) -> Held | None:
        """Some chips, a die, or the selection that it is part of. Under rules, all the dice of a roll."""
        seat = self.seat_for(piece)
        if not self.is_free(piece):
            return None
        if piece.id in self.selection:
            return self._selected(seat, at)
        self.selection.clear()
        if isinstance(piece, Stack):
            return Held(seat, at, [HeldChips.of(piece, count)])
        if self._model.playback.free_play:
            return Held(seat, at, dice=(piece,))
        dice = self.owed_dice(seat)
        return Held(seat, at, dice=dice, scooped=True) if dice else None

    def prop(self, prop: Prop, at: Vector2) -> Held | None:
        if prop.dragged_by not in self._model.seats or not self._model.live:
            return None
        if prop.supplies:
            return Held.supplied(prop.dragged_by, at, prop.supplies, 1)
        if any(held.prop and held.prop.key == prop.key for held in self._in_hands()):
            return None
        die = self._model.felt.die(prop.die)
        return Held(prop.dragged_by, at, dice=(die,) if die else (), prop=prop)

    def take(self, held: Held, count: int) -> None:
        """Hold so many chips, or as near to it as there are."""
        if len(held.columns) == 1 and not held.dice:
            stack = self._model.felt.stack(held.columns[0].stack)
            held.columns[0].count = max(1, min(count, stack.count if stack else _MOST_SUPPLIED))

    def take_all(self, held: Held) -> None:
        """The whole stack, a handful from a supply, or the dice that match one in colour, cup and keeping."""
        if held.columns:
            self.slide(held, False)
            stack = self._model.felt.stack(held.columns[0].stack)
            self.take(held, stack.count if stack else HANDFUL)
        elif held.die_ids and not (held.scooped or held.prop):
            first = held.dice[0]
            group = first.colour, first.kept, first.cup
            alike = [
                d for d in self._model.felt.dice if (d.colour, d.kept, d.cup) == group and self.is_free(d)
            ]
            chosen = _ids((first, *alike[: MOST_THROWN - 1]))
            held.dice = tuple(die for die in self._model.felt.dice if die.id in chosen)
            held.scooped, held.picked = True, first.id

    def slide(self, held: Held, sliding: bool, offset: Vector2 | None = None) -> None:
        """Lower one stack's chips to the cloth, where they push others, or lift them and leave those be."""
        if held.columns and not (held.dice or held.fresh) and (held.sliding or len(held.columns) == 1):
            del held.columns[1:]
            held.columns[0].sliding, held.columns[0].offset = sliding, offset or Vector2()
            held.pushed_to = held.at.copy()

    def push(self, held: Held) -> None:
        if held.sliding and held.at != held.pushed_to:
            felt, table = self._model.felt, self._model.playback.latest
            reach = held.at.distance_to(held.pushed_to) + _PUSH_REACH * len(held.columns)
            near = (stack for stack in felt.stacks if held.at.distance_to(stack.at) < reach + _PUSH_REACH)
            free = (stack for stack in near if self.is_free(stack) and stack.id not in dict(held.stacks))
            loose = [stack for stack in free if not moving_problem(table, held.seat, stack)]
            if push(held, held.pushed_to, felt, loose):
                self._model.effects.sound("chip", 0.5, held.at.x)
            self._model.effects.sound("slide", 0.3 + len(held.columns) / 8, held.at.x)
            held.pushed_to = held.at.copy()

    def select(self, box: Box) -> None:
        felt = self._model.felt
        pieces: list[Stack | Die] = [*felt.stacks, *(felt.dice if self._model.playback.free_play else ())]
        caught = [
            piece for piece in pieces if box.holds(piece.at) and self.seat_for(piece) and self.is_free(piece)
        ]
        one_seat = [piece.id for piece in caught if self.seat_for(piece) == self.seat_for(caught[0])]
        self.selection = set(one_seat[-_MOST_SELECTED:])

    def is_intact(self, held: Held) -> bool:
        """Whether the table still has what a hand picked up. The rules may have taken it meanwhile."""
        felt = self._model.felt
        if held.seat not in self._model.seats:
            return False
        if held.prop:
            return any(prop.key == held.prop.key and prop.dragged_by for prop in self._model.scene.props)
        for column in held.columns:
            if column.stack:
                stack = felt.stack(column.stack)
                column.source = stack.chips if stack else ()
                column.count = min(column.count, len(column.source))
        dice_remain = bool(held.fresh) or all(die in felt.dice for die in held.dice)
        return dice_remain and all(column.count for column in held.columns)

    def _selected(self, seat: SeatId, at: Vector2) -> Held:
        felt = self._model.felt
        stacks = [stack for stack in felt.stacks if stack.id in self.selection and self.is_free(stack)]
        dice = tuple(die for die in felt.dice if die.id in self.selection and self.is_free(die))
        several = len(stacks) + len(dice) > 1
        columns = [HeldChips.of(stack, stack.count, (stack.at - at) * several) for stack in stacks]
        return Held(seat, at, columns, dice)


def _ids(dice: tuple[Die, ...]) -> set[int]:
    return {die.id for die in dice}
