"""Saying who won an Opposed test."""

from engine.disconnect.scenario.skill_tests import (
    PoolDrained,
    SkillTestBegan,
    SkillTestEnded,
    SkillTestRolled,
)
from engine.disconnect.story import successes_text
from engine.records import Event, SeatId
from engine.text import counted
from game.prompts.context import Context
from game.prompts.wording import capital, does, several, whom


class Verdicts:
    """Tells both sides, and watchers. It keeps the throws, since the table drops a test at its last one."""

    def __init__(self) -> None:
        self._successes: dict[SeatId, int] = {}

    def witness(self, at: Context, event: Event) -> None:
        if isinstance(event, SkillTestBegan | SkillTestEnded):
            self._successes = {}
        elif isinstance(event, SkillTestRolled):
            self._successes[event.seat] = event.successes
            if len(self._successes) == 2 and (not at.seats or self._successes.keys() & at.seats):
                self._announce(at)
        elif isinstance(event, PoolDrained) and event.seat in at.seats:
            loss = f"{capital(does(at, event.seat, 'lose'))} the test"
            at.notify(f"{loss}, and {counted(event.count, 'Pool die', 'Pool dice')} to the Kitty.")

    def _announce(self, at: Context) -> None:
        (loser, fewer), (winner, more) = sorted(self._successes.items(), key=lambda side: side[1])
        if more == fewer:
            sides = several(at, sorted(self._successes, key=lambda seat: not at.is_you(seat)))
            at.notify(f"{capital(sides)} draw the test. Nobody loses a Pool die.")
        elif loser not in at.seats or winner in at.seats:
            score = f"{successes_text(more)} to {fewer}"
            at.notify(f"{capital(does(at, winner, 'win'))} the test against {whom(at, loser)}, {score}.")
