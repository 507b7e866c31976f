"""Plays whatever the phones are asked, as players who mostly take the first thing offered."""

import re
import time

from tests.phones.phone import PATIENCE, SETTLING

TYPED = "A goose steals the key"
_EAGER = ("Oppose", "Twist for", "Match", "Confirm", "Go ahead", "Surprise")
_MOST_TURNS = 500
_SHUNNED = re.compile("Back|Act alone|Pass|Object|Skip this|.*…$")


class Players:
    """Each gesture is made once. Each new kind of prompt is checked with axe, and photographed."""

    def __init__(self, *phones):
        self.phones = phones
        self.made, self.findings, self._seen = set(), [], set()

    def play_until(self, done):
        met, turns = {}, 0
        while not done():
            offers = [phone.offer for phone in self.phones]
            assert (turns := turns + 1) < _MOST_TURNS, f"play goes round in circles at {offers}"
            met = met if str(offers) in met else {str(offers): time.monotonic()}
            assert time.monotonic() - met[str(offers)] < PATIENCE, f"play is stuck at {offers}"
            time.sleep(SETTLING)
            if offers == [phone.offer for phone in self.phones]:
                self._take_a_turn(list(zip(self.phones, offers, strict=True)))

    def _take_a_turn(self, offered):
        """Only the first phone that has a move makes it, so that moves come in the same order every time."""
        for phone, offer in offered:
            self._look(phone, offer)
        for phone, offer in [each for each in offered if each[1]["yours"] or each[1]["dialog"]][:1]:
            self._answer(phone, offer)
            phone.settle()

    def _look(self, phone, offer):
        keys = [re.sub(r"[\d:-]+", "", each["key"]) for each in offer["buttons"]]
        kind = " ".join(dict.fromkeys(keys)) + " dice" * offer["dice"] or "waiting"
        if kind not in self._seen:
            self._seen.add(kind)
            phone.photograph(f"{len(self._seen):02} {offer['sentence']}")
            self.findings += phone.serious_findings() + phone.overflowing()

    def _answer(self, phone, offer):
        labels = [each["label"] for each in offer["buttons"]]
        if offer["dialog"] and offer["field"]:
            phone.write(TYPED).page.keyboard.press("Enter")
        elif offer["dice"]:
            self.made.add("flick")
            phone.flick_dice()
        elif any("Suits" in each for each in labels) and not offer["dialog"] and self._first("spend"):
            phone.drag('[aria-label^="Narrate with"] >> nth=-1', (200, 300))
        elif "Write…" in labels and self._first("write"):
            phone.tap("Write…")
        elif {"Bid 1", "Twist for 1"} & set(labels) and self._first("slide"):
            phone.drag('[data-pile="plot"]', (150, 300), (170, 60), midway=lambda: phone.photograph("slide"))
            phone.reads("Confirm: ")
        elif any(re.match(r"Make it a 6: \d (Plot|Rewards?)$", each) for each in labels) and self._first(
            "bump"
        ):
            phone.drag(".pile:has(.chip)", ".place.lit", midway=lambda: phone.photograph("bump"))
        elif offer["buttons"]:
            phone.tap_key(max(offer["buttons"], key=_appeal)["key"])

    def _first(self, gesture):
        new = gesture not in self.made
        self.made.add(gesture)
        return new


def _appeal(button):
    eager = next((-rank for rank, start in enumerate(_EAGER) if button["label"].startswith(start)), -99)
    return eager, not _SHUNNED.match(button["label"]), button["primary"], "line" in button["key"]
