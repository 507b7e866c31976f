"""What a free table remembers besides its pieces."""

from typing import Any

from engine.felt.pieces import Die
from engine.records import NOBODY, Record, SeatId
from engine.sandbox.setup import Setup
from engine.state import Table


class Result(Record, frozen=True):
    """A throw as it was counted. Dice that were kept out of it are among `dice`, and marked `kept`."""

    seat: SeatId
    dice: tuple[Die, ...]
    total: int
    notation: str = ""
    dropped: tuple[int, ...] = ()


class Account(Record, frozen=True):
    """The worth that a player has taken from the rack and given back. It outlasts their seat."""

    seat: SeatId
    name: str
    bought: int = 0
    cashed: int = 0


class PadEntry(Record, frozen=True):
    row: int
    seat: SeatId
    points: int


class SandboxRules(Record, frozen=True):
    """All of it but `recent_rolls` starts afresh with each setup."""

    setup: Setup = Setup()
    result: Result | None = None
    throws: int = 0
    """How many times running that seat has thrown, since a marker was passed."""
    recent_rolls: tuple[str, ...] = ()
    """Newest first."""
    typed_dice: dict[SeatId, tuple[int, ...]] = {}  # noqa: RUF012 - msgspec copies an empty default
    """The dice of each seat's last typed roll, which its next one takes away."""
    pieces_due: bool = False
    """The setup has been chosen, and its loose pieces come next in the same move."""
    side_pots: tuple[int, ...] = ()
    last_bet: int = 0
    betting: SeatId = NOBODY
    """Who put chips in a pot last. What they add before anything else is paid counts as the same bet."""
    accounts: tuple[Account, ...] = ()
    cups: tuple[SeatId, ...] = ()
    """The seats that have been given a cup with its dice."""
    seals: dict[SeatId, bytes] = {}  # noqa: RUF012
    """Of the faces under each cup that has been peeked at."""
    lifted: tuple[SeatId, ...] = ()
    """The cups that have been lifted since one was last shaken."""
    scores: tuple[PadEntry, ...] = ()
    markers: dict[str, SeatId] = {}  # noqa: RUF012

    @property
    def begun(self) -> bool:
        """Whether anyone has thrown, bet, scored or lifted a cup."""
        return bool(self.result or self.last_bet or self.scores or self.seals or self.lifted)

    @property
    def seat(self) -> SeatId:
        """Who threw last."""
        return self.result.seat if self.result else NOBODY

    @property
    def faces(self) -> tuple[int, ...]:
        """What they threw."""
        return tuple(die.face for die in self.result.dice if not die.kept) if self.result else ()


SandboxTable = Table[SandboxRules, Any]
