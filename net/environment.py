"""Clock, disk and network interfaces, replaceable in tests."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

Address = tuple[str, int]
Job = Callable[[], None]
Done = Callable[[OSError | None], None]


class Link:
    """One end of an ordered stream of bytes. Its user sets the two callbacks."""

    remote = ""
    """The other machine's address, without a port."""
    local = False
    """Both ends are in this process, so it is trusted and cannot fall silent."""

    def __init__(self) -> None:
        self.on_data: Callable[[bytes], None] = lambda _: None
        self.on_close: Callable[[str], None] = lambda _: None
        """Called with the cause, if one is known, unless it was this end that closed."""

    @property
    def backlog(self) -> int:
        """How many bytes wait to be sent."""
        return 0

    def send(self, data: bytes) -> None:
        raise NotImplementedError

    def close(self) -> None:
        raise NotImplementedError


class Listener(Protocol):
    """A port on which a host accepts links."""

    @property
    def port(self) -> int: ...

    def addresses(self) -> tuple[Address, ...]:
        """Where other machines can reach it, likeliest first."""

    def close(self) -> None: ...


@dataclass(frozen=True)
class ListenOptions:
    """Where a host listens."""

    bind: str | None = None
    port: int | None = None
    """This port or none. Without it, a free one is found."""
    announce: bool = True


class Network(Protocol):
    """Connecting, listening and discovery."""

    usual_ports: tuple[int, ...]

    def connect(self, address: Address) -> Link:
        """A link that can be sent on at once. If nobody answers, it closes."""

    def listen(
        self,
        options: ListenOptions,
        table_id: str,
        title: str,
        usual_port: int,
        accept: Callable[[Link], None],
    ) -> Listener:
        """`usual_port` is the one that the table last had, or 0. Raises `TableError`."""

    def announced(self, table_id: str | None) -> Sequence[Address]:
        """Where this table, or any, has been announced. Some of them may be long gone."""


def attempt(job: Job) -> OSError | None:
    try:
        job()
    except OSError as fault:
        return fault
    return None


def at_once(job: Job, done: Done) -> None:
    done(attempt(job))


@dataclass(frozen=True)
class Environment:
    """The clock, thread, disk, network and randomness that a peer runs on."""

    clock: Callable[[], float]
    post: Callable[[Job], None]
    """Runs a job soon, on the thread that runs everything else. Any thread may call it."""
    disk: Callable[[Job, Done], None] = at_once
    """Runs a slow job elsewhere, and then reports back on that thread."""
    network: Network | None = None
    entropy: Callable[[int], bytes] = secrets.token_bytes
