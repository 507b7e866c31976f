"""Eight phones at a window: from a press to all eight, frames with and without them, and a first load."""

import asyncio
import json
import multiprocessing
import secrets
import shutil
import time
from contextlib import ExitStack, closing
from random import Random

import numpy as np
from playwright.sync_api import sync_playwright
from websockets.asyncio.client import connect

import net
from engine.dice import Throw
from engine.sandbox.moves import AddDice, RemoveDice
from engine.seats import AddPlayer, Remove
from game.app import App
from game.screens.table.screen import TableScreen
from game.settings import Settings
from game.web.service import serve_phones
from tests.benchmarks.frame import FRAME, SIZE, furnishing

PHONES = 8
ROUNDS = 4
"""Of each kind, turn about: with no phones, and with eight."""
THROWS = 2
PRESSES = 6
"""After each throw."""
BETWEEN_PRESSES = 0.15
MEGABITS = 10


def run() -> dict:
    frames, delays = {False: [], True: []}, []
    with closing(App(Settings(volume=0), SIZE)) as app, ExitStack() as tables:
        plain, served = (tables.enter_context(closing(Table(app, phones))) for phones in (False, True))
        for _ in range(ROUNDS):
            for table in (plain, served):
                frames[table is served] += table.play(delays)
        load = _first_load(served.session.status.phone_address) if shutil.which("chromium") else {}
    without, beside = (float(np.percentile(frames[phones], 99)) for phones in (False, True))
    figures = {
        "press_p50_ms": np.percentile(delays, 50),
        "press_p99_ms": np.percentile(delays, 99),
        "frame_p99_ms": beside,
        "frame_p99_without_ms": without,
        "frame_ratio": beside / without,
        **load,
    }
    return {name: round(float(figure), 2) for name, figure in figures.items()} | {"frames": len(frames[True])}


class Table:
    """The `frame` benchmark's table, saved to disk. With phones, the window gives up its seat to them."""

    def __init__(self, app, phones):
        self.app, self.chance, self.phones = app, Random(1), None
        self.session = session = net.play("sandbox", "Ada")
        for command in furnishing(12):
            session.submit(session.seats[0], command)
        self._until(lambda: len(session.table.felt.dice) == 12)
        if phones:
            serve_phones(session)
            session.submit(session.seats[0], Remove(session.seats[0]))
            self._until(lambda: session.status.phone_address and not session.seats)
            context = multiprocessing.get_context("spawn")
            self.phones, far = context.Pipe()
            self.process = context.Process(
                target=_phones, args=(session.status.phone_address, far), daemon=True
            )
            self.process.start()
            self._until(self.phones.poll)
            self.phones.recv()
        else:
            # The same eight places and the same layout, with nobody behind them.
            self._as_host(Remove(session.seats[0]), 0)
            for number in range(PHONES):
                self._as_host(AddPlayer(f"Phone {number}"), 0)
        self._until(lambda: len(session.table.seats) == PHONES)
        self.screen = TableScreen(app, session)
        self.screen.close = lambda: None

    def play(self, delays):
        """The times of the frames drawn through some throws and presses, in milliseconds."""
        self.app.push(self.screen)
        self._frames(lambda: True, 0.3)
        seat, frames = self.session.table.playing[0], []
        for _ in range(THROWS):
            moves, dice = self.session.table.moves, tuple(die.id for die in self.session.table.felt.dice)
            flick = (
                self.chance.choice((-1, 1)) * self.chance.randint(400, 1400),
                self.chance.randint(-500, 500),
            )
            self._as_host(Throw(500, 340, *flick, dice), seat)
            frames += self._frames(
                lambda moves=moves: self.session.table.moves > moves and not self.screen.felt.busy
            )
            frames += self._frames(lambda: True, 0.3)
            for press in range(PRESSES):
                if self.phones:
                    self.phones.send("Remove a die" if press % 2 else "Add a die")
                    frames += self._frames(self.phones.poll, BETWEEN_PRESSES)
                    delays.append(self.phones.recv())
                else:
                    last = self.session.table.felt.dice[-1]
                    self._as_host(RemoveDice((last.id,)) if press % 2 else AddDice(1, last.colour), seat)
                    frames += self._frames(lambda: True, BETWEEN_PRESSES)
        self.app.pop()
        return frames

    def close(self):
        if self.phones:
            self.process.kill()
        self.session.close()

    def _as_host(self, command, seat):
        peer = self.session.peer
        peer.env.post(lambda: peer.server.move(command, seat))

    def _frames(self, done, seconds=0):
        drawn, start = [], time.perf_counter()
        while not done() or time.perf_counter() - start < seconds:
            began = time.perf_counter()
            assert began - start < 30, "the table stopped"
            if self.app.step((), FRAME):
                drawn.append((time.perf_counter() - began) * 1000)
            time.sleep(max(0, began + FRAME - time.perf_counter()))
        return drawn

    def _until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, "the table stopped"
            self.session.poll(0.02)


