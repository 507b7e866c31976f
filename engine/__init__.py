"""The rules of every game, as pure functions of plain data.

Only the names in `__all__` are promised; all else is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engine.disconnect.successes import count_successes
    from engine.odds import chance_of_sixes
    from engine.schema import make_command
    from engine.table import finished, scores, waiting_on, why_not

__all__ = [
    "chance_of_sixes",
    "count_successes",
    "finished",
    "make_command",
    "scores",
    "waiting_on",
    "why_not",
]

_HOMES = {"chance_of_sixes": "odds", "count_successes": "disconnect.successes", "make_command": "schema"}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Names load on first use, so that importing one module does not import them all."""
        if name not in __all__:
            raise AttributeError(f"module 'engine' has no attribute {name!r}")
        return getattr(import_module(f"engine.{_HOMES.get(name, 'table')}"), name)
