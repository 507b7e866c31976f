"""Keeping a player's copy of the journal equal to the host's."""

from collections.abc import Iterator

from net.chain import Chain
from net.messages import Mark, Surplus

_EVERY_MARK = 32
_CHUNK = 60 * 1024


def marks(chain: Chain) -> tuple[Mark, ...]:
    """Points by which a host can tell how much of the chain it shares: each near the end, then ever fewer."""
    found, back = [], 0
    while back < len(chain):
        found.append((len(chain) - back, chain.link_at(len(chain) - back)))
        back += 1 if back < _EVERY_MARK else back // 2
    return tuple(found)


def surplus(chain: Chain, after: Mark) -> Iterator[Surplus]:
    """The records that follow a host's last one, if the chain has that."""
    data = chain.after(after[0]) if chain.passes(*after) else b""
    for start in range(0, len(data) or 1, _CHUNK):
        yield Surplus(data[start : start + _CHUNK], more=start + _CHUNK < len(data))
