"""From what has been received, and what hands carry, to where every piece is drawn in this frame."""

from engine.chips import ChipsMoved
from engine.dice import DieTipped
from engine.felt import stacks
from engine.felt.handling import ChipsRestacked
from engine.felt.room import slide
from engine.felt.state import Felt
from engine.records import Event
from game.felt.animation.chips import ON_THE_DIE, TO_DIE_SECONDS, ChipMotion
from game.felt.animation.dice import DiceMotion
from game.felt.animation.held import Load
from game.felt.sync.model import Tabletop
from game.felt.sync.playback import Step
from net.session import Moved


class Motion:
    def __init__(self, top: Tabletop) -> None:
        self._top = top
        self.chips = ChipMotion(top.felt, top.tempo, top.cues)
        self.dice = DiceMotion(top.felt.dice, top.tempo, top.cues)
        self.witnessed: list[Event] = []
        self.homing: list[Load] = []
        """Cards that were let go and are sliding back."""
        self._cards: list[Load] = []
        self._bumped_by_hand: Moved | None = None

    def receive(self, moved: Moved, held: list[Load]) -> None:
        top = self._top
        if moved.number not in top.pending.shifts:
            self._expect_flicks(moved)
        if any(self._is_on_a_die(load, moved) for load in top.pending.loads):
            self._bumped_by_hand = moved
        top.playback.receive(moved, top.pending.lead(moved.number))
        top.pending.answered(moved, at_once=top.playback.free_play)
        paid = next((event for event in moved.move.events if isinstance(event, ChipsMoved)), None)
        self._arrange(held, paid if top.playback.free_play else None)

    def play(self, held: list[Load]) -> None:
        """Show what is due of the moves received."""
        for step, before in self._top.playback.advance():
            self._top.pending.played(step)
            self._react(step, before)
            self._arrange(held, step.event if isinstance(step.event, ChipsMoved) else None)

    def update(self, dt: float, held: list[Load]) -> bool:
        top = self._top
        self._arrange(held, None)
        loads = top.pending.loads + held
        for load in loads:
            if load.dice and (strength := load.shake(dt)):
                top.cues.sound("rattle", strength, load.at.x)
        self._send_cards_home(loads, dt)
        chips_move = self.chips.update(dt) or bool(self.homing)
        return (
            self.dice.update(top.felt.dice, loads, top.pending.throws.values(), top.playback.tumbles)
            or chips_move
        )

    def _send_cards_home(self, loads: list[Load], dt: float) -> None:
        cards = [load for load in loads if load.prop and not load.dice]
        dropped = [] if self._top.tempo.calm else [load for load in self._cards if load not in cards]
        lying = self._top.scene.props
        self.homing = [load for load in self.homing + dropped if load.prop in lying and load.go_home(dt)]
        self._cards = cards

    def _arrange(self, held: list[Load], paid: ChipsMoved | None) -> None:
        self.chips.rack = self._top.scene.rack
        self.chips.arrange(self._top.felt, self._top.pending.loads + held, paid)

    def _react(self, step: Step, before: Felt) -> None:
        if step.event is not None:
            self.witnessed.append(step.event)
        if step.tumble and not step.tumble.has_track:
            self._top.cues.sound("felt", 0.8, step.tumble.dice[0].x if step.tumble.dice else 0)
        if isinstance(step.event, DieTipped) and (die := before.die(step.event.die)):
            bought = any(
                isinstance(each, ChipsMoved) and each.die == die.id for each in step.moved.move.events
            )
            self.dice.tip(die, TO_DIE_SECONDS if bought and step.moved is not self._bumped_by_hand else 0.0)

    def _expect_flicks(self, moved: Moved) -> None:
        felt = moved.before.felt
        for event in moved.move.events:
            if isinstance(event, ChipsRestacked) and event.flick and (source := felt.stack(event.stack)):
                x, y, vx, vy = event.flick
                lifted = stacks.without(felt, source, min(event.count, source.count))
                self.chips.expect_slide(slide(lifted, (x, y), (vx, vy), event.count))

    def _is_on_a_die(self, load: Load, moved: Moved) -> bool:
        tipped = (
            moved.before.felt.die(each.die) for each in moved.move.events if isinstance(each, DieTipped)
        )
        return any(die and load.at.distance_to(die.at) < ON_THE_DIE for die in tipped)