class Page:
    """What the page does on the wire, without a browser."""

    def __init__(self, socket):
        self.socket, self.view, self.number, self.changed = socket, {}, 0, asyncio.Event()

    async def listen(self):
        async for message in self.socket:
            self.view |= json.loads(message)["view"]
            self.changed.set()

    async def ping(self):
        while True:
            await asyncio.sleep(0.5)
            await self.socket.send('{"type":"ping"}')

    async def work(self, key, value=None):
        self.number += 1
        work = {"type": "work", "number": self.number, "prompt": self.view["turn"]["prompt"]}
        await self.socket.send(json.dumps(work | {"key": key, "value": value}))

    async def until(self, condition):
        while not condition(self.view):
            self.changed.clear()
            await self.changed.wait()


def _phones(address, pipe):
    async def main():
        pages, tasks = [], []
        for number in range(PHONES):
            page = Page(await connect(f"ws://{address}/table", origin=f"http://{address}", proxy=None))
            await page.socket.send(json.dumps({"type": "hello", "secret": secrets.token_hex(32)}))
            tasks += [asyncio.create_task(page.listen()), asyncio.create_task(page.ping())]
            await page.until(lambda view: "Sit down" in str(view))
            await page.work("your-name", f"Phone {number}")
            await page.work("Sit down")
            await page.until(lambda view: view["hand"])
            pages.append(page)
        pipe.send("seated")
        while key := await asyncio.to_thread(pipe.recv):
            pages.append(pages.pop(0))
            dice, began = len(pages[0].view["hand"]["dice"]), time.perf_counter()
            await pages[0].work(key)
            for page in pages:
                await page.until(lambda view, dice=dice: len(view["hand"]["dice"]) != dice)
            pipe.send((time.perf_counter() - began) * 1000)

    asyncio.run(main())


def _first_load(address):
    """From asking for the page, with an empty cache, to its first prompt with every font and picture."""
    seconds = []
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=shutil.which("chromium"))) as browser,
    ):
        for _ in range(3):
            page = browser.new_page(viewport={"width": 360, "height": 640}, is_mobile=True, has_touch=True)
            speed = MEGABITS * 1e6 / 8
            conditions = {
                "offline": False,
                "latency": 10,
                "downloadThroughput": speed,
                "uploadThroughput": speed,
            }
            devtools = page.context.new_cdp_session(page)
            devtools.send("Network.enable")
            devtools.send("Network.emulateNetworkConditions", conditions)
            page.add_init_script("""new MutationObserver(() => {
              if (document.querySelector(".field")) window.shown ??= performance.now();
            }).observe(document, { childList: true, subtree: true });""")
            page.goto(f"http://{address}", wait_until="networkidle")
            ended, size = page.evaluate("""() => {
              const all = performance.getEntries().filter((each) => each.responseEnd);
              const size = all.reduce((sum, each) => sum + each.transferSize, 0);
              return [Math.max(window.shown, ...all.map((each) => each.responseEnd)), size];
            }""")
            seconds.append(ended / 1000)
            page.close()
    return {"first_load_s": np.median(seconds), "first_load_kb": size / 1000}
