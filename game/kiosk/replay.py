"""A recorded ascension, which real play seldom reaches. `docs/make_ascension.py` records it."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import cache, reduce
from importlib import resources
from pathlib import Path
from typing import Any
from zlib import decompress

import msgspec

from engine.fold import Move, evolve, new_table
from engine.records import Command, SeatId
from engine.schema import schema
from engine.state import AnyTable
from net.session import Hand, Moved, Status, Update

RECORDING = resources.files("assets") / "ascension.bin"

Scenes = tuple[tuple[Move, bytes], ...]


@cache
def recording() -> tuple[AnyTable, Scenes]:
    """The table at which the replay starts, and each move from there with its dice's track.

    The file is a whole game's events, as a save is, so it outlasts changes to the rules' state.
    """
    start, rows = msgspec.msgpack.decode(decompress(RECORDING.read_bytes()))
    many: Any = tuple
    shape = many[many[schema("prophets").event, ...], ...]
    moves = msgspec.convert([events for _, events, _ in rows], shape, builtin_types=(bytes,))
    scenes = tuple((Move(seat, events), track) for (seat, _, track), events in zip(rows, moves, strict=True))
    table = reduce(evolve, (move for move, _ in scenes[:start]), new_table("prophets", "Replay"))
    return table, scenes[start:]


class Replay:
    """A session for a watcher, which moves on only when told to."""

    seats: tuple[SeatId, ...] = ()
    status = Status("live")
    save: Path | None = None

    def __init__(self) -> None:
        self.table, scenes = recording()
        self.wake: Callable[[], None] = lambda: None
        self._coming = deque(scenes)
        self._due = 0

    def step(self) -> bool:
        """False once it is over."""
        self._due += bool(self._coming)
        return bool(self._coming)

    def poll(self, timeout: float = 0) -> list[Update]:
        updates: list[Update] = []
        while self._due and self._coming:
            move, track = self._coming.popleft()
            before, self.table, self._due = self.table, evolve(self.table, move), self._due - 1
            updates.append(Moved(before, move, self.table, track))
        return updates

    def submit(self, seat: SeatId, command: Command, *, prompt: int | None = None, stack: int = 0) -> int:
        return 0

    def moves(self) -> Iterator[Move]:
        return iter(())

    def show_hand(self, hand: Hand) -> None: ...

    def set_code(self, code: str) -> None: ...

    def take_over(self) -> None: ...

    def close(self) -> None: ...
