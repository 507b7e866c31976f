"""Showing received moves one event at a time, slowly enough to follow. The rules do not wait for it."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from engine.chips import ChipsMoved, owner_of
from engine.dice import DiceCleared, DiceLaid, DiceThrown, DieTipped
from engine.felt import stacks
from engine.felt.pieces import Point
from engine.felt.state import Felt
from engine.fold import apply
from engine.games import game_of
from engine.handling import ChipsRestacked
from engine.records import Event
from engine.spilling import ChipsSpilled, spread
from engine.state import AnyTable
from game.felt.animation.clock import Clock
from game.felt.animation.dice import TIP_SECONDS, TrackPlayer
from game.felt.animation.flights import TO_DIE_SECONDS
from game.felt.animation.spills import SpillPlayer
from net.session import Moved

LOOK_SECONDS = 0.9
"""How long faces lie in view before the rules move or clear their dice."""
_HUSH_SECONDS = 0.06
"""Between the last die stopping and its result."""
_BEAT_SECONDS = 0.35
_CHIP_SECONDS = 0.24
_PAYOUT_SECONDS = 1.3
_BY_WAY_OF_SECONDS = 0.55
_SORTING_SECONDS = 0.42
_HURRY_AFTER = 4.0
_SKIP_AFTER = 5.5
"""A move that has waited this long is shown with no more ado."""
_HURRIED_PACE = 0.3


@dataclass(frozen=True)
class Shift:
    """A restacking shown early: before the host has answered, or while earlier moves are held back."""

    source: int
    count: int
    target: int
    """The stack that the chips become part of. It is negative until the host has named it."""
    at: Point


def shift_of(before: Felt, event: ChipsRestacked, new_id: int) -> Shift:
    source = before.stack(event.stack)
    kept_id = source.id if source and source.count == event.count else new_id
    return Shift(event.stack, event.count, event.onto or kept_id, (event.x, event.y))


def shifted(felt: Felt, shifts: Iterable[Shift]) -> Felt:
    """As much of each shift as this felt allows, which may not yet hold all the chips."""
    for shift in shifts:
        if source := felt.stack(shift.source):
            count = min(shift.count, source.count)
            felt, chips = stacks.without(felt, source, count), source.chips[-count:]
            if onto := felt.stack(shift.target):
                felt = stacks.added(felt, onto, chips)
            else:
                felt = stacks.started(felt, chips, shift.at, shift.target)
    return felt


@dataclass(frozen=True, eq=False)
class PlaybackStep:
    """One event of a move."""

    moved: Moved
    event: Event | None
    last: bool
    arrived: float
    player: TrackPlayer | None = None
    shift: Shift | None = None
    spill: SpillPlayer | None = None
    joins_next: bool = False
    """It and the next event both pay out of the pot, and are raked in together."""


class Playback:
    """A queue of received events. `latest` is the host's table, and `shown` lags until they have played."""

    def __init__(self, table: AnyTable, clock: Clock) -> None:
        self._clock = clock
        self._steps: deque[PlaybackStep] = deque()
        self.reset(table)

    def reset(self, table: AnyTable) -> None:
        self._steps.clear()
        self.spills: list[tuple[SpillPlayer, bool]] = []
        """Those that have just started, and whether each is to be animated."""
        self.shown = self.latest = self._stepped = table
        self.free_play = game_of(table).free_play
        self._felt: Felt | None = None
        self._chips_wait = self._dice_wait = self._tips_wait = self._sorting_wait = (0.0, 0.0)
        """Since when, and for how long at an unhurried pace."""

    @property
    def behind(self) -> bool:
        return bool(self._steps)

    @property
    def players(self) -> list[TrackPlayer]:
        return [step.player for step in self._steps if step.player and step.player.start is not None]

    @property
    def felt(self) -> Felt:
        """What to draw. Restacking never waits, and nothing does where there is no result to give away."""
        if self._felt is None:
            self._felt = _uncovered(self.latest.felt) if self.free_play else self._held_back_felt()
        return self._felt

    def receive(self, moved: Moved, lead: float = 0.0) -> None:
        events: tuple[Event | None, ...] = moved.move.events
        thrown = any(isinstance(event, DiceThrown) for event in events)
        if not events or (thrown and any(map(_sorts_dice, events))):
            # One more step keeps the next captions back until the sorted dice are out of their way.
            events = (*events, None)
        for number, event in enumerate(events, 1):
            player = TrackPlayer(event.dice, moved.track, lead) if isinstance(event, DiceThrown) else None
            felt = moved.before.felt
            shift = shift_of(felt, event, felt.next_id) if isinstance(event, ChipsRestacked) else None
            spill = SpillPlayer(felt, event, moved.track) if isinstance(event, ChipsSpilled) else None
            last = number == len(events)
            joins = not last and _leaves_pot(felt, event) and _leaves_pot(felt, events[number])
            self._steps.append(PlaybackStep(moved, event, last, self._clock.now, player, shift, spill, joins))
        self.latest, self._felt = moved.after, None
        if not thrown:
            self._start_spills(moved, self._clock.now - lead, not self._clock.reduced_motion)
        self._start_players()

    def advance(self) -> Iterator[tuple[PlaybackStep, Felt]]:
        """Show each step whose time has come, and give it with the felt as it was before."""
        while self._steps and self._is_due(self._steps[0]):
            step, before = self._steps.popleft(), self._stepped.felt
            self._show(step)
            if _dice_of(step.event):
                self._start_players()
            yield step, before

    def _held_back_felt(self) -> Felt:
        felt = self._stepped.felt
        for step in self._steps:
            if step.shift:
                felt = shifted(felt, [step.shift])
            elif step.spill and step.spill.start is not None:
                felt = spread(replace(felt, next_id=step.spill.before.next_id), step.spill.event)
        landing = {die.id: die for player in self.players for die in player.dice}
        return replace(felt, dice=tuple(landing.get(die.id, die) for die in felt.dice)) if landing else felt

    def _start_players(self) -> None:
        """A throw starts on arrival, unless an earlier step has yet to show something of its dice."""
        in_use: set[int] = set()
        for step in self._steps:
            dice = _dice_of(step.event)
            if step.player and step.player.start is None and (self.free_play or not dice & in_use):
                self._start(step.player, step)
            in_use |= dice

    def _start(self, player: TrackPlayer, step: PlaybackStep) -> None:
        # Dice that are thrown again straight away still lie long enough to be read.
        if self.free_play or step.moved.number or self._has_passed(self._dice_wait, step, share=0.5):
            skip = self._clock.reduced_motion or self._pace(step) == 0
            player.begin(self._clock.now, skip)
            self._start_spills(step.moved, player.start or 0.0, not skip)
            self._felt = None

    def _start_spills(self, moved: Moved, start: float, animated: bool) -> None:
        for step in self._steps:
            if step.spill and step.moved is moved:
                step.spill.start = start
                self.spills.append((step.spill, animated))

    def _is_due(self, step: PlaybackStep) -> bool:
        if step.spill and step.spill.start is None:
            self._start_players()
            return step.spill.start is not None
        if step.player:
            if step.player.start is None:
                self._start_players()
            return step.player.start is not None and not step.player.rolling(self._clock.now - _HUSH_SECONDS)
        if self.free_play:
            return True
        if step.event is None:
            return self._has_passed(self._sorting_wait, step)
        if isinstance(step.event, DiceLaid | DiceCleared):
            return self._has_passed(self._dice_wait, step)
        if not isinstance(step.event, ChipsMoved):
            return True
        # The chip that buys a bump goes at once, and what the bump wins waits until the die has turned.
        turned = bool(owner_of(step.event.source)) or self._has_passed(self._tips_wait, step)
        return turned and self._has_passed(self._chips_wait, step)

    def _has_passed(self, wait: tuple[float, float], step: PlaybackStep, share: float = 1.0) -> bool:
        since, seconds = wait
        return self._clock.now >= since + seconds * share * self._pace(step)

    def _pace(self, step: PlaybackStep) -> float:
        waited = self._clock.now - step.arrived
        return 1.0 if waited < _HURRY_AFTER else _HURRIED_PACE if waited < _SKIP_AFTER else 0.0

    def _show(self, step: PlaybackStep) -> None:
        self._felt = None
        self._pause_after(step)
        if step.last or step.event is None:
            self.shown = self._stepped = step.moved.after
            return
        table = self._stepped = apply(self._stepped, step.event)
        # Panels never see the rules in the middle of a move: only its chips and its story go ahead.
        if table.chips is not self.shown.chips or table.story is not self.shown.story:
            felt = replace(self.shown.felt, stacks=table.felt.stacks)
            self.shown = replace(self.shown, chips=table.chips, felt=felt, story=table.story)

    def _pause_after(self, step: PlaybackStep) -> None:
        now, event = self._clock.now, step.event
        if step.player:
            # Throws that tumbled together have also been looked at together.
            self._chips_wait = max(self._chips_wait, (step.player.end, _BEAT_SECONDS), key=sum)
            self._dice_wait = max(self._dice_wait, (step.player.end, LOOK_SECONDS), key=sum)
        if _sorts_dice(event) and not self._clock.reduced_motion:
            self._sorting_wait = (now, _SORTING_SECONDS)
        if isinstance(event, DieTipped):
            turning = max(sum(self._tips_wait) - now, TO_DIE_SECONDS) + TIP_SECONDS
            self._tips_wait, self._dice_wait = (now, turning), (now, turning + LOOK_SECONDS / 2)
        if isinstance(event, ChipsMoved) and not self._clock.reduced_motion:
            transfers = sum(isinstance(each, ChipsMoved) for each in step.moved.move.events)
            gap = min(_CHIP_SECONDS, _PAYOUT_SECONDS / transfers)
            self._chips_wait = (now, 0.0 if step.last or step.joins_next else gap if event.die else gap / 2)
            if event.die and sum(self._dice_wait) < now + _BY_WAY_OF_SECONDS:
                self._dice_wait = (now, _BY_WAY_OF_SECONDS)


def _uncovered(felt: Felt) -> Felt:
    """Dice under a cup are neither drawn nor picked up."""
    dice = tuple(die for die in felt.dice if not die.covered)
    return felt if len(dice) == len(felt.dice) else replace(felt, dice=dice)


def _sorts_dice(event: Event | None) -> bool:
    return isinstance(event, DiceLaid) and any(die.kept for die in event.dice)


def _leaves_pot(felt: Felt, event: Event | None) -> bool:
    return isinstance(event, ChipsMoved) and felt.layout.is_pot(event.source)


def _dice_of(event: Event | None) -> set[int]:
    if isinstance(event, DiceThrown | DiceLaid):
        return {die.id for die in event.dice}
    if isinstance(event, DieTipped):
        return {event.die}
    return set(event.dice) if isinstance(event, DiceCleared) else set()
