"""Plays on a real TV window and three phones, and saves docs/pictures/party.jpg.

Run `python -m docs.make_party_picture` as root on Linux, with what `.ci/run` installs.
"""

import io
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from tests.namespaces import Lan
from tests.phones.phone import Phone, camera, launch_browser
from tests.phones.playing import Players
from tests.windows.person import Person

PICTURE = Path(__file__).parent / "pictures" / "party.jpg"
TV, PHONE, BEZEL, GAP = (1600, 900), (416, 900), 14, 30


class PlayersWhoHoldTheirDice(Players):
    def _answer(self, phone, offer):
        if not offer["dice"]:
            super()._answer(phone, offer)


def photographs(lan, folder, browser):
    tv = Person(folder / "tv", lan.prefix(1), TV, SDL_AUDIODRIVER="dummy")
    try:
        tv.launch("host", "--preset", "party", "--no-announce", "--title", "Friday night")
        tv.click("Be the TV")
        link, size = camera(tv), tuple(round(side / 1.1) for side in PHONE)
        ada, *guests = phones = [Phone(browser, link, size).sit(name) for name in ("Ada", "Bo", "Cy")]
        for guest in guests:
            guest.tap("I’m ready")
        ada.tap("Start")
        players = PlayersWhoHoldTheirDice(*phones)
        players.made.add("write")  # The world's own lines read better than the tests' goose.
        players.play_until(lambda: sum(phone.offer["dice"] for phone in phones) == 2)
        first, second = (phone for phone in phones if phone.offer["dice"])
        first.flick_dice()
        tv.wait_for(lambda view: view["tracks"], "the throw")
        tv.settle()
        tv.screenshot(folder / "tv.png")
        return Image.open(folder / "tv.png"), Image.open(io.BytesIO(second.page.screenshot()))
    finally:
        tv.close()


def framed(tv, phone):
    size = (TV[0] + PHONE[0] + 4 * BEZEL + 3 * GAP, TV[1] + 2 * BEZEL + 2 * GAP)
    picture, left = Image.new("RGB", size, (38, 32, 27)), GAP + BEZEL
    for screen, (width, height), radius in ((tv, TV, 12), (phone, PHONE, 34)):
        top = GAP + BEZEL
        case = (left - BEZEL, top - BEZEL, left + width + BEZEL, top + height + BEZEL)
        ImageDraw.Draw(picture).rounded_rectangle(case, radius, (6, 6, 7), (90, 84, 76), 2)
        picture.paste(screen.resize((width, height), Image.LANCZOS), (left, top))
        left += width + 2 * BEZEL + GAP
    return picture


if __name__ == "__main__":
    with Lan(2) as lan, tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = launch_browser(playwright, lan, Path(scratch))
        framed(*photographs(lan, Path(scratch), browser)).save(PICTURE, quality=88)
        browser.close()
