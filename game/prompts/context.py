"""What a panel may see and do."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

from engine.records import Command, Refusal, SeatId
from engine.state import AnyTable
from engine.table import waiting_on, why_not
from engine.text import listed
from game.app import App
from game.widgets import Button, Dialog, Ui
from net.session import Session


@dataclass(frozen=True)
class Context:
    table: AnyTable
    """The table as shown, which lags behind the host's while dice tumble."""
    app: App
    ui: Ui
    session: Session
    throw: Callable[[SeatId], None]
    """Throw the dice that a seat owes, as the R key does."""
    open_dialog: Callable[[Callable[["Context"], Dialog | None]], None]
    """Show a dialog that is rebuilt on every change, until it is closed or its builder gives None."""
    close_dialog: Callable[[], None]
    typing: bool = True
    """Whether players may type their own words. A kiosk offers only lines to pick."""
    guest: bool = False
    """Whether to offer nothing that reads or writes a file: no library, Flock, import or export."""

    @property
    def seats(self) -> tuple[SeatId, ...]:
        """The seats that people at this device play, in turn order. A watcher has none."""
        held = self.session.seats
        return tuple(seat.id for seat in self.table.seats if seat.id in held and not seat.bot)

    @property
    def awaited(self) -> tuple[SeatId, ...]:
        """Those of `seats` that the table is waiting on."""
        return tuple(seat for seat in waiting_on(self.table) if seat in self.seats)

    def is_you(self, seat: SeatId) -> bool:
        """Whether "you" can only mean this seat."""
        return self.seats == (seat,)

    def names(self, seats: tuple[SeatId, ...]) -> str:
        return listed(["you" if self.is_you(seat) else self.table.name(seat) for seat in seats])

    def why_not(self, seat: SeatId, command: Command) -> Refusal | None:
        return why_not(self.table, seat, command)

    def send(self, seat: SeatId, command: Command, stack: int = 0) -> int:
        return self.session.submit(seat, command, prompt=self.table.prompt, stack=stack)

    def button(self, label: str, seat: SeatId, command: Command, **looks: Any) -> Button:
        """A button that sends a command, and says why not when the rules would refuse it."""
        looks.setdefault("key", f"{seat}:{label}")
        return Button(label, lambda: self.send(seat, command), disabled=self.why_not(seat, command), **looks)

    def random(self, salt: object = "") -> Random:
        """Randomness for suggestions, which holds still for as long as the prompt does."""
        return Random(f"{self.table.title}/{self.table.prompt_opened}/{id(self.session)}/{salt}")
