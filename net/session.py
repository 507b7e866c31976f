"""What a window or a bot sees of a table, whether its host is in this process or across the LAN."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

from engine.fold import Move
from engine.records import Command, Refusal, SeatId
from engine.state import AnyTable
from net.protocol.messages import Hand, OtherCopy, Typing


@dataclass(frozen=True)
class Moved:
    before: AnyTable
    move: Move
    after: AnyTable
    track: bytes = b""
    """The tumble of the move's `DiceThrown`, if it has one and happened just now."""
    number: int = 0
    """What `submit` returned, if the move came from this session."""


@dataclass(frozen=True)
class Declined:
    number: int
    command: Command
    reason: Refusal


@dataclass(frozen=True)
class Reset:
    """The table was replaced as a whole, as on joining or after a new host took over."""

    table: AnyTable


@dataclass(frozen=True)
class HandSeen:
    """Another device's hand. The host sends a `gone` one when its lease ends."""

    hand: Hand


@dataclass(frozen=True)
class HoldDenied:
    """One of this device's hands must let go, because another got there first or its lease ended."""

    hand: int
    reason: Refusal


@dataclass(frozen=True)
class Notice:
    text: str


Update = Moved | Declined | Reset | HandSeen | Typing | HoldDenied | Notice


@dataclass(frozen=True)
class Status:
    state: Literal["connecting", "live", "reconnecting", "paused", "closed"]
    text: str = ""
    """For any state but "live": what is wrong, and what to do."""
    may_take_over: bool = False
    """Whether to offer *Continue here*."""
    disconnected: tuple[SeatId, ...] = ()
    watchers: int = 0
    addresses: tuple[str, ...] = ()
    """What a friend can type to join. A table on this machine alone has none."""
    hosting: bool = False
    coded: bool = False
    overdue: tuple[SeatId, ...] = ()
    """The seats that have been awaited for so long that anyone may mark them away."""
    counting: bool = False
    """Whether the seconds of the prompt's timer have started to run."""
    starts_at: int = 0
    """Play starts by itself once so many seats are ready. With 0 the owner starts it."""
    claims: tuple[SeatId, ...] = ()
    """The seats that a device with no seat has asked to have back."""
    may_grant: bool = False
    """Whether this device may answer those claims, and choose between this table and `other_copy`."""
    phone_address: str = ""
    """Where a phone's browser can join, if the host serves phones."""
    other_copy: OtherCopy | None = None


class Session(Protocol):
    """Used from one thread. `table` changes only inside `poll`."""

    wake: Callable[[], None]
    """Set it to be called, from any thread, whenever there is something to poll."""

    @property
    def table(self) -> AnyTable: ...

    @property
    def seats(self) -> tuple[SeatId, ...]:
        """The seats that this device holds; none for a watcher."""

    @property
    def status(self) -> Status: ...

    @property
    def save(self) -> Path | None: ...

    def poll(self, timeout: float = 0) -> list[Update]:
        """All that has arrived since the last call. If nothing has, wait up to so many seconds."""

    def moves(self) -> Iterator[Move]:
        """The whole journal. Just after joining a long game its later moves may still be on their way."""

    def submit(self, seat: SeatId, command: Command, *, prompt: int | None = None, stack: int = 0) -> int:
        """Send a command, as an answer to `prompt` or else the latest. One `Moved` or `Declined` follows."""

    def show_hand(self, hand: Hand) -> None:
        """A hand that names pieces asks for a lease on them, and renews it by being shown again."""

    def show_typing(self, seat: SeatId, text: str | None) -> None:
        """Let the others see a line as it is typed, or with None only that this seat is busy writing."""

    def set_code(self, code: str) -> None:
        """As the owner, set the code that newcomers need, or remove it with "". A `Notice` answers."""

    def claim(self, seat: SeatId, grant: bool = False) -> None:
        """Ask for a seat that is away or disconnected or, with `grant`, let whoever asked have it."""

    def choose_copy(self, switch: bool) -> None:
        """Go on from `status.other_copy`, or stay. The moves that are given up are kept in side files."""

    def take_over(self) -> None:
        """Become the host, if the status offers it."""

    def close(self) -> None:
        """Leave. A host hands the table over to another player."""
