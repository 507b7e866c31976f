"""What a prompt may see and do, whether a window or a phone shows it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, Protocol

from engine.records import Command, Refusal, SeatId
from engine.state import AnyTable
from engine.table import waiting_on, why_not
from engine.text import listed
from game.library import FlockEntry
from game.prompts.nodes import Button, Dialog, Node
from net.session import Session

_A_WATCHER = "watcher"

DialogBuilder = Callable[["Context"], Dialog | None]
"""Called again on every change, until the dialog is closed or it gives None."""


class Texts(Protocol):
    """What has been typed into each `TextField`, by its key."""

    def text(self, key: str, default: str = "") -> str: ...

    def set_text(self, key: str, text: str) -> None: ...

    def forget(self, key: str) -> None:
        """Put a field back to its initial text."""


@dataclass(frozen=True)
class Context:
    """One device's view of a table, and the ways in which a prompt can act on the table or the device."""

    table: AnyTable
    """The table as shown, which lags behind the host's while dice tumble."""
    session: Session
    texts: Texts
    throw: Callable[[SeatId], None]
    """Throw the dice that a seat owes, as the R key does."""
    open_dialog: Callable[[DialogBuilder], None]
    close_dialog: Callable[[], None]
    notify: Callable[[str], None]
    """Show a line for a few seconds."""
    confirm: Callable[[str, str, str, Callable[[], object]], None]
    """Ask before acting: a title, the question, the label for yes, and what yes does."""
    leave: Callable[[], None]
    compact: bool = False
    """Whether room is short, as with large text or on a phone."""
    text_scale: float = 1
    library: bool = False
    """Whether the files of this process's library are the player's own."""
    flock: list[FlockEntry] = field(default_factory=list)
    """The Flock cards that a device with no library keeps for itself. Prompts change it in place."""
    typing: bool = True
    """Whether players may type their own words. A kiosk offers only lines to pick."""
    guest: bool = False
    """Whether the players may only play: they get no menu, and cannot leave the table."""
    grown_up: bool | None = None
    """Whether to offer the grown-up worlds and Prophets. Unless it is set, a guest is not offered them."""
    player_name: str = ""
    """The name offered for a new seat."""
    remember_name: Callable[[str], None] = lambda _: None
    save_chronicle: Callable[[], None] | None = None
    open_settings: Callable[[], None] | None = None
    invite_phones: Callable[[], None] | None = None
    """Start serving phones, if this device is a host that does not yet."""

    @property
    def seats(self) -> tuple[SeatId, ...]:
        """The seats that people at this device play, in turn order. A watcher has none."""
        held = self.session.seats
        return tuple(seat.id for seat in self.table.seats if seat.id in held and not seat.bot)

    @property
    def device(self) -> str:
        """What the table calls this device, which is different at every table."""
        return next((seat.device for seat in self.table.seats if seat.id in self.session.seats), _A_WATCHER)

    @property
    def awaited(self) -> tuple[SeatId, ...]:
        """Those of `seats` that the table is waiting on."""
        return tuple(seat for seat in waiting_on(self.table) if seat in self.seats)

    @property
    def offers_grown_up(self) -> bool:
        return not self.guest if self.grown_up is None else self.grown_up

    def is_you(self, seat: SeatId) -> bool:
        """Whether "you" can only mean this seat."""
        return self.seats == (seat,)

    def names(self, seats: tuple[SeatId, ...]) -> str:
        return listed(["you" if self.is_you(seat) else self.table.name(seat) for seat in seats])

    def why_not(self, seat: SeatId, command: Command) -> Refusal | None:
        return why_not(self.table, seat, command)

    def send(self, seat: SeatId, command: Command, stack: int = 0) -> int:
        """Submit a command as the answer to the prompt that is shown."""
        return self.session.submit(seat, command, prompt=self.table.prompt, stack=stack)

    def button(self, label: str, seat: SeatId, command: Command, **looks: Any) -> Button:
        """A button that sends a command, and says why not when the rules would refuse it."""
        looks.setdefault("key", f"{seat}:{label}")
        return Button(label, lambda: self.send(seat, command), disabled=self.why_not(seat, command), **looks)

    def closing_button(self, label: str, seat: SeatId, command: Command, **looks: Any) -> Button:
        """The same in a dialog, which it closes."""

        def press() -> None:
            self.close_dialog()
            self.send(seat, command)

        return replace(self.button(label, seat, command, **looks), on_press=press)

    def dialog(
        self, title: str, body: Node, *buttons: Node | None, width: int = 680, back: str = "Back"
    ) -> Dialog:
        """A dialog whose first button closes it."""
        return Dialog(
            title, body, [Button(back, self.close_dialog, key="back"), *buttons], self.close_dialog, width
        )

    def open_for_this_prompt(self, build: DialogBuilder) -> None:
        """Open a dialog that goes when the table moves on to another question."""
        self.open_dialog(
            lambda now: build(now) if now.table.prompt_opened == self.table.prompt_opened else None
        )

    def random(self, salt: object = "") -> Random:
        """Randomness for suggestions, which holds still for as long as the prompt does."""
        return Random(f"{self.device}/{self.table.prompt_opened}/{salt}")
