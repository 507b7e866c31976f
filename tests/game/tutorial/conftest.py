from tests.game.kiosk.conftest import open_stand  # noqa: F401
