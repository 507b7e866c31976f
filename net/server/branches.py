"""Choosing between the host's journal and a player's copy that has gone on differently."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile

import msgspec

from net.protocol.messages import OtherCopy
from net.storage.format import Chain
from net.storage.journal import Journal
from net.storage.replay import AnyReplayState, CannotReplay, decode_record, holds_play, replayed


@dataclass(frozen=True)
class Branch:
    """A copy's journal, which has the host's first `fork` moves and then its own."""

    fork: int
    chain: Chain
    summary: OtherCopy

    @property
    def first_link(self) -> bytes:
        """The same in every copy that went this way."""
        return self.chain.link_at(self.fork + 1)


class Branches:
    """Weighs each copy that arrives. Moves that no person made never outweigh those that people did."""

    def __init__(self, journal: Journal) -> None:
        self.asked: Branch | None = None
        """People played on both this and the host's journal, so one of them must choose."""
        self.chosen: tuple[Branch, AnyReplayState] | None = None
        """Where the table must go on from. A new server does that."""
        self._journal = journal
        self._declined: set[bytes] = set()

    def weigh(self, known: int, records: bytes, who: str, state: AnyReplayState) -> int:
        """Consider the records that follow `known` of the host's, and say how many moves the copy shares."""
        game, ours = self._journal.header.game, self._journal.chain
        theirs = ours.branch(known, records)
        shared = takewhile(lambda n: ours.passes(n, theirs.link_at(n)), range(known, len(theirs) + 1))
        fork = max(shared)
        if fork == len(theirs) or theirs.link_at(fork + 1) in self._declined:
            return fork
        try:
            here, there = (_made_by_people(game, chain.records(fork)) for chain in (ours, theirs))
        except msgspec.DecodeError:
            return fork
        # A command that was sent again after a takeover is on both sides, and loses nothing.
        branch = Branch(fork, theirs, OtherCopy(who, fork, len(here - there), len(there - here)))
        if here - there and there - here:
            if self.asked is None or branch.summary.moves_there >= self.asked.summary.moves_there:
                self.asked = branch
        elif self._weight(theirs, fork, there - here) > self._weight(ours, fork, here - there):
            self._choose(branch, state)
        return fork

    def answer(self, switch: bool, state: AnyReplayState) -> None:
        """The branch that is given up is not asked about again, whoever else brings it."""
        branch, self.asked = self.asked, None
        if branch and switch:
            self._choose(branch, state)
        if branch:
            given_up = self._journal.chain if self.chosen else branch.chain
            self._declined.add(given_up.link_at(branch.fork + 1))

    def switch(self) -> AnyReplayState:
        """Make the journal that of the chosen branch, and give its last state."""
        assert self.chosen
        (branch, state), self.chosen, self.asked = self.chosen, None, None
        self._declined.discard(branch.first_link)
        if branch.fork < len(self._journal.chain):
            self._journal.rewind(branch.fork)
        self._journal.chain.extend(branch.chain.after(branch.fork))
        self._journal.flush()
        return state

    def _weight(self, chain: Chain, fork: int, by_people: set[object]) -> tuple[bool, bool, bool]:
        return bool(by_people), holds_play(self._journal.header.game, chain.records(fork)), len(chain) > fork

    def _choose(self, branch: Branch, state: AnyReplayState) -> None:
        start = state if branch.chain.passes(state.length, state.link) else self._journal.opening()
        try:
            self.chosen = branch, replayed(start, branch.chain)
        except CannotReplay as fault:
            self._journal.notify(f"{branch.summary.who}’s copy cannot be used. {fault}")


def _made_by_people(game: str, records: Iterable[bytes]) -> set[object]:
    moves = (decode_record(game, record) for record in records)
    return {
        (move.sender, move.number, *map(type, move.events))
        for move in moves
        if move.sender and not move.is_attendance
    }
