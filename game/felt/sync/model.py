"""What every hand works on: the table as it is drawn, the game's scene, and the way to the host."""

from dataclasses import dataclass

from engine.felt.state import Felt
from engine.records import NOBODY, Command, SeatId
from game.felt.animation.clock import Tempo
from game.felt.animation.effects import Cues
from game.felt.scene import Scene
from game.felt.sync.playback import Playback, shifted
from game.felt.sync.unconfirmed import Pending
from net.session import Session


@dataclass
class Tabletop:
    session: Session
    tempo: Tempo
    cues: Cues
    playback: Playback
    pending: Pending
    scene: Scene

    @property
    def felt(self) -> Felt:
        return shifted(self.playback.felt, self.pending.shifts.values())

    @property
    def seats(self) -> tuple[SeatId, ...]:
        """The seats that people at this device play."""
        held = self.session.seats
        return tuple(seat.id for seat in self.playback.latest.seats if seat.id in held and not seat.bot)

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
        thrown = {die.id for flying in self.pending.throws.values() for die in flying.dice}
        return thrown.union(*(tumble.rolling(self.tempo.now) for tumble in self.playback.tumbles))

    def send(self, seat: SeatId, command: Command) -> int:
        return self.session.submit(seat, command, prompt=self.playback.shown.prompt)
