"""From a knock to a welcome: proofs, the table code, and taking in a longer copy of the journal."""

from dataclasses import dataclass, field

from engine.state import MOST_SEATS
from net.environment import Machine
from net.protocol import auth as keys
from net.protocol import limits
from net.protocol.limits import mismatch
from net.protocol.messages import (
    Goodbye,
    Greeting,
    Hello,
    Knock,
    Listing,
    Roster,
    Standing,
    Surplus,
    WantSurplus,
    Welcome,
)
from net.server.command_queue import Clerk
from net.server.connections import Guest, Guests
from net.storage.journal import Journal
from net.storage.replay import encode_snapshot

_MOST_CAUGHT_UP = 200
_LARGEST_SURPLUS = 64 * 1024 * 1024
_FREE_GUESSES = 3
_LONGEST_WAIT = 60


@dataclass
class _Guesser:
    wrong: int = 0
    barred_until: float = 0.0


@dataclass
class _Arrival:
    """A guest who has said hello, and is sending the records that the host lacks."""

    hello: Hello
    surplus: bytearray = field(default_factory=bytearray)
    sending: bool = True


class Reception:
    def __init__(
        self, journal: Journal, clerk: Clerk, guests: Guests, machine: Machine, announced: bool
    ) -> None:
        self.next_code: bytes | None = None
        """A code that guards the door already, while it is on its way to the journal."""
        self._journal = journal
        self._clerk = clerk
        self._guests = guests
        self._machine = machine
        self._announced = announced
        self._host_id = machine.entropy(8)
        self._guessers: dict[str, _Guesser] = {}
        self._arrivals: dict[Guest, _Arrival] = {}

    @property
    def gathering(self) -> bool:
        return bool(self._arrivals)

    def standing(self) -> Standing:
        table = self._clerk.ledger.table
        connected = sum(
            seat.device in self._guests.welcomed and seat.status != "left" for seat in table.seats
        )
        return Standing(connected, table.moves, self._host_id)

    def knock(self, guest: Guest, knock: Knock) -> None:
        header, table, standing = self._journal.header, self._clerk.ledger.table, self.standing()
        players = sum(seat.status != "left" for seat in table.seats)
        facts = table.started, table.locked, bool(self._code()), self._announced
        listing = Listing(header.id, header.title, header.game, players, *facts)
        guest.nonce = self._machine.entropy(16)
        proof = keys.proof(header.key, "host", knock.nonce, standing)
        guest.send(Greeting(limits.PROTOCOL, listing, standing, guest.nonce, proof))
        if problem := mismatch(host=limits.PROTOCOL, client=knock.protocol):
            self._guests.drop(guest, Goodbye(problem))

    def hello(self, guest: Guest, hello: Hello) -> None:
        guest.hello = hello
        chain = self._journal.chain
        longer = bool(hello.copy) and hello.copy[0][0] > len(chain) and not self._clerk.has_moved
        asking = longer and keys.proves(hello.key_proof, self._journal.header.key, "player", guest.nonce)
        self._arrivals[guest] = _Arrival(hello, sending=asking)
        if asking:
            guest.send(WantSurplus((len(chain), chain.tip)))

    def surplus(self, guest: Guest, surplus: Surplus) -> None:
        if arrival := self._arrivals.get(guest):
            arrival.sending &= surplus.more
            if len(arrival.surplus) < _LARGEST_SURPLUS:
                arrival.surplus += surplus.data

    def admit(self, numbers: dict[str, int], roster: Roster) -> list[Guest]:
        """Welcome or turn away each guest who is ready, and give those who were welcomed."""
        welcomed = []
        for guest, arrival in tuple(self._arrivals.items()):
            if guest.open and (arrival.sending or not self._took_surplus(guest, arrival)):
                continue
            del self._arrivals[guest]
            if not guest.open:
                continue
            if farewell := self._objection(guest, arrival.hello):
                self._guests.drop(guest, farewell)
            else:
                guest.send(roster)
                self._welcome(guest, arrival.hello, numbers)
                welcomed.append(guest)
        return welcomed

    def _took_surplus(self, guest: Guest, arrival: _Arrival) -> bool:
        adopting = self._clerk.writing and not self._clerk.has_moved
        if arrival.surplus and not adopting:
            surplus, tip = bytes(arrival.surplus), self._journal.chain.tip
            arrival.surplus.clear()
            # Another guest may have brought the start of it meanwhile.
            self._clerk.adopt(surplus[surplus.find(tip) + len(tip) :] if tip in surplus else surplus)
            return self._took_surplus(guest, arrival)
        return not adopting or bool(self._clerk.trouble)

    def _objection(self, guest: Guest, hello: Hello) -> Goodbye | None:
        table = self._clerk.ledger.table
        device = keys.device_of(hello.token)
        if guest.link.local or table.seats_of(device):
            return None
        seatless = sum(not table.seats_of(each) for each in self._guests.welcomed if each != device)
        if seatless >= limits.WATCHERS + (0 if hello.watching else MOST_SEATS):
            return Goodbye(f"This table has its limit of {limits.WATCHERS} watchers: try again later.")
        return self._code_objection(guest, hello) if self._code() else None

    def _code_objection(self, guest: Guest, hello: Hello) -> Goodbye | None:
        if not hello.code_proof:
            return Goodbye("This table has a code: ask its owner for it.", needs_code=True)
        now, guesser = self._machine.clock(), self._guessers.setdefault(guest.link.peer, _Guesser())
        if now < guesser.barred_until:
            wait = int(guesser.barred_until - now) + 1
            return Goodbye(f"Too many wrong codes: wait {wait} s, then try again.", needs_code=True)
        verifier = keys.unsealed(self._code(), self._journal.header.key)
        if keys.proves(hello.code_proof, verifier, "code", guest.nonce, hello.token):
            return None
        guesser.wrong += 1
        if guesser.wrong >= _FREE_GUESSES:
            guesser.barred_until = now + min(2 ** min(guesser.wrong - _FREE_GUESSES + 1, 8), _LONGEST_WAIT)
        return Goodbye("That is not this table’s code: ask its owner for it.", needs_code=True)

    def _welcome(self, guest: Guest, hello: Hello, numbers: dict[str, int]) -> None:
        device, ledger, chain = keys.device_of(hello.token), self._clerk.ledger, self._journal.chain
        if old := self._guests.welcomed.get(device):
            same = old.hello is not None and old.hello.visit == hello.visit
            displaced = Goodbye("This seat has been opened in another window.", displaced=True)
            self._guests.drop(old, None if same else displaced)
        guest.device = device
        self._guests.welcomed[device] = guest
        number = max(ledger.number_of(device), numbers.get(device, 0))
        common = next((length for length, link in hello.copy if chain.passes(length, link)), 0)
        if hello.state and chain.passes(*hello.state) and len(chain) - hello.state[0] <= _MOST_CAUGHT_UP:
            guest.send(Welcome(number, common, b"", chain.after(hello.state[0])))
        else:
            guest.send(Welcome(number, common, encode_snapshot(ledger), b""))

    def _code(self) -> bytes:
        return self._clerk.ledger.code if self.next_code is None else self.next_code
