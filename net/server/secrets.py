"""The host's side of secrets: it draws them, and tells each only to the device that may see it."""

from engine.games import game_of
from engine.secrets import Draw, Secret, remembered
from engine.state import HOST, AnyTable
from engine.table import Intent, Refused, check
from net.protocol import messages as wire
from net.server.connections import Connections


class HostSecrets:
    """Keeps secrets in memory only, so that the host's save gives away no more than anyone else's."""

    def __init__(self, connections: Connections, draw: Draw) -> None:
        self._connections = connections
        self._draw = draw
        self._known: dict[bytes, Secret] = {}

    def resolved(self, table: AnyTable, intent: Intent) -> Intent:
        """The intent itself, unless the host has to carry it out with a secret. Raises `Refused`."""
        rules = game_of(table).secrets
        seat = table.find_seat(rules.whose(intent.seat, intent.command))
        if seat is None:
            return intent
        if problem := check(table, intent):
            raise Refused(problem)
        if seat.device != intent.device and seat.device in self._connections.welcomed:
            raise Refused(f"{seat.name} is still connected, so only they can do that.")
        command, secret = rules.resolve(table, seat.id, intent.command, self._known, self._draw)
        self._known = remembered(self._known, secret)
        return Intent(HOST, intent.seat, intent.prompt, command)

    def learn(self, table: AnyTable, secret: Secret) -> None:
        """Take back a secret that an earlier host drew. Its seal proves it, whoever sends it."""
        if secret.seal in game_of(table).secrets.seals(table):
            self._known = remembered(self._known, secret)

    def share(self, table: AnyTable) -> None:
        """Send each connection the secrets of its seats that it has not been sent."""
        for seal, seat in game_of(table).secrets.seals(table).items():
            connection = self._connections.welcomed.get(table.seat(seat).device)
            if connection and seal in self._known and seal not in connection.seals_sent:
                connection.seals_sent.add(seal)
                connection.send(wire.Confide(self._known[seal]))
