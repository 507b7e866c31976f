"""Everything that a host and a client say to each other.

`Probe`, `Greeting` and `Goodbye` may only gain fields at their ends, so that any two releases can tell
that they differ.
"""

from typing import Annotated

from msgspec import Meta

from engine.records import Coordinate, Count, Record, SeatId
from engine.secrets import Secret

Number = Annotated[int, Meta(ge=0, le=2**53)]
Port = Annotated[int, Meta(ge=0, le=65535)]
Short = Annotated[bytes, Meta(max_length=64)]
Mark = tuple[Number, Short]
"""A journal's length and last link."""

TYPED_SHOWN = 280
UNSURE = "The connection was lost just then: look whether that move was made."


class Probe(Record, frozen=True, tag="knock"):
    """Asks which table is at an address."""

    protocol: Number
    nonce: Short = b""
    rival: tuple[str, Port] | None = None
    """The table that the sender is hosting itself, and on which port."""


class Hello(Record, frozen=True, tag="hello"):
    """Asks to be let in."""

    token: Short
    visit: Short
    """The same on every reconnection of one running client."""
    state: Mark | None
    """How far the client's table is, if it has one."""
    copy: tuple[Mark, ...]
    """Points of the client's journal, from its end backwards."""
    key_proof: Short = b""
    code_proof: Short = b""
    watching: bool = False
    can_host: bool = False


class MissingRecords(Record, frozen=True, tag="surplus"):
    """Some of the records that the host asked for with `WantRecords`."""

    data: bytes
    more: bool


class Submit(Record, frozen=True, tag="submit"):
    number: Number
    seat: Count
    prompt: Number
    stack: Count
    command: bytes
    """Encoded apart, so that one that is not a move of this game is refused like any other."""


class SetCode(Record, frozen=True, tag="set-code"):
    number: Number
    sealed: Short


class Claim(Record, frozen=True, tag="claim"):
    """Ask for a seat whose token has been lost or, with `grant`, let whoever asked have it."""

    seat: Count
    grant: bool = False


class Confide(Record, frozen=True, tag="confide"):
    """A secret: from the host to the one device that may see it, or from that device to a new host."""

    secret: Secret


class Fetch(Record, frozen=True, tag="fetch"):
    """Ask for the records after so many."""

    length: Number


class Hand(Record, frozen=True, tag="hand"):
    """Where a pointer or finger is, in felt pixels, and what it holds. Relayed at once, never journaled."""

    seat: Count
    hand: Count
    """Tells apart the mouse and the fingers of one device."""
    x: Coordinate
    y: Coordinate
    chips: tuple[tuple[Count, Count], ...] = ()
    """Each stack that it has lifted from, and how many chips."""
    dice: tuple[Count, ...] = ()
    fresh: tuple[str, Count] | None = None
    """The colour and number of chips or dice on their way from the rack."""
    ping: bool = False
    gone: bool = False
    """The finger has lifted, or the pointer has left the felt."""
    flourish: Count = 0
    """The stack that it riffles or spins just now."""
    sliding: Annotated[tuple[tuple[Coordinate, Coordinate], ...], Meta(max_length=32)] = ()
    """If its chips slide along the cloth, how far each lot of them is from the hand."""
    scooped: bool = False
    """Its dice turn in a closed hand, and are not carried level."""


class Typing(Record, frozen=True, tag="typing"):
    """A player is at the keys. Relayed at once, never journaled."""

    seat: Count
    text: Annotated[str, Meta(max_length=TYPED_SHOWN)] | None
    """The end of a line meant for the table, "" once it is put down, and None for private writing."""


class Heartbeat(Record, frozen=True, tag="beat"):
    pass


class TableInfo(Record, frozen=True):
    id: Annotated[str, Meta(pattern=r"\A[0-9a-f]{8,64}\Z")]
    title: Annotated[str, Meta(max_length=2000)]
    game: Annotated[str, Meta(max_length=40)]
    players: Count
    started: bool
    locked: bool
    coded: bool
    announced: bool


class HostRank(Record, frozen=True):
    """What decides which of two hosts of one table stays."""

    connected: Count
    length: Number
    host_id: Short

    def outranks(self, other: "HostRank") -> bool:
        return (self.connected, self.length, other.host_id) > (other.connected, other.length, self.host_id)


class Greeting(Record, frozen=True, tag="greeting"):
    """The answer to a probe."""

    protocol: Number
    info: TableInfo
    rank: HostRank
    nonce: Short
    key_proof: Short


class Goodbye(Record, frozen=True, tag="goodbye"):
    reason: str
    final: bool = True
    """Whether it is no use trying again."""
    needs_code: bool = False
    displaced: bool = False
    """Another connection has shown this one's token."""


class Handover(Record, frozen=True, tag="handover"):
    """This host is stopping. The table goes on at one of these addresses, or with this client as its host."""

    addresses: tuple[tuple[str, Port], ...]
    yours: bool = False


class WantRecords(Record, frozen=True, tag="want-surplus"):
    after: Mark


class Welcome(Record, frozen=True, tag="welcome"):
    """The answer to a hello."""

    number: Number
    """The highest command number that this device has used."""
    common: Number
    """How many records of the client's copy are known to be the host's too."""
    snapshot: bytes
    """The state, unless `records` bring the client's own up to date."""
    records: bytes


class TableKey(Record, frozen=True, tag="key"):
    key: Short


class Recorded(Record, frozen=True, tag="move"):
    record: bytes
    track: bytes = b""


class Fetched(Record, frozen=True, tag="fetched"):
    records: bytes


class CommandRefused(Record, frozen=True, tag="refusal"):
    number: Number
    reason: str


class LetGo(Record, frozen=True, tag="let-go"):
    hand: Count
    reason: str


class OtherCopy(Record, frozen=True):
    """A player's copy that shares only the first `since` moves, after which people played on both."""

    who: Annotated[str, Meta(max_length=100)]
    since: Number
    moves_here: Number
    moves_there: Number


class ChooseCopy(Record, frozen=True, tag="choose-copy"):
    """Go on from the roster's other copy, or stay."""

    switch: bool


class Roster(Record, frozen=True, tag="roster"):
    """What the host knows and the journal does not."""

    addresses: tuple[tuple[str, Port], ...] = ()
    machines: tuple[str, ...] = ()
    """The addresses of the players who could take over."""
    heir: SeatId = 0
    """The first of those players."""
    disconnected: tuple[SeatId, ...] = ()
    overdue: tuple[SeatId, ...] = ()
    watchers: int = 0
    paused: str = ""
    counting: bool = False
    starts_at: int = 0
    claims: tuple[SeatId, ...] = ()
    phone_address: Annotated[str, Meta(max_length=100)] = ""
    other_copy: OtherCopy | None = None


ToHost = (
    Probe
    | Hello
    | MissingRecords
    | Submit
    | SetCode
    | Claim
    | ChooseCopy
    | Fetch
    | Confide
    | Hand
    | Typing
    | Heartbeat
)
ToClient = (
    Greeting
    | Goodbye
    | Handover
    | WantRecords
    | Welcome
    | TableKey
    | Recorded
    | Fetched
    | Confide
    | CommandRefused
    | LetGo
    | Roster
    | Hand
    | Typing
    | Heartbeat
)
