"""Real processes on a LAN of network namespaces."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import time
from random import Random

import pytest

from net.storage.replay import decode_record
from net.storage.saves import read_save
from tests.namespaces import Lan
from tests.net.lossy_cable import lossy
from tests.net.processes import Program

KILLS = int(os.environ.get("PROPHETS_KILLS", "50"))
BROWSER = (
    "import json, time\n"
    "from net.browse import Browser\n"
    "browser = Browser()\n"
    "for _ in range(1200):\n"
    "    time.sleep(0.1)\n"
    "    print(json.dumps([[table.title, table.address] for table in browser.tables]), flush=True)\n"
)


class Venue:
    def __init__(self, lan, stack, folder):
        self.lan, self.stack, self.folder = lan, stack, folder

    def run(self, machine, *arguments, **terms):
        home = self.folder / f"home{machine}"
        return self.stack.enter_context(
            Program(*arguments, prefix=self.lan.prefix(machine), PROPHETS_HOME=home, **terms)
        )

    def save(self, machine):
        return self.folder / f"{machine}.table"

    def host(self, machine, *arguments):
        host = self.run(
            machine, "host", "--headless", "--game", "sandbox", "--save", self.save(machine), *arguments
        )
        host.next_line()
        return host

    def bot(self, machine, target="10.77.0.1", *arguments, pace=0.02):
        terms = "--name", f"Bot {machine}", "--save", self.save(machine), "--pace", pace, "--json"
        bot = self.run(machine, "join", target, "--bot", *terms, *arguments)
        bot.next_line()
        return bot

    def browser(self, machine):
        program = self.run(machine, "-c", BROWSER, command=[sys.executable])
        program.next_line()
        return lambda: json.loads(program.lines[-1])

    def records(self, machine):
        return list(read_save(self.save(machine)).chain.records())


@pytest.fixture
def venue(tmp_path):
    with Lan(3) as lan, contextlib.ExitStack() as stack:
        yield Venue(lan, stack, tmp_path)


def wait(condition, seconds=30):
    """How long it took."""
    start = time.monotonic()
    while not condition():
        assert time.monotonic() - start < seconds
        time.sleep(0.01)
    return time.monotonic() - start


def moves_on(*bots, moves=3):
    counts = [len(bot.lines) for bot in bots]
    return wait(lambda: all(len(bot.lines) >= count + moves for bot, count in zip(bots, counts, strict=True)))


def check_nothing_was_lost(venue, host, bots):
    """Each move that a bot was told of is at that place in the host's journal, and is the bot's own."""
    assert [bot.stop() for bot in bots.values()] == [0] * len(bots)
    reading = read_save(venue.save(host), trust_cache=False)
    records = list(reading.chain.records())
    lines = [decode_record("sandbox", record) for record in records]
    commands = [(line.sender, line.number) for line in lines if line.sender]
    assert not reading.damage and len(commands) == len(set(commands))
    for machine, bot in bots.items():
        names = {reading.state.table.name(lines[json.loads(line)["seq"] - 1].seat) for line in bot.lines}
        copy = venue.records(machine)
        assert names == {f"Bot {machine}"} and copy == records[: len(copy)]


def test_a_host_killed_again_and_again_loses_nothing(venue):
    random, terms = Random(1), ("--no-announce", "--port", 47474)
    host = venue.host(1, *terms)
    bots = {machine: venue.bot(machine, pace=0.005) for machine in (2, 3)}
    for _ in range(KILLS):
        moves_on(*bots.values(), moves=1)
        time.sleep(random.uniform(0, 0.05))
        host.kill()
        host = venue.host(1, *terms)
    moves_on(*bots.values())
    check_nothing_was_lost(venue, 1, bots)


def test_a_players_copy_brings_the_table_back_and_the_old_host_gives_way(venue):
    host = venue.host(1)
    leaver, bot = venue.bot(2), venue.bot(3)
    leaver.stop()
    moves_on(bot)
    host.kill()
    venue.host(2, "--port", 5555)
    assert moves_on(bot, moves=2) < 5
    old = venue.run(1, "host", "--headless", "--save", venue.save(1))
    assert old.wait() == 1 and "live at 10.77.0.2:5555" in old.errors[0]
    check_nothing_was_lost(venue, 2, {3: bot})


def test_a_partition_heals_into_one_table(venue):
    first = venue.host(1)
    leaver, bot = venue.bot(2), venue.bot(3)
    leaver.stop()
    venue.lan.ip(0, "link set p1 nomaster")
    second = venue.host(2)
    moves_on(bot, moves=10)
    venue.lan.ip(0, "link set p1 master br0")
    assert first.wait(30) == 0 and "live at 10.77.0.2" in first.lines[-1]
    moves_on(bot)
    assert second.process.poll() is None
    check_nothing_was_lost(venue, 2, {3: bot})


def test_a_stalled_client_slows_nobody_and_comes_back(venue):
    venue.host(1)
    bots = {machine: venue.bot(machine) for machine in (2, 3)}
    bots[2].process.send_signal(signal.SIGSTOP)
    end = time.monotonic() + 5
    while time.monotonic() < end:
        assert moves_on(bots[3]) < 3
    bots[2].process.send_signal(signal.SIGCONT)
    moves_on(*bots.values())
    check_nothing_was_lost(venue, 1, bots)


def test_play_goes_on_with_a_tenth_of_packets_lost(venue):
    with lossy(venue.lan, 1, 0.1) as cable:
        venue.host(1, "--title", "Lossy")
        bots = {2: venue.bot(2, "Lossy"), 3: venue.bot(3)}
        moves_on(*bots.values(), moves=30)
        check_nothing_was_lost(venue, 1, bots)
        assert cable.lines.count("dropped") > 10


def test_tables_of_one_title_in_any_script_are_both_listed_and_a_dead_one_leaves(venue):
    title = "Wait...何? " + "ж" * 150 + " End."
    hosts = [venue.host(machine, "--title", title) for machine in (1, 2)]
    tables = venue.browser(3)
    wait(lambda: sorted(tables()) == [[title, "10.77.0.1"], [title, "10.77.0.2"]])
    joiner = venue.run(3, "join", title, "--bot")
    assert joiner.wait() == 1 and "join one by its address" in joiner.errors[0]
    hosts[0].kill()
    assert wait(lambda: len(tables()) == 1) < 5
    info = venue.run(3, "tables", "--json", "--wait", 4)
    expected = {"title": title, "game": "sandbox", "players": 0, "address": "10.77.0.2", "port": 47474}
    assert json.loads(info.next_line()) == [expected]


def test_a_host_with_an_unreachable_adapter_is_listed_once_and_joined(venue):
    venue.lan.ip(1, "link add name lan1 type veth peer name lan2")
    venue.lan.ip(1, "addr add 192.168.9.1/24 dev lan1")
    venue.lan.ip(1, "link set lan1 up")
    venue.lan.ip(1, "link set lan2 up")
    venue.lan.await_carrier(1, "lan1")
    venue.lan.ip(1, "link add name unplugged type veth peer name nothing")
    venue.lan.ip(1, "addr add 192.168.8.1/24 dev unplugged")
    venue.lan.ip(1, "link set unplugged up")
    venue.lan.ip(2, "route add default via 10.77.0.3")
    host, tables = venue.host(1, "--title", "Two ways"), venue.browser(2)
    assert "192.168.9.1" in host.lines[0] and "192.168.8.1" not in host.lines[0]
    wait(lambda: tables() == [["Two ways", "10.77.0.1"]])
    venue.bot(2, "two WAYS")


def test_a_title_that_looks_like_an_address_is_joined(venue):
    venue.host(1, "--title", "Room:2")
    assert venue.bot(2, "Room:2", "--moves", 1).wait() == 0


def test_a_title_is_found_with_a_plain_apostrophe(venue):
    venue.host(1, "--title", "Ada’s table")
    assert venue.bot(2, "ada's table", "--moves", 1).wait() == 0


def test_a_network_that_comes_up_late_is_used(venue):
    for machine in (1, 2):
        venue.lan.ip(machine, "addr flush dev eth0")
    venue.lan.ip(2, "link set lo down")
    venue.host(1, "--title", "Late")
    tables = venue.browser(2)
    venue.lan.ip(2, "link set lo up")
    for machine in (1, 2):
        venue.lan.ip(machine, f"addr add {venue.lan.address(machine)}/24 dev eth0")
    wait(lambda: tables() == [["Late", "10.77.0.1"]])


def test_one_machine_with_no_network_finds_its_own_tables_on_two_ports(venue):
    venue.lan.ip(1, "link del eth0")
    first = venue.host(1, "--title", "One")
    second = venue.run(1, "host", "--headless", "--title", "Two")
    assert ":47474" in first.lines[0] and ":47475" in second.next_line()
    tables = venue.browser(1)
    wait(lambda: [title for title, _ in tables()] == ["One", "Two"])


def test_a_table_on_loopback_is_listed_on_its_own_machine(venue):
    venue.host(1, "--title", "Private", "--bind", "127.0.0.1")
    tables = venue.browser(1)
    wait(lambda: tables() == [["Private", "127.0.0.1"]])


def test_without_discovery_the_hosts_address_can_be_typed(venue):
    address = venue.host(1, "--no-announce").lines[0].split(" at ")[1].split()[0]
    info = venue.run(2, "tables", "--wait", 1)
    assert info.wait() == 0 and "firewall" in info.errors[0] and not info.lines
    venue.bot(2, address)


def test_a_really_full_disk_pauses_the_table_until_there_is_room(venue, tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = "unshare", "-m", "sh", "-c", f'mount -t tmpfs -o size=32k disk "{disk}" && exec "$@"', "sh"
    if subprocess.run([*mount, "true"], capture_output=True).returncode:
        pytest.skip("needs the right to mount a file system in a namespace")
    terms = "--headless", "--game", "sandbox", "--no-announce", "--save", disk / "t.table"
    host = venue.stack.enter_context(Program("host", *terms, prefix=[*venue.lan.prefix(1), *mount]))
    host.next_line()
    seen = type(disk)(f"/proc/{host.process.pid}/root{disk}")
    (seen / "filler").write_bytes(bytes(28 * 1024))
    bot = venue.bot(2, pace=0)
    wait(lambda: host.errors)
    assert "no space left" in host.errors[0]
    (seen / "filler").unlink()
    moves_on(bot, moves=1)
    bot.stop()
    copy = venue.records(2)
    assert list(read_save(seen / "t.table").chain.records())[: len(copy)] == copy
