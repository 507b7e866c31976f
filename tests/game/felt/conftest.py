from contextlib import closing

import pytest

from engine.throwing.placing import place_without_physics
from tests.game.felt.sandbox import laid_out


@pytest.fixture
def ada():
    with closing(laid_out(thrower=place_without_physics)) as sitting:
        yield sitting
