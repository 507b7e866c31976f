"""Folding a journal again."""

import logging
from collections.abc import Iterator

from engine.fold import Move
from net.chain import Chain, linked_records
from net.header import Header
from net.ledger import AnyLedger, folded, read_line

log = logging.getLogger(__name__)


def replayed(ledger: AnyLedger, chain: Chain) -> AnyLedger:
    """The state at the chain's end, or before its first record that makes no sense."""
    for record in chain.records(ledger.length):
        try:
            ledger = folded(ledger, record)[1]
        except Exception:
            log.info("Move %d cannot be replayed", ledger.length + 1, exc_info=True)
            break
    return ledger


def moves_in(header: Header, records: bytes) -> Iterator[Move]:
    return (read_line(header.game, record).move for record in linked_records(header.origin, records))
