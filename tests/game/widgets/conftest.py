import pytest

from tests.game.driving import make_app


@pytest.fixture
def app():
    app = make_app()
    yield app
    app.close()
