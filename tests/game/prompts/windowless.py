"""Plays a game through its prompts alone, and prints what it found as JSON. Run it with the game's key."""

import json
import sys
from collections import Counter
from copy import copy
from random import Random

from engine.table import finished
from game.prompts.driver import PromptDriver
from game.prompts.nodes import Button, TextField
from net.in_process import InProcessTable

TYPED = "A goose steals the key"
_TURNS_OF_PROPHETS = 3


class Player:
    def __init__(self, session):
        self.notices = []
        self.driver = PromptDriver(session, self.notices.append, session.close)

    def controls(self):
        self.driver.session.poll()
        self.driver.table = self.driver.session.table
        return self.driver.offer().controls()

    def press(self, *labels):
        for label in labels:
            control = next(each for each in self.controls() if getattr(each, "label", "").startswith(label))
            assert self.driver.work(control.key) is None, label

    def write(self, ending, text):
        field = next(each for each in self.controls() if each.key.endswith(ending))
        self.driver.work(field.key, text)
        return field

    def act(self, random):
        """Type wherever typing is offered, and otherwise lean towards the main button."""
        controls, offer = self.controls(), self.driver.offer()
        if not (offer.dialog or self.driver.context.awaited):
            return
        if field := next((each for each in controls if isinstance(each, TextField) and each.on_submit), None):
            self.driver.work(field.key, TYPED)
            self.driver.work(field.key)
            return
        buttons = [each for each in controls if isinstance(each, Button) and not each.disabled]
        if buttons := [each for each in buttons if offer.dialog or each not in [*offer.buttons, *offer.tabs]]:
            weights = [20 if each.primary or each.label == "Write…" else 1 for each in buttons]
            self.driver.work(random.choices(buttons, weights)[0].key)


def faulty_keys(session, pressed):
    """Controls with no key or a shared one: on offer now, and behind each button not yet in `pressed`."""
    looking, faults, paths = copy(session), set(), [()]
    looking.submit = lambda *_, **__: 0
    for path in paths:
        driver = PromptDriver(looking, lambda _: None, lambda: None)
        for key in path:
            driver.work(key)
        controls = driver.offer().controls()
        uses = Counter(each.key for each in controls)
        faults |= {each.key for each in controls if not each.key or uses[each.key] > 1}
        fresh = [e.key for e in controls if isinstance(e, Button) and not e.disabled and e.key not in pressed]
        pressed.update(fresh)
        paths += [(*path, key) for key in fresh]
    return faults


def play(game):
    random = Random(1)
    room = InProcessTable(game, draw=random.randrange, pace=0)
    ada, bo = Player(room.join("Ada")), Player(room.join("Bo"))
    pressed = set()
    faults = faulty_keys(ada.driver.session, pressed) | faulty_keys(bo.driver.session, pressed)
    bo.press("Rename")
    bo.driver.work(bo.write("name", "Bodil").key)
    if game == "disconnect":
        target = next(each for each in ada.controls() if getattr(each, "label", "") == "Pegs to win")
        ada.driver.work(target.key, target.low)
        ada.press("Choose an Agent", "Make my own")
        ada.write(":name", "Typed Agent")
        ada.press("Suggest the rest", "Play this Agent")
    bo.press("I’m ready")
    ada.press("Start")
    toured = set()
    for _ in range(5000):
        if finished(room.table):
            break
        for player in (ada, bo):
            player.controls()
            top = room.table.top
            moment = type(top), getattr(top, "step", None), bool(player.driver.context.awaited)
            if moment not in toured:
                toured.add(moment)
                faults |= faulty_keys(player.driver.session, pressed)
            if _time_to_finish(room.table):
                _finish(player)
            player.act(random)
        room.advance(0.1)
    return {
        "finished": finished(room.table),
        "names": [seat.name for seat in room.table.seats],
        "typed": sum(TYPED in entry.text for entry in room.table.story),
        "faulty keys": sorted(faults | faulty_keys(ada.driver.session, pressed)),
        "pygame": "pygame" in sys.modules,
    }


def _time_to_finish(table):
    return table.game == "prophets" and sum(e.kind == "plan" for e in table.story) >= _TURNS_OF_PROPHETS


def _finish(player):
    if any(getattr(each, "label", "") == "More…" for each in player.controls()):
        player.press("More…")
        player.driver.work(next(each.key for each in player.controls() if each.label == "Propose to finish"))
        player.driver.open_dialog(None)


if __name__ == "__main__":
    print(json.dumps(play(sys.argv[1])))
