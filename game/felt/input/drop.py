"""What letting go means: a move of the game, a throw, a flick, or chips simply put down."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from pygame import Vector2

from engine.dice import Throw
from engine.felt import handling, stacks
from engine.felt.handling import MoveChips
from engine.felt.pieces import Die, Point
from engine.felt.room import slide
from engine.records import SeatId
from engine.rolls import plain_throw
from engine.table import why_not
from engine.throwing.hand import HAND_RISE
from game.felt.animation.dice import Flying
from game.felt.animation.held import Column, Load
from game.felt.input import hit_test as reach
from game.felt.projection import whole
from game.felt.scene import Scene
from game.felt.sync.model import Tabletop
from game.felt.sync.playback import shift_of
from game.prompts.targets import Lift, Target

FLICK_SPEED = 420
"""Felt pixels a second. Anything slower is put down where it is."""
_FASTEST = 6000


class Dropping:
    def __init__(self, top: Tabletop, on_slide: Callable[[Sequence[Point]], None]) -> None:
        self._top, self._on_slide = top, on_slide
        self._scene: Scene | None = None
        self._targets: dict[Lift, Sequence[Target]] = {}

    def targets(self, lift: Lift) -> Sequence[Target]:
        if self._scene is not self._top.scene or len(self._targets) > 64:
            self._scene, self._targets = self._top.scene, {}
        if lift not in self._targets:
            self._targets[lift] = self._top.scene.targets(lift)
        return self._targets[lift]

    def aim(self, load: Load) -> Target | None:
        return reach.target_at(self.targets(load.lift), load.at)

    def drop(self, load: Load, velocity: Vector2) -> None:
        """A load that nothing here keeps goes home by itself."""
        velocity = Vector2().move_towards(velocity, _FASTEST)
        flick = velocity if velocity.length() >= FLICK_SPEED else Vector2()
        target = self.aim(load)
        if load.die_ids and not (load.columns or load.prop) and (flick or (load.scooped and not target)):
            throw = Throw(*whole(load.at + Vector2(0, HAND_RISE)), *whole(velocity), self._named(load.dice))
            self._throw(load.seat, load.dice, throw, load.spin)
        elif target and target.refusal:
            self._top.cues.refuse(target.refusal, load.at)
        elif target and target.on_drop:
            self._hand_over(load, target)
        elif target:
            self._put_down(load, reach.inside(target, load.at), Vector2())
        elif load.prop:
            self._point_out_targets(load)
        else:
            self._put_down(load, load.at, flick)

    def roll(self, seat: SeatId, dice: tuple[Die, ...]) -> None:
        """Throw with no flick to go by."""
        self._throw(seat, dice, plain_throw(self._top.playback.latest, seat, self._named(dice)), 0.0)

    def _named(self, dice: tuple[Die, ...]) -> tuple[int, ...]:
        return tuple(die.id for die in dice) if self._top.playback.free_play else ()

    def _throw(self, seat: SeatId, dice: tuple[Die, ...], throw: Throw, spin: float) -> None:
        top = self._top
        if problem := why_not(top.playback.latest, seat, throw):
            top.cues.refuse(problem, (throw.x, throw.y))
            return
        top.pending.throws[top.send(seat, throw)] = Flying(
            dice, throw, spin, top.felt.layout.tray, top.tempo.now
        )

    def _hand_over(self, load: Load, target: Target) -> None:
        if target.on_drop and (number := target.on_drop(load.lift)):
            self._top.pending.await_answer(load, number)

    def _point_out_targets(self, load: Load) -> None:
        if labels := [
            target.label for target in self.targets(load.lift) if target.label and not target.refusal
        ]:
            self._top.cues.refuse(f"Drop it on a lit place: {labels[0]}", load.at)

    def _put_down(self, load: Load, at: Vector2, flick: Vector2) -> None:
        if load.fresh:
            self._put_down_fresh(load, flick)
            return
        # Those in front go first, so that none lands on a neighbour that has yet to move.
        heading = at - load.origin
        for column in sorted(load.columns, key=lambda each: -each.offset.dot(heading)):
            self._restack(load.seat, column, at + column.offset, flick)
        for die in sorted(() if load.prop else load.dice, key=lambda each: -heading.dot(each.at)):
            alone = Load(load.seat, load.carried_to(die), dice=(die,))
            alone.origin = Vector2(die.at)
            self._leave_on_felt(alone, alone.lift)

    def _put_down_fresh(self, load: Load, flick: Vector2) -> None:
        at = whole(load.at)
        if flick and load.columns:
            path = slide(self._top.felt, at, whole(flick), load.count)
            self._on_slide(path)
            at = path[-1]
        self._leave_on_felt(load, Lift(load.seat, count=load.lift.count, fresh=load.fresh, at=at))

    def _leave_on_felt(self, load: Load, lift: Lift) -> None:
        bare = next((target for target in self.targets(lift) if not target.label), None)
        if bare and bare.on_drop and (number := bare.on_drop(lift)):
            self._top.pending.await_answer(load, number)

    def _restack(self, seat: SeatId, column: Column, at: Vector2, flick: Vector2) -> None:
        top, felt = self._top, self._top.felt
        command = MoveChips(column.stack, column.count, *whole(at), *whole(flick))
        source = felt.stack(column.stack)
        problem = handling.check(replace(top.playback.latest, felt=felt), seat, command)
        if problem or source is None:
            top.cues.refuse(problem or "Those chips have already moved.", at)
            return
        event = handling.restacked(felt, command)
        if event.flick:
            self._on_slide(
                slide(stacks.without(felt, source, column.count), whole(at), whole(flick), column.count)
            )
        if event.onto != source.id:
            number = top.send(seat, command)
            top.pending.shifts[number] = shift_of(felt, event, -number)
