"""One seed drives a game through cuts, delays, duplicates, crashes, full disks and takeovers.

`python -m tests.net.faults SEEDS [--first N] [--jobs N]` runs many, and names each seed that fails.
"""

import argparse
import logging
import math
import sys
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from io import BytesIO

from engine.dice_looks import CASINO_LOOKS, ChooseDice
from engine.games import game_of
from engine.handling import GatherChips, moving_problem
from engine.lobby import SetOptions, StartGame
from engine.ownership import SeatGiven
from engine.prophets.options import PRESETS
from engine.prophets.turns.skipping import SkipTurn
from engine.prophets.votes.world_details import AddToWorld
from engine.sandbox.moves import LayOut
from engine.schema import digest
from engine.seats import AddBot, Admit
from engine.spilling import TossChips
from engine.table import finished, waiting_on, why_not
from engine.talk import Applaud, CaptionBeat
from net.protocol import limits
from net.session import Declined, Moved
from net.storage.replay import MoveRecord, decode_record
from net.storage.saves import parse_save
from tests.engine.sandbox.kit import KIT, whim
from tests.net.party import TICK, Laptop, Party

GAMES = ("prophets", "sandbox", "disconnect", "sandbox", "sandbox", "disconnect", "sandbox", "sandbox")
SANDBOX_MOVES = 10
"""A sandbox has no end, so it counts as finished once so many more moves have landed."""
_LOOKING = 1.5


class Player(Laptop):
    """Plays its seat, keeps note of what it has been promised, and presses *Continue here* at any time."""

    def start(self, header=None):
        super().start(header)
        self.ticket = self.typed_at = 0
        self.started_at = self.party.world.now
        self.computer.heard_host = -99.0
        self.resuming = header is None and self.party.random.random() < 0.5
        self.session.wake = self._woken
        put = self.peer.on_update
        self.peer.on_update = lambda update: (self._witness(update), put(update))
        return self

    def poll(self):
        storm = getattr(self.party, "storm", None)
        if storm is None:
            super().poll()
            return
        self._read_answers(storm)
        self._maybe_host(storm)
        if self.status.other_copy and self.status.may_grant:
            storm.tally["copies chosen between"] += 1
            self.session.choose_copy(self.party.random.random() < 0.5)
        if self.party.random.random() < storm.eagerness:
            self._play()

    def _woken(self):
        storm = getattr(self.party, "storm", None)
        if storm and storm.eagerness == 1:
            self.computer.at(self.party.world.now + 0.005, lambda: (self._read_answers(storm), self._play()))

    def _read_answers(self, storm):
        for update in self.session.poll():
            if isinstance(update, Moved | Declined) and update.number:
                assert update.number == self.ticket, "a command was answered twice"
                self.ticket = 0

    def _witness(self, update):
        storm = getattr(self.party, "storm", None)
        if storm and isinstance(update, Moved):
            link, own = self.peer.client.state.link, update.after.seats_of(self.peer.client.device)
            assert not any(die.covered and die.face and die.cup not in own for die in update.after.felt.dice)
            if link not in storm.acknowledged:
                storm.acknowledged[link] = not MoveRecord("", 0, 0, update.move.events).is_attendance
                assert any(link in each.computer.store.durable for each in self.party), (
                    "told before it was saved"
                )
                check_chips(update.after)

    def _maybe_host(self, storm):
        peer, now, random = self.peer, self.party.world.now, self.party.random
        if peer.server or peer.closed:
            self.resuming = False
        elif self.resuming and now - self.started_at >= _LOOKING:
            self.resuming = False
            if not peer.has_found_host and peer.journal.header.key:
                storm.tally["restarts as host"] += 1
                peer.start_hosting()
        elif random.random() < 0.15:
            peer.take_over()
            if peer.server:
                storm.tally["takeovers"] += 1
                assert now - self.computer.heard_host >= limits.HOST_SILENCE, "a live table was taken over"

    def _play(self):
        table, storm = self.table, self.party.storm
        storm.playing &= table.moves < storm.last_move
        if self.ticket or not self.session.seats or not storm.playing or finished(table):
            return
        seat = self.seat
        chores = [Admit(each.id) for each in table.seats if each.status == "waiting"]
        chores += [] if table.started else [StartGame()]
        chores += [SkipTurn(), AddToWorld("place", f"the pier of {seat}")] if table.game == "prophets" else []
        command = next((each for each in chores if why_not(table, seat, each) is None), None)
        if command is None and (game_of(table).free_play or seat in waiting_on(table)):
            whimsical = storm.whimsical and whim(table, seat, self.party.random)
            command = whimsical or (
                None if table.take_back and storm.whimsical else self.party.bot.choose(table, seat)
            )
        if table.story and table.moves % 5 == 0:
            if self.typed_at != table.moves:  # Typing wakes the others, who would type in their turn.
                self.typed_at = table.moves
                self.session.show_typing(seat, "So it we")
            remarks = Applaud(table.story[-1].number), CaptionBeat(table.story[-1].number, "So it went.")
            fresh = not table.story[-1].caption
            command = next((each for each in remarks if fresh and not why_not(table, seat, each)), command)
        own = [stack for stack in table.felt.stacks if not moving_problem(table, seat, stack)]
        if own and table.moves % 7 == 3:
            command = TossChips(((own[0].id, own[0].count),), 300, 300, 900, 200)
        elif own and table.moves % 14 == 4:
            command = GatherChips(own[0].id)
        elif table.moves % 23 == 9:
            choice = ChooseDice(CASINO_LOOKS[table.moves % 4])
            command = command if why_not(table, seat, choice) else choice
        if command:
            self.ticket = self.session.submit(seat, command)


