"""A player's own Prophets, Flock, Agents and Missions, kept as small TOML files."""

from game.library.formats import AGENTS, FLOCK, MISSIONS, PROPHETS, FlockEntry, Veteran
from game.library.problem import FileProblem
from game.library.shelf import Listing, Shelf, ShelfEntry

__all__ = [
    "AGENTS",
    "FLOCK",
    "MISSIONS",
    "PROPHETS",
    "FileProblem",
    "FlockEntry",
    "Listing",
    "Shelf",
    "ShelfEntry",
    "Veteran",
]
