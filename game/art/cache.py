"""A cache for all sprites and lookup tables, bounded in bytes, since their sizes follow the window's."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec, TypeVar, cast

import numpy as np
from pygame import Surface

BUDGET_BYTES = 40 * 2**20
_ENTRY_BYTES = 512

P = ParamSpec("P")
T = TypeVar("T")


class Store:
    """A least-recently-used cache with a budget in bytes. Only the drawing thread uses it."""

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._entries: OrderedDict[Hashable, tuple[object, int]] = OrderedDict()
        self.held_bytes = 0

    def cached(self, make: Callable[P, T]) -> Callable[P, T]:
        @wraps(make)
        def fetch(*args: P.args, **kwargs: P.kwargs) -> T:
            key = (make, args, *kwargs.items())
            if (entry := self._entries.get(key)) is not None:
                self._entries.move_to_end(key)
                return cast(T, entry[0])
            value = make(*args, **kwargs)
            self._keep(key, value)
            return value

        return fetch

    def clear(self) -> None:
        self._entries.clear()
        self.held_bytes = 0

    def _keep(self, key: Hashable, value: object) -> None:
        weight = _ENTRY_BYTES + _weigh(value)
        self._entries[key] = value, weight
        self.held_bytes += weight
        while self.held_bytes > self._budget:
            self.held_bytes -= self._entries.popitem(last=False)[1][1]


def _weigh(value: object) -> int:
    if isinstance(value, Surface):
        return value.get_pitch() * value.get_height()
    if isinstance(value, np.ndarray):
        return value.nbytes
    return sum(map(_weigh, value)) if isinstance(value, tuple) else 0


STORE = Store(BUDGET_BYTES)
cached = STORE.cached
