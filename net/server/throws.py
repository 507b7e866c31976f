"""Throws and tosses, from their check to their landing. They run one at a time, beside the queue."""

import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from dataclasses import replace as changed

from msgspec.structs import replace

from engine.dice import Throw
from engine.games import game_of
from engine.records import Command, Refusal, SeatId
from engine.rolls import landing, throw_request
from engine.spilling import LandChips, TossChips, toss_request
from engine.state import HOST, AnyTable
from engine.table import Intent, check
from engine.throwing.placing import place_without_physics
from engine.throwing.throw import FRAMES_PER_SECOND, Airborne, ThrowRequest, Tumble
from engine.throwing.track_header import frames
from net.environment import Environment
from net.server.command_queue import BUG, CommandQueue, QueuedCommand

log = logging.getLogger(__name__)

_FRAMES_TO_THROW = 3
"""About how far other dice tumble on while a throw is worked out."""

Thrower = Callable[[ThrowRequest], Tumble | Future[Tumble]]


@dataclass(frozen=True)
class _Throw:
    queued: QueuedCommand
    intent: Intent
    command: Throw | TossChips


class Throws:
    """Draws the faces of each throw, has it simulated, and queues its landing."""

    def __init__(
        self,
        queue: CommandQueue,
        env: Environment,
        thrower: Thrower,
        draw: Callable[[int], int],
        refuse: Callable[[QueuedCommand, Refusal], None],
        held: Callable[[], set[int]],
    ) -> None:
        self._queue = queue
        self._env = env
        self._thrower = thrower
        self._draw = draw
        self._refuse = refuse
        self._held = held
        self.instant = False
        """Whether dice are set down with their drawn faces, and not tumbled."""
        self._waiting: deque[_Throw] = deque()
        self._current: _Throw | None = None
        self._landing: tuple[QueuedCommand, Tumble] | None = None
        self._tumbling: list[tuple[float, Tumble]] = []

    @property
    def busy(self) -> bool:
        return self._current is not None

    def is_throwing(self, seat: SeatId) -> bool:
        return any(each.intent.seat == seat and isinstance(each.command, Throw) for each in self._owed())

    def objection(self, table: AnyTable, seat: SeatId, throw: Throw) -> Refusal | None:
        if game_of(table).free_play:
            thrown = (each.command.dice for each in self._owed() if isinstance(each.command, Throw))
            taken = any(set(throw.dice) & set(dice) for dice in thrown)
        else:
            taken = self.is_throwing(seat)
        return "Those dice are already in the air." if taken else None

    def add(self, queued: QueuedCommand, intent: Intent, throw: Throw | TossChips) -> None:
        self._waiting.append(_Throw(queued, intent, throw))
        self._next()

    def answered(self, queued: QueuedCommand, landed: bool) -> None:
        """The next throw starts only now, so that it finds the last one's dice where they really are."""
        if self._landing and queued is self._landing[0]:
            if landed:
                self._tumbling.append((self._env.clock(), self._landing[1]))
            self._landing = self._current = None
            self._next()

    def _owed(self) -> list[_Throw]:
        return [*self._waiting, self._current] if self._current else list(self._waiting)

    def _next(self) -> None:
        while self._waiting and self._current is None:
            throw, table = self._waiting.popleft(), self._queue.state.table
            try:
                problem = check(table, throw.intent)
                if problem is None:
                    self._start(throw, self._request(table, throw))
            except Exception:
                log.exception("A throw was discarded at move %d", table.moves)
                problem, self._current = BUG, None
            if problem:
                self._refuse(throw.queued, problem)

    def _request(self, table: AnyTable, throw: _Throw) -> ThrowRequest:
        if isinstance(throw.command, TossChips):
            request = toss_request(table, throw.command, self._draw(2**31))
        else:
            request = throw_request(table, throw.intent.seat, throw.command, self._draw)
        airborne = self._airborne({die.id for die in request.dice})
        spilling = {
            (x, y) for _, tumble in self._tumbling for spill in tumble.spills for _, x, y in spill.parts
        }
        held = self._held() - dict(request.tossed).keys()
        fixed = tuple(stack.id for stack in request.stacks if stack.id in held or stack.at in spilling)
        return replace(request, airborne=airborne, fixed=fixed)

    def _start(self, throw: _Throw, request: ThrowRequest) -> None:
        self._current = throw
        outcome = (place_without_physics if self.instant else self._thrower)(request)
        if isinstance(outcome, Future):
            outcome.add_done_callback(
                lambda done: self._env.post(lambda: self._land(throw, _result(done, request)))
            )
        else:
            self._land(throw, outcome)

    def _land(self, throw: _Throw, tumble: Tumble) -> None:
        if isinstance(throw.command, TossChips):
            command: Command = LandChips(throw.command, tumble.spills)
        else:
            command = landing(throw.command, tumble.dice, tumble.spills)
        intent = Intent(HOST, throw.intent.seat, throw.intent.prompt, command)
        queued = changed(throw.queued, what=intent, track=tumble.track)
        self._landing = queued, tumble
        self._queue.submit(queued)

    def _airborne(self, thrown: set[int]) -> tuple[Airborne, ...]:
        now, felt = self._env.clock(), self._queue.state.table.felt
        self._tumbling = [
            (since, tumble)
            for since, tumble in self._tumbling
            if (now - since) * FRAMES_PER_SECOND < frames(tumble.track)
            and all(die.id not in thrown and die in felt.dice for die in tumble.dice)
        ]
        return tuple(
            Airborne(tumble.dice, tumble.track, int((now - since) * FRAMES_PER_SECOND) + _FRAMES_TO_THROW)
            for since, tumble in self._tumbling
            if tumble.dice
        )


def _result(done: Future[Tumble], request: ThrowRequest) -> Tumble:
    failed = done.cancelled() or done.exception() is not None
    return place_without_physics(request) if failed else done.result()
