"""Two people on two machines play Dark Prophets with mouse and keyboard, and survive a killed host."""

import pytest

from engine.prophets.state import prophet
from engine.prophets.turns.narration import Narrating
from engine.prophets.turns.plan import Planning
from engine.prophets.turns.refresh import Refreshing
from engine.prophets.turns.rounds import Round
from engine.rolls import owed_roll
from engine.schema import digest
from engine.table import waiting_on
from tests.namespaces import Lan
from tests.windows.person import Person, needs_display, until

pytestmark = needs_display
ADA, ZOE = 1, 2


@pytest.fixture
def people(tmp_path):
    with Lan(2) as lan:
        both = [Person(tmp_path / str(machine), lan.prefix(machine)) for machine in (1, 2)]
        yield both
        for person in both:
            person.close()


def agreed(ada, zoe):
    """The table, once both windows have come to rest on the same state."""

    def look():
        calm = not (ada.sees.get("busy") or zoe.sees.get("busy"))
        return calm and digest(table := ada.table) == digest(zoe.table) and table

    return until(look, "both windows to show one table")


def give_name(person, name):
    person.click("your-name")
    person.press("ctrl+a")
    person.write(name)


def meet(ada, zoe):
    ada.launch()
    zoe.launch()
    ada.click("Host")
    give_name(ada, "Ada")
    ada.click("Open the table")
    ada.click("Classic")
    zoe.click("Join")
    give_name(zoe, "Zo")
    zoe.press("dead_diaeresis", "e")
    zoe.reads("Ada’s table")
    zoe.click("Join")
    zoe.click("I’m ready")
    ada.click("Start")
    ada.click("Lowtide")
    zoe.click("Yes")
    ada.click("Odo Slumber")
    zoe.click("Mama Saffron")


def push_into_ring(person, seat, chips):
    ring = person.table.felt.layout.ring
    for _ in range(chips):
        stack = next(each for each in person.table.felt.stacks_of(f"plot:{seat}") if not ring.holds(each.at))
        person.drag(stack.top, (ring.x + (30 if seat == ADA else -30), ring.y + 40))
    assert person.table.felt.in_ring(f"plot:{seat}") == chips


def throw(person, seat):
    die = person.table.felt.loose_dice(seat)[0]
    person.drag(die.at, (die.x + (160 if die.x < 496 else -160), 330), flick=True)


def bump_to_six(person, seat, other):
    before = person.table
    die = max((die for die in before.felt.loose_dice(seat) if die.face < 6), key=lambda die: die.face)
    person.drag(before.felt.stacks_of(f"plot:{seat}")[0].top, die.at)
    after = person.table
    assert after.felt.die(die.id).face == die.face + 1
    assert after.count(f"plot:{other}") == before.count(f"plot:{other}") + 1


def play_rounds(ada, zoe):
    """As many rounds as the dice make it. Returns whether anyone bumped."""
    people, bumped = {ADA: ada, ZOE: zoe}, False
    while not isinstance((table := agreed(ada, zoe)).top, Refreshing):
        seat = next(iter(waiting_on(table)), None)
        if seat is None:
            ada.settle()
        elif isinstance(table.top, Narrating):
            people[seat].press("1")
        elif roll := owed_roll(table, seat):
            people[seat].settle() if roll.automatic else throw(people[seat], seat)
        elif not isinstance(table.top, Round):
            people[seat].press("space")
        elif table.count(f"plot:{seat}") and not bumped:
            bump_to_six(people[seat], seat, ADA + ZOE - seat)
            bumped = True
        elif people[seat].control("Make it a 6"):
            people[seat].click("Make it a 6")
        else:
            people[seat].press("space")
    return bumped


def test_two_windows_play_a_turn_and_go_on_after_the_host_is_killed(people):
    ada, zoe = people
    meet(ada, zoe)
    table = agreed(ada, zoe)
    assert [table.name(seat) for seat in table.playing] == ["Ada", "Zoë"]
    assert (table.count("plot:1"), prophet(table, ZOE).sheet.god) == (5, "Feasting")

    ada.click("Write")
    ada.write("Nap through the flood")
    ada.press("Return")
    push_into_ring(ada, ADA, 2)
    ada.press("space")
    assert agreed(ada, zoe).count("stakes") == 2
    push_into_ring(zoe, ZOE, 2)
    zoe.click("Confirm")
    zoe.press("1")
    ada.press("1")
    assert agreed(ada, zoe).count("stakes") == 4

    until(lambda: owed_roll(agreed(ada, zoe), ADA), "the first round")
    throw(ada, ADA)
    before = agreed(ada, zoe)
    assert ada.sees["tracks"] == zoe.sees["tracks"] != []

    ada.kill()
    zoe.wait_for(lambda view: view["status"] != "live", "word of the lost host")
    ada.launch()
    ada.click("Resume")
    ada.reads("Ada’s table")
    ada.click("Resume")
    zoe.wait_for(lambda view: view["status"] == "live", "the host to be found again")
    assert digest(agreed(ada, zoe)) == digest(before)

    assert play_rounds(ada, zoe)
    table = agreed(ada, zoe)
    assert table.count("stakes") == 0
    assert sum(table.chips.piles.values()) == 9
    assert table.count("rewards:1") + table.count("rewards:2") == 4
    assert ada.sees["tracks"] == zoe.sees["tracks"][1:]
    assert any(entry.kind == "narration" for entry in table.story)

    for seat in waiting_on(table):
        person, had = people[seat - 1], table.count(f"plot:{seat}")
        person.drag(table.felt.stacks_of(f"rewards:{seat}")[0].top, table.felt.layout.home(f"plot:{seat}"))
        assert person.table.count(f"plot:{seat}") == had + 1
        if seat in waiting_on(person.table) and isinstance(person.table.top, Refreshing):
            person.press("space")
    table = agreed(ada, zoe)
    assert isinstance(table.top, Planning)
    assert "Traceback" not in ada.errors + zoe.errors
