import logging
import threading

import pytest

from game import launch
from game.cli import main, no_console


@pytest.fixture
def boxes(monkeypatch):
    shown = []
    monkeypatch.setenv("PROPHETS_NO_CONSOLE", "1")
    monkeypatch.setattr(no_console, "_message_box", shown.append)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    monkeypatch.setattr(logging.root, "handlers", [])
    yield shown
    for handler in logging.root.handlers:
        handler.close()


def test_an_error_is_shown_with_the_logs_place(boxes):
    assert main(["verify", "nothing.table"]) == 1
    (box,) = boxes
    assert "Cannot read nothing.table" in box and str(no_console.log_path()) in box


def test_a_crash_is_shown_and_its_trace_logged(boxes, monkeypatch):
    monkeypatch.setattr(launch, "menu", lambda: 1 / 0)
    assert main([]) == 1 and "ZeroDivisionError" in boxes[0]
    assert "Traceback" in no_console.log_path().read_text("utf-8")


def test_the_log_is_bounded(boxes, home):
    no_console.keep_log()
    for _ in range(300):
        logging.getLogger("net").warning("x" * 10_000)
    assert 0 < sum(path.stat().st_size for path in home.glob("errors.log*")) <= 2 * no_console.LOG_BYTES
