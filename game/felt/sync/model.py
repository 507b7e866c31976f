"""The state that the felt's input, animation and rendering share."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.felt.state import Felt
from engine.records import NOBODY, Command, SeatId
from game.felt.animation.clock import Clock
from game.felt.animation.effects import Effects
from game.felt.scene import FeltScene
from game.felt.sync.playback import Playback, shifted
from game.felt.sync.unconfirmed import Unconfirmed
from net.session import Session


@dataclass
class FeltModel:
    """The table as it is drawn, the game's scene, and the session that commands are sent to."""

    session: Session
    clock: Clock
    effects: Effects
    playback: Playback
    unconfirmed: Unconfirmed
    scene: FeltScene
    send: Callable[[SeatId, Command], int]

    @property
    def felt(self) -> Felt:
        return shifted(self.playback.felt, self.unconfirmed.shifts.values())

    @property
    def seats(self) -> tuple[SeatId, ...]:
        """The seats that people at this device play, with the one that is acting first."""
        own = self.session.seats
        seats = (seat.id for seat in self.playback.latest.seats if seat.id in own and not seat.bot)
        return tuple(sorted(seats, key=lambda seat: seat != self.scene.seat))

    @property
    def seat(self) -> SeatId:
        """Who acts when a piece is nobody's in particular."""
        return next(iter(self.seats), NOBODY)

    @property
    def live(self) -> bool:
        return self.session.status.state == "live"

    @property
    def airborne(self) -> set[int]:
        """The dice that have been thrown and have not stopped."""
        thrown = {die.id for flying in self.unconfirmed.throws.values() for die in flying.dice}
        return thrown.union(*(player.rolling(self.clock.now) for player in self.playback.players))
