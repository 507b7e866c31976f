"""Playing the chips' part of a track: a splash, a topple, or stacks knocked aside."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from engine.felt.pieces import Point, Stack
from engine.felt.state import Felt
from engine.spilling import ChipsSpilled
from engine.throwing.chip_track import TICKS_PER_SECOND, ChipImpact, ChipTrack, decode_chips
from engine.throwing.track_header import parted
from game.felt.animation.flights import Kinds, Spilling
from game.sound import SoundName, chips_sound

_MOST_WOBBLES = 3


class SpilledStack(NamedTuple):
    stack: Stack
    parts: list[tuple[Point, Kinds]]
    flights: list[Spilling]


class TimedSound(NamedTuple):
    at: float
    name: SoundName
    strength: float
    x: float


class SpillPlayer:
    """Turns one `ChipsSpilled` and its track into flights and sounds, from the moment that it starts."""

    def __init__(self, before: Felt, event: ChipsSpilled, track: bytes) -> None:
        self.before, self.event = before, event
        self.start: float | None = None
        self._encoded = track

    @cached_property
    def _track(self) -> ChipTrack:
        return decode_chips(parted(self._encoded)[1])

    def stacks(self, animated: bool) -> Iterator[SpilledStack]:
        paths = {(path.stack, path.part): path for path in self._track.paths if animated}
        lying = {stack.id: stack for stack in self.before.stacks}
        for stack_id, parts in self.event.stacks:
            if stack := lying.get(stack_id):
                spilled, kinds = SpilledStack(stack, [], []), stack.kinds
                for number, (count, x, y) in enumerate(parts):
                    chips, kinds = kinds[:count], kinds[count:]
                    spilled.parts.append(((x, y), chips))
                    if chips and (path := paths.get((stack_id, number))):
                        lay = None if path.tossed else stack.at
                        spilled.flights.append(Spilling(chips, path, self._at(path.start), (x, y), lay))
                yield spilled

    def sounds(self, animated: bool) -> list[TimedSound]:
        """In order. Without the animation, one sound stands for the whole spill."""
        if not (animated and self._track.paths):
            parts = [part for _, parts in self.event.stacks for part in parts]
            return [TimedSound(0, chips_sound(len(parts), on_chips=False), 0.7, x) for _, x, _ in parts[:1]]
        impacts = self._track.impacts
        sounds = [
            TimedSound(self._at(hit.tick), _sound_of(hit), 0.25 + hit.percent / 130, hit.x) for hit in impacts
        ]
        landings = [sound for sound in sounds if sound.name == "pat"][-_MOST_WOBBLES:]
        sounds += [sound._replace(at=sound.at + 0.08, name="wobble") for sound in landings]
        if tossed := next((path for path in self._track.paths if path.tossed), None):
            sounds.append(
                TimedSound(self._at(4), "slide", min(len(tossed.x) / 25, 1.0), tossed.points()[0][0])
            )
        return sorted(sounds)

    def _at(self, tick: int) -> float:
        return (self.start or 0.0) + tick / TICKS_PER_SECOND


def _sound_of(hit: ChipImpact) -> SoundName:
    if hit.surface == "rail":
        return "rail"
    if hit.surface == "topple" and hit.count > 10:
        return "heap"
    # Of a stack that is only nudged, few chips rattle.
    count = min(hit.count, 3) if hit.surface == "chips" else hit.count
    return chips_sound(count, on_chips=hit.surface != "cloth")
