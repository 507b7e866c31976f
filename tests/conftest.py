import logging
import os

import pytest
from hypothesis import settings

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("RAYON_NUM_THREADS", "1")
# Only tests inside a network namespace may announce, browse or listen beyond this machine.
os.environ["PROPHETS_LAN"] = "off"

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


class _Reraise(logging.Handler):
    def emit(self, record):
        raise record.exc_info[1]


# A fault in the story's wording is only logged in play, but must fail a test.
logging.getLogger("engine.fold").addHandler(_Reraise())


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may touch the real user folders."""
    folder = tmp_path / "home"
    monkeypatch.setenv("PROPHETS_HOME", str(folder))
    return folder


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """With PROPHETS_NO_SKIPS set, a machine that lacks what a test needs is a failure."""
    report = yield
    if report.skipped and os.environ.get("PROPHETS_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"It may not be skipped here. {report.longrepr[-1]}"
    return report
