"""A person with a phone: Chromium with a touch screen of 360×640, worked only by taps, drags and typing."""

import contextlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from net.storage.saves import read_save
from tests.windows.person import until

PHONES = 2
"""The machine that the browsers run on."""
PATIENCE = 30
SETTLING = 0.32
"""A control ignores presses for as long as this after it appears."""
SCREENSHOTS = os.environ.get("PROPHETS_SCREENSHOTS")

expect.set_options(timeout=PATIENCE * 1000)

_OFFER = """() => {
  const scope = document.querySelector("dialog") ?? document.querySelector("main") ?? document;
  const buttons = [...scope.querySelectorAll("button[data-key]:not([aria-disabled], .busy)")];
  return {
    yours: !!document.querySelector("header.yours"),
    dialog: document.querySelector("dialog h2")?.textContent,
    sentence: document.querySelector(".sentence")?.textContent ?? "",
    dice: !!document.querySelector(".hand.throwing"),
    field: !!scope.querySelector(".field"),
    buttons: buttons.filter((each) => !each.closest(".standing, .asides, .stepper")).map((each) => (
      { key: each.dataset.key, label: each.textContent, primary: each.matches(".primary") }
    )),
  };
}"""
_MIDDLE = """(element) => {
  element.scrollIntoView({ block: "center" });
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}"""


def launch_browser(playwright, lan, folder):
    """Chromium, on the phones' machine."""
    chromium = shutil.which("chromium") or pytest.skip("needs Chromium on the PATH, as `chromium`")
    launcher = folder / "chromium"
    launcher.write_text(f'#!/bin/sh\nexec {shlex.join([*lan.prefix(PHONES), chromium])} "$@"\n')
    launcher.chmod(0o755)
    return playwright.chromium.launch(executable_path=launcher, args=["--no-proxy-server"])


def camera(window):
    """The link that a camera reads from the QR code in a window."""

    def look():
        window.screenshot(picture := window.folder / "screen.png")
        return subprocess.run([zbarimg, "--quiet", "--raw", picture], capture_output=True, text=True).stdout

    zbarimg = shutil.which("zbarimg") or pytest.skip("needs zbarimg, to read a QR code")
    return until(look, "a QR code").strip()


class HeadlessHost:
    def __init__(self, prefix, folder, arguments):
        self.save, self._errors = folder / "party.table", folder / "host errors"
        command = [*prefix, sys.executable, "-m", "tests.seeded", "host", "--headless"]
        with self._errors.open("a") as errors:
            self.process = subprocess.Popen(
                [*command, "--no-announce", "--save", self.save, *arguments],
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
                cwd=Path(__file__).parents[2],
            )
        links = (re.search(r"http://\S+", line) for line in self.process.stdout)
        self.link = next(filter(None, links))[0]

    @property
    def table(self):
        return read_save(self.save).state.table

    @property
    def errors(self):
        return self._errors.read_text()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


class Phone:
    def __init__(self, browser, link, size=(360, 640), secret=None, **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        stored = [{"name": "secret", "value": json.dumps(secret)}]
        self.context = browser.new_context(
            storage_state={"origins": [{"origin": link, "localStorage": stored}]},
            viewport=viewport,
            is_mobile=True,
            has_touch=True,
            device_scale_factor=2 if SCREENSHOTS else 1,
            **{"reduced_motion": "reduce", **options},
        )
        self.context.set_default_timeout(PATIENCE * 1000)
        self.errors = []
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._heard)
        self.devtools = self.context.new_cdp_session(self.page)
        self.page.goto(link)

    @property
    def offer(self):
        return self.page.evaluate(_OFFER)

    def button(self, name):
        """The first that starts with these words, in the dialog if one is open."""
        scope = "dialog" if self.page.locator("dialog").count() else "#page"
        return self.page.locator(scope).locator("button", has_text=re.compile(f"^{re.escape(name)}")).first

    def tap(self, *names):
        for name in names:
            button = self.button(name)
            expect(button).not_to_have_attribute("aria-disabled", "true")
            time.sleep(SETTLING)
            button.tap()
            self.settle()
        return self

    def tap_key(self, key):
        """It does nothing if the control has gone."""
        with contextlib.suppress(StopIteration):
            found = self.page.query_selector_all(f'button[data-key="{key}"]')
            self.page.touchscreen.tap(*next(reversed(found)).evaluate(_MIDDLE))

    def settle(self):
        """Until the host has acknowledged all that was done."""
        self.page.evaluate("""async () => {
          const waiting = () => JSON.parse(localStorage.progress).outbox.length;
          while (waiting()) await new Promise((go) => setTimeout(go, 10));
        }""")

    def write(self, text, field=0):
        self.page.locator(".field").nth(field).fill(text)
        return self

    def sit(self, name):
        self.write(name).tap("Sit down")
        expect(self.page.locator("header h1")).to_have_text(name)
        return self

    def reads(self, words):
        expect(self.page.locator("#page")).to_contain_text(words)
        return self

    def middle_of(self, selector):
        return self.page.locator(selector).first.evaluate(_MIDDLE)

    def drag(self, start, *path, flick=False, midway=lambda: None):
        """A finger's path. A point may be a selector, which is looked for only when its turn comes."""
        now = time.time()

        def touch(kind, point, seconds):
            nonlocal now
            # The events bear their own times, so that a busy machine cannot slow a flick.
            now += seconds
            points = [{"x": point[0], "y": point[1]}] if point else []
            self.devtools.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": now}
            )

        at = self.middle_of(start)
        touch("touchStart", at, 0)
        touch("touchMove", (at[0], at[1] - 20), 0.02)
        for stop in path:
            end = self.middle_of(stop) if isinstance(stop, str) else stop
            for share in (0.5, 1):
                touch("touchMove", [a + (b - a) * share for a, b in zip(at, end, strict=True)], 0.04)
            at = end
        midway()
        touch("touchEnd", None, 0.005 if flick else 0.3)

    def flick_dice(self, towards=(200, 330)):
        self.drag(".hand.throwing .dice", (130, 500), (180, 500), towards, flick=True)

    def serious_findings(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE_SCRIPT)
        found = self.page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })")["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        return [(each["id"], node["html"]) for each in serious for node in each["nodes"]]

    def overflowing(self):
        """Whatever sticks out at the side of the screen, apart from the cards, which scroll."""
        return self.page.evaluate("""() => [...document.querySelectorAll("p, h1, h2, button, .field")]
          .filter((each) => !each.closest(".cards, .unseen"))
          .filter((each) => each.getBoundingClientRect().right > innerWidth + 1)
          .map((each) => each.outerHTML)""")

    def photograph(self, name):
        """With $PROPHETS_SCREENSHOTS set to a folder, keeps the first picture of each name there."""
        path = SCREENSHOTS and Path(SCREENSHOTS) / f"{re.sub(r'[^A-Za-z0-9]+', '-', name)[:48]}.png"
        if path and not path.exists():
            self.page.screenshot(path=path)

    def _heard(self, message):
        if message.type == "error" and not re.search("WebSocket|ERR_|Cross-Origin-Opener", message.text):
            self.errors.append(message.text)
