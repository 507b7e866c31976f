"""The `frame` benchmark in a 3840×2160 window."""

from tests.benchmarks import frame


def run() -> dict:
    return frame.measure((3840, 2160), frame.THROWS, frame.furnishing(12))
