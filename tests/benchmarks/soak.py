"""1,000 kiosk visits on a fast clock, with the real dice process. `PROPHETS_SOAK_VISITS` changes the number.

One frame in twelve is drawn. Frame time is of one fixed scene at 1920×1080: a chip dragged across the felt.
"""

import contextlib
import gc
import os
import statistics
import sys
import threading
import time
from pathlib import Path
from random import Random

from game.kiosk.attract import AttractScreen
from game.tutorial.result_card import CardScreen
from game.tutorial.setup import GOD_SIGILS
from net.server.dice_process import DiceProcess
from tests.game.kiosk.visitors import Stand, by_touch, declining, watching_for_escapes

OFFERS = ("Play on", "Try Disconnect", "Just chips and dice")
SECONDS_TO_PICK_A_GOD = 4


def resident_mb(pid="self"):
    """On systems without /proc, the peak of this process."""
    gc.collect()
    with contextlib.suppress(OSError):
        return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20
    with contextlib.suppress(ImportError):
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2 ** (
            20 if sys.platform == "darwin" else 10
        )
    return float("nan")


def on_disk():
    files = [path for path in Path(os.environ["PROPHETS_HOME"]).rglob("*") if path.is_file()]
    return len(files), sum(path.stat().st_size for path in files)


def frame_ms(stand):
    stand.begin("Fame")
    (x, y), _ = map(stand.screen.felt_only.felt.to_window, stand.next_step().gesture)
    stand.wait(2)
    stand.touch("down", (x, y))
    usual, stand.app.draw_every, times = stand.app.draw_every, 1, []
    for frame in range(400):
        started = time.thread_time()
        stand.touch("move", (x - 100 - frame, y - 200), dt=1 / 60)
        times.append((time.thread_time() - started) * 1000)
    stand.touch("up", (x, y))
    stand.app.draw_every = usual
    walk_away(stand)
    return round(statistics.median(times), 2)


def walk_away(stand):
    while not isinstance(stand.screen, AttractScreen):
        stand.app.step(dt=5)


def visit(stand, random, timings):
    """Most follow the ghost hand to the card. Some bring friends, say no to all, or leave half way."""
    people, kind = (
        random.choice((1, 1, 1, 1, 2, 3, 4)),
        random.choices(("follows", "declines", "leaves"), (6, 1, 3))[0],
    )
    began = stand.app.now - SECONDS_TO_PICK_A_GOD
    stand.begin(*random.sample(list(GOD_SIGILS), people))
    asked = stand.play(
        declining if kind == "declines" else by_touch, random.randrange(8) if kind == "leaves" else 300
    )
    if kind != "leaves":
        assert isinstance(stand.screen, CardScreen), "the visit did not reach its card"
        if kind == "follows" and people == 1:
            timings.append(
                (next(when for skill, when in asked if skill == "Throw") - began, stand.app.now - began)
            )
        stand.wait(4)
        if random.random() < 0.3:
            stand.tap(random.choice(OFFERS))
            stand.wait(10)
    walk_away(stand)
    stand.wait(random.choice((1, 1, 1, 20)))


def run() -> dict:
    visits, random, timings = int(os.environ.get("PROPHETS_SOAK_VISITS", "1000")), Random(1), []
    with contextlib.closing(DiceProcess()) as dice:
        stand = Stand(
            1, (1920, 1080), lambda asked: dice.submit(asked).result(), 12, 0.4, link="https://example.org"
        )
        stand.wait(30)
        with contextlib.closing(stand.app), watching_for_escapes() as escapes:
            samples = []
            for count in (visits // 5, visits - visits // 5):
                for _ in range(count):
                    visit(stand, random, timings)
                samples.append(
                    (
                        frame_ms(stand),
                        resident_mb(),
                        resident_mb(dice.pid),
                        on_disk(),
                        threading.active_count(),
                    )
                )
    (frame, memory, physics, disk, threads), (frame_end, memory_end, physics_end, disk_end, threads_end) = (
        samples
    )
    throws, lengths = (sorted(column) for column in zip(*timings, strict=True))
    return {
        "visits": visits,
        "warm_up_visits": visits // 5,
        "simulated_hours": round(stand.app.now / 3600, 1),
        "memory_mb": [round(memory, 1), round(memory_end, 1)],
        "memory_growth_percent": round((memory_end / memory - 1) * 100, 2),
        "dice_process_mb": [round(physics, 1), round(physics_end, 1)],
        "files_on_disk": [disk[0], disk_end[0]],
        "bytes_on_disk": [disk[1], disk_end[1]],
        "frame_ms": [frame, frame_end],
        "threads": [threads, threads_end],
        "sockets_programs_or_other_files": len(escapes),
        "timed_visits": len(timings),
        "first_throw_s_median_and_max": [round(statistics.median(throws), 1), round(throws[-1], 1)],
        "visit_s_median_and_max": [round(statistics.median(lengths)), round(lengths[-1])],
    }
