"""The `frame` scene with twelve d6, twelve dice of all kinds, and twelve casino dice, turn about."""

from statistics import median

from engine.dice_looks import CASINO_LOOKS
from tests.benchmarks import frame

MIXED = ("d20", "d12", "d10", "d8", "d4", "d%", "d6", "dF")
ROUNDS, THROWS = 3, 6


def run() -> dict:
    scenes = {
        "d6": frame.furnishing(12),
        "mixed": frame.furnishing(12, kinds=MIXED),
        "casino": frame.furnishing(12, looks=CASINO_LOOKS),
    }
    rounds = [
        {name: frame.measure(frame.SIZE, THROWS, scene) for name, scene in scenes.items()}
        for _ in range(ROUNDS)
    ]
    figures = {f"{name}_p50_ms": median(each[name]["frame_p50_ms"] for each in rounds) for name in scenes}
    return figures | {"mixed_ratio": round(figures["mixed_p50_ms"] / figures["d6_p50_ms"], 2)}
