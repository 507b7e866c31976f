"""Driving the chip and dice animations from received moves and held pieces."""

from engine.chips import ChipsMoved
from engine.dice import DieTipped
from engine.felt.state import Felt
from engine.records import Event
from game.felt.animation.chips import ChipMotion
from game.felt.animation.dice import DiceMotion
from game.felt.animation.flights import ON_THE_DIE, TO_DIE_SECONDS
from game.felt.animation.held import Held
from game.felt.sync.model import FeltModel
from game.felt.sync.playback import PlaybackStep
from net.session import Moved


class Animator:
    """Plays the steps that are due, and works out where every piece is in this frame."""

    def __init__(self, model: FeltModel) -> None:
        self._model = model
        self.chips = ChipMotion(model.felt, model.clock, model.effects)
        self.dice = DiceMotion(model.felt.dice, model.clock, model.effects)
        self.witnessed: list[Event] = []
        self.homing: list[Held] = []
        """Cards that were let go and are sliding back."""
        self._cards: list[Held] = []
        self._bumped_by_hand: Moved | None = None
        self._chips_wait = False
        """With dice in the air a track's first frame is dear, so the chips that they knock wait a frame."""

    def receive(self, moved: Moved, carried: list[Held]) -> None:
        model = self._model
        if any(self._is_on_a_die(held, moved) for held in model.unconfirmed.in_hands):
            self._bumped_by_hand = moved
        model.playback.receive(moved, model.unconfirmed.lead(moved.number))
        model.unconfirmed.answered(moved, at_once=model.playback.free_play)
        self._chips_wait |= bool(model.playback.spills and model.playback.players and self.dice.moving)
        paid = next((event for event in moved.move.events if isinstance(event, ChipsMoved)), None)
        self._arrange(carried, paid if model.playback.free_play else None)

    def play(self, carried: list[Held]) -> None:
        """Show what is due of the moves received."""
        for step, before in self._model.playback.advance():
            self._model.unconfirmed.played(step)
            self._react(step, before)
            if not step.joins_next:
                self._arrange(carried, step.event if isinstance(step.event, ChipsMoved) else None)

    def update(self, dt: float, carried: list[Held]) -> bool:
        model = self._model
        self._arrange(carried, None)
        self._chips_wait = False
        while model.effects.flourishes:
            if stack := model.felt.stack(model.effects.flourishes.pop()):
                self.chips.flourish(stack)
        in_hands = model.unconfirmed.in_hands + carried
        for held in in_hands:
            if held.dice and (strength := held.shake(dt)):
                model.effects.sound("rattle", strength, held.at.x)
        self._send_cards_home(in_hands, dt)
        chips_move = self.chips.update(dt) or bool(self.homing)
        throws, players = model.unconfirmed.throws.values(), model.playback.players
        return self.dice.update(model.felt.dice, in_hands, throws, players) or chips_move

    def _send_cards_home(self, in_hands: list[Held], dt: float) -> None:
        cards = [held for held in in_hands if held.prop and not held.dice]
        dropped = (
            [] if self._model.clock.reduced_motion else [held for held in self._cards if held not in cards]
        )
        lying = self._model.scene.props
        self.homing = [held for held in self.homing + dropped if held.prop in lying and held.go_home(dt)]
        self._cards = cards

    def _arrange(self, carried: list[Held], paid: ChipsMoved | None) -> None:
        if self._chips_wait and not paid:
            return
        playback = self._model.playback
        while playback.spills:
            self.chips.spill(*playback.spills.pop(0))
        self.chips.rack = self._model.scene.rack
        self.chips.arrange(self._model.felt, self._model.unconfirmed.in_hands + carried, paid)

    def _react(self, step: PlaybackStep, before: Felt) -> None:
        if step.event is not None:
            self.witnessed.append(step.event)
        if step.player and not step.player.has_track:
            self._model.effects.sound("felt", 0.8, step.player.dice[0].x if step.player.dice else 0)
        if isinstance(step.event, DieTipped) and (die := before.die(step.event.die)):
            bought = any(
                isinstance(each, ChipsMoved) and each.die == die.id for each in step.moved.move.events
            )
            self.dice.tip(die, TO_DIE_SECONDS if bought and step.moved is not self._bumped_by_hand else 0.0)

    def _is_on_a_die(self, held: Held, moved: Moved) -> bool:
        tipped = (
            moved.before.felt.die(each.die) for each in moved.move.events if isinstance(each, DieTipped)
        )
        return any(die and held.at.distance_to(die.at) < ON_THE_DIE for die in tipped)
