import contextlib

import pytest

import net
from engine.throwing.placing import place_without_physics
from net import running_table
from tests.net.sessions import draw


class NoPhysics:
    submit = staticmethod(place_without_physics)

    def close(self):
        pass


@pytest.fixture
def opened(monkeypatch):
    """Closes whatever sessions it is given when the test ends."""
    monkeypatch.setattr(running_table, "DiceProcess", NoPhysics)
    with contextlib.ExitStack() as stack:
        yield lambda session: stack.enter_context(contextlib.closing(session))


@pytest.fixture
def save(opened):
    """A local game of six moves, closed."""
    session = opened(net.play("sandbox", "Ada"))
    draw(session, 5)
    session.close()
    return session.save
