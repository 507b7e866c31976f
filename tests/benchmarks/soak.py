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
from collections import defaultdict
from pathlib import Path
from random import Random

from game.tutorial.result_card import CardScreen
from game.tutorial.setup import GODS
from net.server.dice_process import DiceProcess
from tests.game.kiosk.visitors import Stand, by_touch, declining, watching_for_escapes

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
    stand.play(by_touch, steps=1)
    (x, y), _ = map(stand.screen.felt.to_window, stand.next_step().gesture)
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
    while not stand.is_attracting:
        stand.app.step(dt=5)


def visit(stand, random, timings):
    """All throw first. Most then follow the story or try the challenge, and some go on to another game."""
    kind = random.choices(("throws", "challenge", "follows", "declines", "leaves"), (2, 3, 3, 1, 1))[0]
    people = random.choice((1, 1, 1, 1, 2, 3, 4))
    for _ in range(random.randint(1, 3)):
        stand.tap((random.randrange(150, 1400), random.randrange(200, 1000)))
        stand.wait(1)
    if kind == "challenge":
        stand.choose("30-second challenge")
        stand.play_challenge()
        stand.tap(stand.screen.ui.labels()[0])
    elif kind != "throws":
        began = stand.app.now - SECONDS_TO_PICK_A_GOD
        stand.begin(*random.sample(GODS, people))
        stand.play(
            declining if kind == "declines" else by_touch, random.randrange(8) if kind == "leaves" else 300
        )
        assert kind == "leaves" or isinstance(stand.screen, CardScreen), "the story did not reach its card"
        if kind == "follows":
            timings[people].append(stand.app.now - began)
        if kind != "leaves" and random.random() < 0.3:
            stand.tap("Play on")
            stand.wait(10)
    if kind != "throws" and random.random() < 0.3:
        stand.tap("Other games")
        stand.choose(random.choice(("Try Disconnect", "Just chips and dice")))
        stand.tap(stand.screen.tiles[random.randrange(len(stand.screen.tiles))].title)
        stand.wait(10)
    walk_away(stand)
    stand.wait(random.choice((1, 1, 1, 10)))


def run() -> dict:
    visits, random, timings = (
        int(os.environ.get("PROPHETS_SOAK_VISITS", "1000")),
        Random(1),
        defaultdict(list),
    )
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
                    if (done := stand.usage.counts.visits) % 10 == 0:
                        print(f"{done} visits, {resident_mb():.1f} MB", file=sys.stderr, flush=True)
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
        "story_s_by_people": {
            people: {
                "visits": len(times),
                "median": round(statistics.median(times)),
                "most": round(max(times)),
            }
            for people, times in sorted(timings.items())
        },
    }
