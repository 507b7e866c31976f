"""A client's side of secrets: it keeps those of its own seats, and sees the table with them."""

import contextlib

import msgspec

from engine.games import game_of
from engine.secrets import Secret, remembered
from engine.state import AnyTable
from net.protocol.codec import encode
from net.storage.journal import Journal


class OwnSecrets:
    """Outlasts a restart in a file beside the save, so that it can give its secrets to a new host."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._known: dict[bytes, Secret] = {}
        with contextlib.suppress(msgspec.DecodeError):
            kept = msgspec.msgpack.decode(journal.secrets, type=tuple[Secret, ...])
            self._known = {secret.seal: secret for secret in kept}

    def keep(self, secret: Secret) -> None:
        self._known = remembered(self._known, secret)
        self._journal.keep_secrets(encode(tuple(self._known.values())))

    def still_sealed(self, table: AnyTable, before: AnyTable | None = None) -> list[Secret]:
        """Those whose seals are closed at the table, and were not `before`."""
        if not self._known:
            return []
        seals = game_of(table).secrets.seals
        old = seals(before) if before else ()
        return [self._known[seal] for seal in seals(table) if seal in self._known and seal not in old]

    def seen(self, table: AnyTable) -> AnyTable:
        return game_of(table).secrets.unveil(table, self._known) if self._known else table