class Storm:
    def __init__(self, seed):
        game = GAMES[seed % len(GAMES)]
        players = 2 + seed // len(GAMES) % (3 if game == "sandbox" else 2)
        self.party = party = Party(game, ("Ada", "Bo", "Cy", "Di")[:players], seed, Player)
        if party.random.random() < 0.3:
            party.join("Watcher", watches=True)
        if game != "sandbox" and players == 2 and party.random.random() < 0.3:
            party.hosts[0].peer.server.move(AddBot("Bot"))
        if game == "prophets" and seed // len(GAMES) % 2:
            party.hosts[0].peer.server.move(SetOptions(PRESETS["party"].options))
        party.world.multicast = party.random.random() < 0.8
        self.whimsical = game == "sandbox" and seed % 2 == 0
        """Whether the table has cups, pots and the rest, and every kind of move is made."""
        if self.whimsical:
            party.hosts[0].peer.server.move(LayOut(KIT))
        party.storm = self
        self.acknowledged = {}
        """Each link that anyone was told of, and whether its move was part of the game."""
        self.tally = Counter()
        self.eagerness = 0.3
        self.playing = True
        self.last_move = math.inf

    def rage(self):
        party, random = self.party, self.party.random
        party.world.faulty = True
        faults = [self._cut, self._partition, self._heal, self._crash, self._restart, self._restart]
        faults += [self._fill_disk, self._claim, self._leave]
        for _ in range(random.randint(6, 14)):
            party.run(random.choice((0.05, 0.5, 2, 5)) * random.uniform(0.5, 1.5))
            laptop = (
                random.choice(party.hosts or party.laptops)
                if random.random() < 0.4
                else random.choice(party.laptops)
            )
            fault = random.choice(faults)
            self.tally[fault.__name__.strip("_").replace("_", " ")] += 1
            fault(laptop)

    def recover(self):
        party = self.party
        party.world.faulty, party.world.multicast = False, True
        self._heal(None)
        for laptop in party:
            self._restart(laptop, only_this=True)
        calm = party.world.now
        party.until(lambda: self._is_united(calm), 60)
        host, moves = party.hosts[0], party.hosts[0].table.moves
        self.eagerness = 1
        free = game_of(host.table).free_play
        self.last_move = moves + SANDBOX_MOVES if free else math.inf
        party.until(lambda: host.table.moves >= self.last_move or finished(host.table), 300)
        self.playing = False
        party.until(
            lambda: all(
                each.table.moves == len(each.peer.journal.chain) == host.table.moves and not each.ticket
                for each in party
            )
        )
        party.run(TICK)
        party.until(lambda: not any(each.peer.journal.behind for each in party))
        assert party.hosts == [host], "a calm table changed hosts"

    def audit(self):
        party = self.party
        host = party.hosts[0]
        live = host.peer.journal.chain
        records = live.after(0)
        for laptop in party:
            assert not laptop.ticket, "a command was never answered"
            assert digest(laptop.peer.client.state.table) == digest(host.peer.server.table), "states differ"
            assert laptop.computer.store.data.endswith(records) and len(laptop.peer.journal.chain) == len(
                live
            )
        asides = b"".join(aside for laptop in party for aside in laptop.computer.store.asides)
        played = [link for link, is_play in self.acknowledged.items() if is_play]
        assert all(link in records or link in asides for link in played), "a move was lost"
        lines = [decode_record(party.header.game, record) for record in live.records()]
        commands = [(line.sender, line.number) for line in lines if line.sender]
        assert len(commands) == len(set(commands)), "a command ran twice"
        assert not any(isinstance(e, SeatGiven) for line in lines for e in line.events), "a seat was taken"
        if party.random.random() < 0.1:
            assert digest(parse_save(BytesIO(host.computer.store.data), False).state.table) == digest(
                host.peer.server.table
            )
        self.tally.update(
            {"moves": len(live), "side files": sum(len(each.computer.store.asides) for each in party)}
        )

    def _is_united(self, since):
        """A client believes in a silent host for 3 s and may then take over, so each must have heard anew."""
        hosts, clients = self.party.hosts, [each.peer.client for each in self.party]
        connections = hosts[0].peer.server.connections.welcomed if len(hosts) == 1 else ()
        undecided = any(each.peer.server.branches.asked or each.peer.server.branches.chosen for each in hosts)
        return not undecided and all(
            client.live and client.heard > since and client.device in connections for client in clients
        )

    def _cut(self, laptop):
        for end in tuple(laptop.computer.ends):
            end.reset()

    def _partition(self, laptop):
        laptop.computer.island = self.party.random.randint(1, 2)

    def _heal(self, _):
        for laptop in self.party:
            laptop.computer.island, laptop.computer.store.full = 0, False

    def _crash(self, laptop):
        if laptop.peer:
            laptop.crash(silently=self.party.random.random() < 0.5)
            laptop.computer.store.data += self.party.random.randbytes(self.party.random.choice((0, 3, 20)))

    def _restart(self, laptop, only_this=False):
        down = [each for each in ([laptop] if only_this else self.party) if each.peer is None]
        if down:
            self.party.random.choice(down).start()

    def _fill_disk(self, laptop):
        laptop.computer.store.full = True

    def _claim(self, laptop):
        """A player who has a seat asks for every other, and grants it. None may move."""
        for seat in laptop.table.seats if laptop.peer and laptop.session.seats else ():
            laptop.session.claim(seat.id)
            laptop.session.claim(seat.id, grant=True)

    def _leave(self, laptop):
        if laptop.peer:
            closed = []
            laptop.peer.close(lambda: closed.append(True))
            self.party.until(lambda: closed, 30)
            laptop.crash()


