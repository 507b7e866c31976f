"""Sessions at a host's own table for devices that it speaks for, such as phones."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from net.client.client import Credentials
from net.environment import Link
from net.peer import Peer
from net.peer_session import PeerSession
from net.protocol import auth
from net.server.auto_moves import ServerOptions
from net.session import HandSeen
from net.storage.format import new_header
from net.storage.journal import Journal
from net.transport import memory


class Relay:
    """Each session is an ordinary client on the table's thread, and is not trusted.

    Its link is in memory, but bears the device's own address, so the code and every limit apply to it.
    """

    def __init__(self, host: Peer) -> None:
        self._host = host
        self._on_hosting: Callable[[bool], None] = lambda _: None
        self._hosting: bool | None = None
        self._peers: list[Peer] = []
        host.after_tick = self._tick

    def follow_hosting(self, on_hosting: Callable[[bool], None]) -> None:
        """It is called on the table's thread: soon, and whenever this machine starts or stops hosting."""
        self._on_hosting, self._hosting = on_hosting, None

    def advertise(self, address: str) -> None:
        """Have every screen at the table show where phones can join."""
        self._host.phone_address = address

    def join(self, secret: bytes, code: str, remote: str) -> PeerSession:
        """A session that is still connecting, with whichever seats the device's secret holds."""
        table, env = self._host.journal.header, self._host.env
        token = auth.proof(secret, "phone", table.id)
        credentials = Credentials(token, None, auth.verifier_of(code, table.id), can_host=False)
        journal = Journal(new_header(table.id, table.game, table.title))
        peer = Peer(journal, None, replace(env, network=None), _never_hosts, credentials)
        peer.reach_own_server = partial(self._accept, remote)
        session = PeerSession(peer, env.post, lambda: env.post(peer.close))
        # A phone draws nobody's hands, and should not be woken for them.
        put = peer.on_update
        peer.on_update = lambda update: None if isinstance(update, HandSeen) else put(update)
        env.post(partial(self._peers.append, peer))
        env.post(peer.tick)
        return session

    def _accept(self, remote: str, link: Link) -> None:
        if self._host.server:
            self._host.server.connections.accept(memory.distrust(link, remote))
        else:
            link.close()

    def _tick(self) -> None:
        for peer in tuple(self._peers):
            peer.tick()
            if peer.closed:
                self._peers.remove(peer)
        if self._hosting != (self._host.server is not None):
            self._hosting = self._host.server is not None
            self._on_hosting(self._hosting)


def _never_hosts() -> ServerOptions:
    raise AssertionError("a relayed device cannot host")
