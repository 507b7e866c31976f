"""Records the kiosk's ascension: `python docs/make_ascension.py`.

Bots play a campaign on the real engine, with fair dice from a seed. One of them raises its Wrath, and bumps
to six 6s when a roll comes near. The first seed on which it ascends is played again with the physics.
"""

import zlib
from collections.abc import Callable, Iterator
from itertools import count, islice
from pathlib import Path
from random import Random

import msgspec

import assets
from engine.bots import Bot
from engine.dice import LandDice, Throw
from engine.fold import Move, new_table
from engine.lobby import SetOptions, StartGame
from engine.prophets import bumps
from engine.prophets.break_time import feeding, rest
from engine.prophets.deck import ProphetsDeck
from engine.prophets.options import GENEROUS_BANK
from engine.prophets.payment import rewards_first
from engine.prophets.setting_up import cast
from engine.prophets.state import chips
from engine.prophets.turns import rounds
from engine.prophets.turns.twist import TwistTold
from engine.prophets.votes import motions
from engine.records import NOBODY, Command, SeatId
from engine.rolls import throw_request
from engine.seats import AddBot
from engine.simulation import next_choice
from engine.state import AnyTable
from engine.table import intent_of, play, waiting_on, why_not
from engine.throwing.placing import place_without_physics
from engine.throwing.throw import ThrowRequest, Tumble
from engine.throwing.thrower import throw

FILE = Path(__file__).resolve().parent.parent / "assets" / "ascension.bin"
CAST = {
    sheet.name: sheet
    for sheet in ProphetsDeck.load(assets.deck("prophets")).prophets
    if sheet.god in ("Chaos", "Comfort", "Feasting")
}
HERO = next(name for name, sheet in CAST.items() if sheet.god == "Chaos")
MOST_BUMPS = 5
MOST_MOVES = 2500

Scene = tuple[Move, bytes]


class Ambitious(Bot):
    def choose(self, table: AnyTable, seat: SeatId) -> Command | None:
        command = super().choose(table, seat)
        if isinstance(command, cast.MakeProphet):
            return cast.MakeProphet(CAST[table.name(seat)])
        if isinstance(command, motions.ProposeFinish):
            return rest.PlayOn()
        if table.name(seat) != HERO or seat not in waiting_on(table):
            return command
        if isinstance(table.top, feeding.Feeding) and not why_not(table, seat, feeding.TryAdvance("wrath")):
            return feeding.TryAdvance("wrath")
        return _towards_six_sixes(table, seat) or command


def _towards_six_sixes(table: AnyTable, seat: SeatId) -> Command | None:
    if not isinstance(table.top, rounds.Round) or table.top.to_throw:
        return None
    costs = sorted(6 - die.face for die in table.felt.loose_dice(seat))[: bumps.NUMBER_OF_THE_BEST]
    near = len(costs) == bumps.NUMBER_OF_THE_BEST and sum(costs) <= min(MOST_BUMPS, chips(table, seat))
    die = bumps.nearest_to_six(table, seat)
    return bumps.Bump(die.id, rewards_first(table, seat, 1)) if near and die else None


def campaign(seed: int, thrower: Callable[[ThrowRequest], Tumble]) -> Iterator[Scene]:
    random, table = Random(seed), new_table("prophets", "Replay")
    bot, seating = (
        Ambitious(assets.deck, random),
        [*map(AddBot, CAST), SetOptions((GENEROUS_BANK,)), StartGame()],
    )
    while choice := (NOBODY, seating.pop(0)) if seating else next_choice(table, bot, random):
        seat, command = choice
        track = b""
        if isinstance(command, Throw):
            tumble = thrower(throw_request(table, seat, command, random.randrange))
            command, track = LandDice(tumble.dice), tumble.track
        move, table = play(table, intent_of(table, seat, command))
        yield move, track


def until_ascension(seed: int, thrower: Callable[[ThrowRequest], Tumble]) -> list[Scene] | None:
    scenes = []
    for move, track in islice(campaign(seed, thrower), MOST_MOVES):
        scenes.append((move, track))
        if any(isinstance(event, bumps.Ascended) for event in move.events):
            return scenes
    return None


def main() -> None:
    seed = next(seed for seed in count(1) if until_ascension(seed, place_without_physics))
    scenes = until_ascension(seed, throw)
    assert scenes
    start = max(n for n, (move, _) in enumerate(scenes) if any(isinstance(e, TwistTold) for e in move.events))
    rows = [(move.seat, move.events, track if n >= start else b"") for n, (move, track) in enumerate(scenes)]
    FILE.write_bytes(zlib.compress(msgspec.msgpack.encode((start, rows)), 9))
    print(f"Seed {seed}: an ascension at move {len(scenes)}, replayed from move {start + 1}.")


if __name__ == "__main__":
    main()
