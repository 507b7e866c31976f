"""Sharing a fixed number of points between three scores."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from engine.text import counted
from game.prompts.nodes import Column, Node, Panel, Run, Stepper, Text


@dataclass
class PointBuy:
    """Scores that steppers raise and lower, within a budget."""

    scores: dict[str, int]
    points: int
    lowest: int
    highest: int

    @property
    def left(self) -> int:
        return self.points - sum(self.scores.values())

    def spend_rest(self) -> None:
        for _ in range(self.left):
            self.scores[min(self.scores, key=self.scores.__getitem__)] += 1

    def heading(self, title: str) -> Node:
        if self.left:
            state = Run(f"{counted(self.left, 'point')} of {self.points} left to spend", "accent", bold=True)
        else:
            state = Run(f"all {self.points} points spent; lower one to raise another", "dim")
        return Text([Run(f"{title}: ", bold=True), state], "small")

    def panels(self, meanings: Mapping[str, str], effect: Callable[[str, int], str], key: str) -> list[Node]:
        return [
            Panel(
                Column(
                    [
                        self._stepper(name, key),
                        Text(effect(name, score), "small", "accent"),
                        Text(meanings[name], "small", "dim"),
                    ],
                    gap=2,
                ),
                padding=8,
                fill="well",
            )
            for name, score in self.scores.items()
        ]

    def _stepper(self, name: str, key: str) -> Stepper:
        score = self.scores[name]
        high = max(score, min(self.highest, score + self.left))
        change = partial(self.scores.__setitem__, name)
        return Stepper(name, score, change, self.lowest, high, key=f"{key}:score:{name.lower()}")
