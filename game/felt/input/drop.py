"""Deciding what letting go means: a move of the game, a throw, a flick, or chips simply put down."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from pygame import Vector2

from engine import handling
from engine.dice import Throw
from engine.felt.pieces import Die
from engine.handling import GatherChips, MoveChips
from engine.records import SeatId
from engine.rolls import dice_to_throw, plain_throw
from engine.spilling import TossChips
from engine.table import why_not
from engine.throwing.hand import HAND_RISE
from game.felt.animation.dice import Flying
from game.felt.animation.held import Held, HeldChips
from game.felt.input import hit_test
from game.felt.projection import whole
from game.felt.scene import FeltScene
from game.felt.sync.model import FeltModel
from game.felt.sync.playback import shift_of
from game.prompts.targets import Lift, Target
from net.session import Moved

_FLICK_SPEED = 420
"""Felt pixels a second. Anything slower is put down where it is."""
_OWED_FLICK_SPEED = 200
"""Dice that are owed are only picked up to be thrown, so a timid flick is enough."""
_FASTEST = 6000
_TOSS_SPEED_PER_PIXEL = 3.5
_GENTLEST_TOSS = 200
HOW_TO_THROW = "Let go while moving to throw,\nor just tap the dice."


class Dropper:
    """Finds the target under held pieces, and sends the command that dropping them stands for."""

    def __init__(self, model: FeltModel) -> None:
        self._model = model
        self._scene: FeltScene | None = None
        self._targets: dict[Lift, Sequence[Target]] = {}

    def targets(self, lift: Lift) -> Sequence[Target]:
        if self._scene is not self._model.scene or len(self._targets) > 64:
            self._scene, self._targets = self._model.scene, {}
        if lift not in self._targets:
            self._targets[lift] = self._model.scene.targets(lift)
        return self._targets[lift]

    def lit_targets(self, held: Held) -> list[Target]:
        return [target for target in self.targets(held.lift) if target.label and not target.refusal]

    def aim(self, held: Held) -> Target | None:
        return hit_test.target_at(self.targets(held.lift), held.at)

    def drop(self, held: Held, velocity: Vector2) -> None:
        """Pieces for which no command is sent slide home by themselves."""
        velocity = Vector2().move_towards(velocity, _FASTEST)
        owed = held.scooped and not self._model.playback.free_play
        flick = velocity if velocity.length() >= (_OWED_FLICK_SPEED if owed else _FLICK_SPEED) else Vector2()
        target = self.aim(held)
        if held.die_ids and not held.prop and (flick or (held.shaken and not target)):
            dice = self._thrown_with(held.dice)
            throw = Throw(*whole(held.at + Vector2(0, HAND_RISE)), *whole(velocity), self._named(dice))
            self._throw(held.seat, dice, throw, held.spin)
        elif owed:
            self._model.effects.hint(HOW_TO_THROW, held.at)
        elif target and target.refusal:
            self._model.effects.refuse(target.refusal, held.at)
        elif target and target.on_drop:
            self._hand_over(held, target)
        elif target:
            self._put_down(held, held.at if held.sliding else hit_test.inside(target, held.at), flick)
        elif held.prop:
            self._point_out_targets(held)
        else:
            self._put_down(held, held.at, flick)

    def tap(self, held: Held) -> None:
        """Dice were picked up and let go without moving."""
        on_tap = self._model.scene.on_die_tapped
        if on_tap and self._model.playback.free_play and len(held.dice) == 1:
            on_tap(held.seat, held.dice[0].id)
        else:
            self.roll(held.seat, held.dice)

    def roll(self, seat: SeatId, dice: tuple[Die, ...]) -> None:
        """Throw with no flick to go by."""
        self._throw(seat, dice, plain_throw(self._model.playback.latest, seat, self._named(dice)), 0.0)

    def toss(self, held: Held) -> None:
        """Toss chips at the pot, or the middle of the felt, with no flick to go by."""
        layout = self._model.felt.layout
        pot = layout.zones[0].box if layout.zones else layout.tray
        way = ((layout.ring.x, layout.ring.y) if layout.ring else pot.centre) - held.at
        flick = (way or Vector2(0, -1)) * _TOSS_SPEED_PER_PIXEL
        self._put_down(held, held.at, flick.clamp_magnitude(_GENTLEST_TOSS, _FASTEST))

    def gather(self, held: Held) -> None:
        """Restack the chips about the stack that a hand touched."""
        self._model.send(held.seat, GatherChips(held.columns[0].stack))

    def _thrown_with(self, dice: tuple[Die, ...]) -> tuple[Die, ...]:
        model = self._model
        loose = tuple(die for die in dice_to_throw(model.playback.latest) if die.id not in model.airborne)
        return loose if model.scene.throws_together and len(dice) == 1 and dice[0] in loose else dice

    def _named(self, dice: tuple[Die, ...]) -> tuple[int, ...]:
        return tuple(die.id for die in dice) if self._model.playback.free_play else ()

    def _throw(self, seat: SeatId, dice: tuple[Die, ...], throw: Throw, spin: float) -> None:
        model = self._model
        if problem := why_not(model.playback.latest, seat, throw):
            model.effects.refuse(problem, (throw.x, throw.y))
            return
        model.effects.remarks.clear()
        flying = Flying(dice, throw, spin, model.felt.layout.dice_room, model.clock.now)
        model.unconfirmed.throws[model.send(seat, throw)] = flying

    def _hand_over(self, held: Held, target: Target) -> None:
        if target.on_drop and (number := target.on_drop(held.lift)):
            self._model.unconfirmed.await_answer(held, number)

    def _point_out_targets(self, held: Held) -> None:
        if lit := self.lit_targets(held):
            self._model.effects.refuse(f"Drop it on a lit place: {lit[0].label}", held.at)

    def _put_down(self, held: Held, at: Vector2, flick: Vector2) -> None:
        if held.fresh:
            self._put_down_fresh(held, flick)
            return
        if flick and held.columns and not held.sliding:
            self._toss(held, flick)
            return
        # Those in front go first, so that none lands on a neighbour that has yet to move.
        heading = at - held.origin
        for column in sorted(held.columns, key=lambda each: -each.offset.dot(heading)):
            self._restack(held.seat, column, at + column.offset)
        dice = [die for die in held.dice if not held.prop and held.picked in (0, die.id)]
        for die in sorted(dice, key=lambda each: -heading.dot(each.at)):
            alone = Held(held.seat, held.carried_to(die), dice=(die,))
            alone.origin = Vector2(die.at)
            self._leave_on_felt(alone, alone.lift)

    def _toss(self, held: Held, flick: Vector2) -> None:
        model = self._model
        middle = held.at + sum((column.offset for column in held.columns), Vector2()) / len(held.columns)
        toss = TossChips(held.stacks, *whole(middle), *whole(flick))
        if problem := why_not(model.playback.latest, held.seat, toss):
            model.effects.refuse(problem, held.at)
        else:
            model.unconfirmed.await_spill(held, model.send(held.seat, toss), flick)

    def _put_down_fresh(self, held: Held, flick: Vector2) -> None:
        def toss_on(moved: Moved) -> None:
            """Chips from the rack must be on the table before they can be tossed."""
            had = {stack.id: stack.count for stack in moved.before.felt.stacks}
            gains = ((stack, stack.count - had.get(stack.id, 0)) for stack in moved.after.felt.stacks)
            if columns := [HeldChips.of(stack, gain) for stack, gain in gains if gain > 0]:
                self._toss(Held(held.seat, held.at.copy(), columns), flick)

        self._leave_on_felt(held, held.lift, toss_on if flick and held.columns else None)

    def _leave_on_felt(self, held: Held, lift: Lift, then: Callable[[Moved], None] | None = None) -> None:
        bare = next((target for target in self.targets(lift) if not target.label), None)
        if bare and bare.on_drop and (number := bare.on_drop(lift)):
            self._model.unconfirmed.await_answer(held, number, then)

    def _restack(self, seat: SeatId, column: HeldChips, at: Vector2) -> None:
        model, felt = self._model, self._model.felt
        command = MoveChips(column.stack, column.count, *whole(at), apart=column.sliding)
        source = felt.stack(column.stack)
        problem = handling.check(replace(model.playback.latest, felt=felt), seat, command)
        if problem or source is None:
            model.effects.refuse(problem or "Those chips have already moved.", at)
            return
        event = handling.restacked(felt, command)
        if event.onto != source.id and (event.count, event.x, event.y) != (source.count, *source.at):
            number = model.send(seat, command)
            model.unconfirmed.shifts[number] = shift_of(felt, event, -number)
