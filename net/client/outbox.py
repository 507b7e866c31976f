"""A client's commands, each kept until the host has answered it."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from engine.records import Command
from net import limits
from net.messages import SetCode, Submit


@dataclass(frozen=True)
class Pending:
    message: Submit | SetCode
    ticket: int = 0
    """The session's number for it. The wire's numbers run on across restarts."""
    command: Command | None = None


class Outbox:
    def __init__(self) -> None:
        self._unsent: deque[Pending] = deque()
        self._sent: dict[int, Pending] = {}
        self._number = 0

    def add(self, pending: Pending) -> None:
        self._unsent.append(pending)

    def holds(self, command: Command) -> bool:
        return any(pending.command == command for pending in (*self._sent.values(), *self._unsent))

    def due(self) -> Iterator[Submit | SetCode]:
        """What may be sent now."""
        while self._unsent and len(self._sent) < limits.COMMANDS_IN_FLIGHT:
            self._number += 1
            self._sent[self._number] = pending = self._unsent.popleft()
            yield replace(pending.message, number=self._number)

    def again(self, highest_used: int) -> list[Submit | SetCode]:
        """What must be sent again on a new connection."""
        self._number = max(self._number, highest_used)
        return [replace(pending.message, number=number) for number, pending in self._sent.items()]

    def answered(self, number: int) -> Pending | None:
        return self._sent.pop(number, None)

    def abandon(self) -> list[Pending]:
        abandoned = [*self._sent.values(), *self._unsent]
        self._sent.clear()
        self._unsent.clear()
        return abandoned
