"""Phones at a simulated table, with no sockets and no page."""

from functools import partial
from itertools import count

import msgspec

from game.web import messages
from game.web.phone import Phone
from net.relay import Relay
from tests.net.party import TICK, Party


class Room:
    """Ada's laptop hosts."""

    def __init__(self, game="prophets"):
        self.party = Party(game, names=("Ada",))
        (self.ada,) = self.party
        self.relay = Relay(self.ada.peer)
        self.pockets = []

    def scan(self, name=None, flock=()):
        self.pockets.append(Pocket(self, bytes([len(self.pockets)]), flock))
        self.wait()
        if name:
            self.pockets[-1].work("your-name", name).work("Sit down")
        return self.pockets[-1]

    def wait(self, seconds=2 * TICK):
        for _ in range(round(seconds / TICK)):
            self.party.run(TICK)
            for pocket in self.pockets:
                pocket.phone.poll()

    def asleep(self):
        return {
            s: each.phone.go_away for each in self.pockets if each.phone.is_asleep for s in each.phone.seats
        }


class Pocket:
    """What a page would know, and send."""

    def __init__(self, room, secret, flock):
        self._room, self._numbers, self._sent = room, count(1), {}
        self.notices, self.files = [], []
        join = partial(room.relay.join, secret)
        hello = msgspec.convert({"secret": "0" * 64, "flock": flock}, messages.SignIn)
        self.phone = Phone(join, "10.0.0.9", hello, lambda: None, room.asleep, lambda: room.party.world.now)

    @property
    def view(self):
        update = self.phone.update(self._sent)
        self.notices += update["notices"]
        self.files += filter(None, [update["file"]])
        return msgspec.json.decode(msgspec.json.encode(self._sent))

    @property
    def seat(self):
        return self.phone.seats[0]

    def says(self, words):
        return words in str(self.view) + str(self.notices)

    def send(self, type, **fields):
        numbered = {"number": next(self._numbers), "prompt": self.view["turn"]["prompt"]}
        self.last = messages.decode(msgspec.json.encode({"type": type, **numbered, **fields}))
        self.phone.receive(self.last)
        self._room.wait()
        return self

    def work(self, key, value=None, **fields):
        return self.send("work", key=key, value=value, **fields)

    def press(self, *labels, **fields):
        for label in labels:
            self.work(
                next(each["key"] for each in nodes_in(self.view) if each.get("label") == label), **fields
            )
        return self


def nodes_in(value):
    if isinstance(value, dict) and "key" in value and "type" in value:
        yield value
    for child in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from nodes_in(child)
