"""Links within one process, which need no socket."""

from collections.abc import Callable

from net.environment import Job, Link


class _End(Link):
    """One of two linked ends. Each delivers to the other by posting a job."""

    local = True
    other: "_End"

    def __init__(self, post: Callable[[Job], None]) -> None:
        super().__init__()
        self._post = post
        self._open = True

    def send(self, data: bytes) -> None:
        if self._open:
            self._post(lambda: self.other._receive(data))

    def close(self) -> None:
        if self._open:
            self._open = False
            self._post(self.other._hang_up)

    def _receive(self, data: bytes) -> None:
        if self._open:
            self.on_data(data)

    def _hang_up(self) -> None:
        if self._open:
            self._open = False
            self.on_close("")


def link_to(accept: Callable[[Link], None], post: Callable[[Job], None]) -> Link:
    """One end of a new link, whose other end goes to `accept`. Bytes arrive by way of `post`."""
    near, far = _End(post), _End(post)
    near.other, far.other = far, near
    accept(far)
    return near


def distrust(link: Link, remote: str) -> Link:
    """Have both ends of a link from `link_to` count as a link to another machine."""
    assert isinstance(link, _End)
    link.local = link.other.local = False
    link.remote = remote
    return link
