"""Starts and stops the phones' server as this machine starts and stops hosting."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from net.errors import TableError
from net.peer import Peer
from net.peer_session import PeerSession
from net.protocol.limits import SPARE_PORTS, USUAL_WEB_PORT
from net.relay import Relay
from net.session import Session

if TYPE_CHECKING:
    from game.web.server import PhoneServer


@dataclass(frozen=True)
class PhoneOptions:
    bind: str | None = None
    port: int | None = None
    """This port or none. Otherwise the usual one comes first, so a resumed table keeps its address."""


USUAL_PHONES = PhoneOptions()


class _Service:
    """Keeps a server running for as long as its peer hosts."""

    def __init__(self, host: Peer, options: PhoneOptions) -> None:
        self._options = options
        self._notify = host.notify
        self._server: PhoneServer | None = None
        self._relay = Relay(host)
        if host.server:
            self._start()
        self._relay.follow_hosting(self._follow)

    def _start(self) -> None:
        # Imported late, so that local play loads no sockets until somebody invites phones.
        from game.web.server import PhoneServer
        from net.transport.addresses import LOOPBACK, lan_is_off
        from net.transport.tcp import listening_socket

        bind, port = self._options.bind or (LOOPBACK if lan_is_off() else "0.0.0.0"), self._options.port
        usual = () if lan_is_off() else range(USUAL_WEB_PORT, USUAL_WEB_PORT + SPARE_PORTS)
        listening = listening_socket(bind, [*usual, 0] if port is None else [port], "--web-port")
        self._server = PhoneServer(self._relay, listening)

    def _follow(self, hosting: bool) -> None:
        if hosting and not self._server:
            try:
                self._start()
            except TableError as fault:
                self._notify(f"Phones cannot join. {fault}")
        elif self._server and not hosting:
            self._server.stop()
            self._server = None


def serve_phones(session: Session, options: PhoneOptions = USUAL_PHONES) -> None:
    """Let phones join whenever this session's machine is the host. Raises `TableError`."""
    if isinstance(session, PeerSession) and not serves_phones(session):
        _Service(session.peer, options)


def with_phones(session: Session, options: PhoneOptions | None) -> Session:
    """A table that has just opened, serving phones if it is on the LAN. If it cannot, it is closed again."""
    try:
        if options and session.status.addresses:
            serve_phones(session, options)
    except TableError:
        session.close()
        raise
    return session


def serves_phones(session: Session) -> bool:
    return isinstance(session, PeerSession) and bool(session.peer.phone_address)
