"""A player's own Prophets, Flock, Agents and Missions, kept as small TOML files."""

from game.library.formats import AGENTS, FLOCK, MISSIONS, PROPHETS, FlockEntry, Veteran
from game.library.problem import FileProblem
from game.library.shelf import Entry, Listing, Shelf

__all__ = [
    "AGENTS",
    "FLOCK",
    "MISSIONS",
    "PROPHETS",
    "Entry",
    "FileProblem",
    "FlockEntry",
    "Listing",
    "Shelf",
    "Veteran",
]