def check_chips(table):
    on_felt = Counter()
    for stack in table.felt.stacks:
        on_felt.update(stack.chips)
    assert dict(on_felt) == table.chips.piles
    assert table.chips.drawn - table.chips.returned == on_felt.total()


class _Alarm(logging.Handler):
    """Hosts and clients log a bug and go on, which here must count as a failure."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.faults = []

    def emit(self, record):
        self.faults.append(self.format(record))


def run_seed(seed):
    """How many faults of each kind were met. It raises if an invariant breaks."""
    alarm = _Alarm()
    logging.getLogger().addHandler(alarm)
    try:
        storm = Storm(seed)
        storm.rage()
        storm.recover()
        storm.audit()
    finally:
        logging.getLogger().removeHandler(alarm)
        assert not alarm.faults, alarm.faults[0]
    return storm.tally


def _tried(seed):
    try:
        return run_seed(seed)
    except Exception:
        print(f"Seed {seed} failed: {traceback.format_exc(-2)}", file=sys.stderr, flush=True)
        return Counter(failed=1)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.net.faults", description=__doc__.splitlines()[0])
    parser.add_argument("seeds", type=int)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=None, help="processes; one a core by default")
    arguments = parser.parse_args()
    start, tally = time.monotonic(), Counter(failed=0)
    with ProcessPoolExecutor(arguments.jobs) as pool:
        seeds = range(arguments.first, arguments.first + arguments.seeds)
        for done, each in enumerate(pool.map(_tried, seeds, chunksize=10), 1):
            tally.update(each)
            if done % 250 == 0:
                print(f"{done} seeds, {tally['failed']} failed", file=sys.stderr, flush=True)
    print(f"{arguments.seeds} seeds in {time.monotonic() - start:.0f} s: {dict(sorted(tally.items()))}")
    return bool(tally["failed"])


if __name__ == "__main__":
    sys.exit(main())
