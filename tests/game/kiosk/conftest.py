import pytest

from tests.game.kiosk.visitors import Stand


@pytest.fixture
def open_stand():
    stands = []

    def opener(*arguments, **booth):
        stands.append(Stand(*arguments, **booth))
        return stands[-1]

    yield opener
    for stand in stands:
        stand.app.close()
