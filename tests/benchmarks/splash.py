"""From letting go of twenty chips to the first frame drawn from the host's track, in its own window."""

from engine.sandbox.moves import ClearFelt, DrawChips
from tests.benchmarks.frame import furnishing
from tests.benchmarks.throw import Player, local_table

SPLASHES = 40


class Tosser(Player):
    """Lays the felt afresh for each toss, so that there is always room for twenty chips to part."""

    def ready(self):
        for command in [ClearFelt(), *furnishing(0), DrawChips("red", 20, (500, 380))]:
            number = self.session.submit(self.session.seats[0], command)
            while number not in self.answered:
                yield []
        while self.felt.update(0):
            yield []
        return self.session.table.felt.stacks[-1].top


def run() -> dict:
    p50, p99 = Tosser(*local_table([]), SPLASHES).percentiles()
    return {"splash_p50_ms": p50, "splash_p99_ms": p99, "splashes": SPLASHES}
