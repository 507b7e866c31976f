"""Waiting on a session that runs on a real thread."""

import time

from engine.sandbox.moves import DrawChips
from net.session import Declined, Moved


def until(session, condition):
    updates, deadline = [], time.monotonic() + 15
    while not condition(updates):
        assert time.monotonic() < deadline
        updates += session.poll(0.05)
    return updates


def draw(session, times=1):
    for _ in range(times):
        number = session.submit(session.seats[0], DrawChips("red", 1))
    answers = until(session, lambda updates: any(getattr(each, "number", 0) == number for each in updates))
    return [each for each in answers if isinstance(each, Moved | Declined)][-1]
