"""What one device has chosen at a free table, which nobody else needs to know."""

from dataclasses import dataclass, field

from engine.dice_looks import look_of
from engine.records import NOBODY, SeatId
from engine.sandbox.markers import marker_holder
from game.prompts.context import Context


@dataclass
class SandboxDrafts:
    """Who is acting at a shared screen, the colour of new dice, and whose cup is being looked under."""

    colour: str = ""
    peeking: set[SeatId] = field(default_factory=set)
    _chosen: SeatId = NOBODY
    _marked: SeatId = NOBODY

    def seat(self, at: Context) -> SeatId:
        """Whoever was chosen last, by hand or by getting the first marker."""
        markers = at.table.rules.setup.markers
        marked = marker_holder(at.table, markers[0]) if markers else NOBODY
        if marked != self._marked:
            self._marked, self._chosen = marked, marked if marked in at.seats else self._chosen
        return self._chosen if self._chosen in at.seats else next(iter(at.seats), NOBODY)

    def arranger(self, at: Context) -> SeatId:
        """Who changes the whole table: its owner if they are at this screen, whoever's turn it is."""
        return at.table.owner if at.table.owner in at.seats else self.seat(at)

    def choose(self, seat: SeatId) -> None:
        self._chosen = seat

    def dice_colour(self, at: Context) -> str:
        return self.colour or look_of(at.table, self.arranger(at))
