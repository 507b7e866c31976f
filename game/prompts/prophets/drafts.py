"""Choices that a player has made on screen and not yet sent."""

from collections.abc import Callable
from typing import Any, TypeVar

from engine.prophets.scenes import Scenes
from engine.records import Command, SeatId
from game.prompts.prophets.flock_hands import FlockHands

T = TypeVar("T")


class Drafts:
    """Unsent choices by key. They last for one step of a turn, and so outlive a vote that interrupts it."""

    def __init__(self) -> None:
        self.scenes = Scenes()
        self.flocks = FlockHands()
        self.ahead: dict[tuple[SeatId, int, int], Command] = {}
        """Moves to make as soon as their prompt opens, by seat, chapter and twists so far."""
        self._values: dict[object, Any] = {}
        self._moment: object = None

    def follow(self, moment: object) -> None:
        if moment != self._moment:
            self._moment, self._values = moment, {}

    def get(self, key: object, default: T) -> T:
        value: T = self._values.get(key, default)
        return value

    def set(self, key: object, value: object) -> None:
        self._values[key] = value

    def kept(self, key: object, make: Callable[[], T]) -> T:
        if key not in self._values:
            self._values[key] = make()
        value: T = self._values[key]
        return value
