"""Giving a seat back to a player who has lost its token, as a phone does when the host's address changes."""

from collections.abc import Container
from dataclasses import dataclass

from engine.ownership import ReturnSeat
from engine.presence import PATIENCE_SECONDS
from engine.records import SeatId
from engine.state import HOST, AnyTable
from net.server.connections import Connection, Connections

_LAPSE = 60.0


def may_grant(table: AnyTable, seats: tuple[SeatId, ...], disconnected: Container[SeatId]) -> bool:
    """Whether these seats may answer a claim: the owner may, and in the owner's absence any player."""
    owner = table.find_seat(table.owner)
    absent = owner is None or owner.away or owner.id in disconnected
    return table.owner in seats or (absent and any(seat in table.playing for seat in seats))


@dataclass
class _OpenClaim:
    device: str
    since: float
    granted: bool = False


class Claims:
    """Who has asked for which seat. A seat has one claim at a time, so a grant cannot go to a second."""

    def __init__(self, connections: Connections) -> None:
        self._welcomed = connections.welcomed
        self._claims: dict[SeatId, _OpenClaim] = {}

    @property
    def seats(self) -> tuple[SeatId, ...]:
        return tuple(self._claims)

    def ask(self, table: AnyTable, device: str, seat: SeatId, now: float) -> None:
        if self._stands(table, seat, device) and seat not in self._claims:
            self._claims = {each: claim for each, claim in self._claims.items() if claim.device != device}
            self._claims[seat] = _OpenClaim(device, now)

    def grant(self, table: AnyTable, by: Connection, seat: SeatId) -> None:
        """The host's own screen may always grant, with or without a seat."""
        gone = [each.id for each in table.seats if each.device not in self._welcomed]
        if seat in self._claims and (by.link.local or may_grant(table, table.seats_of(by.device), gone)):
            self._claims[seat].granted = True

    def next_move(self, table: AnyTable, now: float) -> ReturnSeat | None:
        for seat, claim in tuple(self._claims.items()):
            if now - claim.since > _LAPSE or not self._stands(table, seat, claim.device):
                del self._claims[seat]
            elif claim.granted or (now - claim.since >= PATIENCE_SECONDS and self._nobody_to_ask(table)):
                del self._claims[seat]
                return ReturnSeat(seat, claim.device)
        return None

    def _stands(self, table: AnyTable, seat: SeatId, device: str) -> bool:
        wanted = table.find_seat(seat)
        if wanted is None or wanted.status != "playing" or wanted.device == HOST:
            return False
        vacant = wanted.away or wanted.device not in self._welcomed
        return vacant and device in self._welcomed and not table.seats_of(device)

    def _nobody_to_ask(self, table: AnyTable) -> bool:
        """As at a host with no window, which every phone has lost."""
        askable = (each.link.local or table.seats_of(device) for device, each in self._welcomed.items())
        return not table.locked and not any(askable)
