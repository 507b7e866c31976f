"""Rolling a Skill Test: a Solitary one adds to the Agent's Pool, and an Opposed one drains a Pool."""

from typing import Literal, assert_never

from msgspec.structs import replace

from engine.chips import BANK, transfer
from engine.disconnect import keeping
from engine.disconnect.layout import middle_of
from engine.disconnect.options import SPOILS
from engine.disconnect.pegging import peg
from engine.disconnect.roles import agent_of
from engine.disconnect.state import KITTY, DisconnectTable, PoolDie, Skill, play_of, rating, with_entrant
from engine.disconnect.successes import Faces, count_successes
from engine.felt.pieces import Die
from engine.procedure import Events, OwedRoll, Procedure
from engine.records import Command, Count, Event, Frame, Record, Refusal, SeatId

BASE_DICE = 3
_SOLITARY_SIZE = 40
_OPPOSED_SIZE = 33


class Side(Record, frozen=True):
    seat: SeatId
    dice: int
    successes: int | None = None


class SkillTest(Frame, frozen=True, tag="skill-test"):
    """A Skill Test in progress, with each side's dice and Successes."""

    skill: Skill
    challenger: Side
    rival: Side | None
    step: Literal["defending", "rolling"]

    @property
    def sides(self) -> tuple[Side, ...]:
        return (self.challenger, self.rival) if self.rival else (self.challenger,)


class Defend(Command, frozen=True, tag="defend"):
    aspect: Count = 0


class SkillTestBegan(Event, frozen=True, tag="skill-test-began"):
    seat: SeatId
    skill: Skill
    rival: SeatId
    aspect: int
    dice: int
    text: str


class Defended(Event, frozen=True, tag="defended"):
    seat: SeatId
    aspect: int
    dice: int


class SkillTestRolled(Event, frozen=True, tag="skill-test-rolled"):
    seat: SeatId
    faces: Faces
    successes: int


class PoolGrew(Event, frozen=True, tag="pool-grew"):
    seat: SeatId
    die: PoolDie


class PoolDrained(Event, frozen=True, tag="pool-drained"):
    seat: SeatId
    count: int


class SkillTestEnded(Event, frozen=True, tag="skill-test-ended"):
    pass


SkillTestEvent = SkillTestBegan | Defended | SkillTestRolled | PoolGrew | PoolDrained | SkillTestEnded


def dice_for(table: DisconnectTable, seat: SeatId, skill: Skill, aspect: int) -> int:
    card = play_of(table).aspect(suiting(table, aspect, skill))
    return BASE_DICE + rating(agent_of(table, seat), skill) + (card.dice(seat) if card else 0)


def suiting(table: DisconnectTable, aspect: int, skill: Skill) -> int:
    """The Aspect's number, or 0 if it does not suit the skill: it then adds nothing, and is not used up."""
    card = play_of(table).aspect(aspect)
    return aspect if card and card.suits(skill) else 0


def best_aspect(table: DisconnectTable, seat: SeatId, skill: Skill) -> int:
    return next((aspect.number for aspect in play_of(table).fresh_aspects(seat, skill)), 0)


def aspect_problem(table: DisconnectTable, seat: SeatId, aspect: int) -> Refusal | None:
    play = play_of(table)
    if aspect and play.aspect(aspect) is None:
        return "The Dossier has no such Aspect."
    return "Each Agent can exploit each Aspect once." if aspect in play.entrant(seat).exploited else None


def waiting_on(table: DisconnectTable) -> list[SeatId]:
    test = table.frame(SkillTest)
    if test.step == "defending":
        return [test.sides[-1].seat]
    return [side.seat for side in test.sides if side.successes is None]


def check(table: DisconnectTable, seat: SeatId, command: Defend) -> Refusal | None:
    if table.frame(SkillTest).step != "defending" or seat not in waiting_on(table):
        return "Nobody is waiting for your defence."
    return aspect_problem(table, seat, command.aspect)


def decide(table: DisconnectTable, seat: SeatId, command: Defend) -> Events:
    skill = table.frame(SkillTest).skill
    return [
        Defended(seat, suiting(table, command.aspect, skill), dice_for(table, seat, skill, command.aspect))
    ]


def owed_roll(table: DisconnectTable, seat: SeatId) -> OwedRoll | None:
    test = table.frame(SkillTest)
    if test.step != "rolling" or seat not in waiting_on(table):
        return None
    tray, lane = middle_of(table).tray, [side.seat for side in test.sides].index(seat)
    at = tray.x + tray.width * (2 * lane + 1) // (2 * len(test.sides)), tray.centre[1] + 10
    return keeping.roll_of(
        table, seat, test.sides[lane].dice, at, _OPPOSED_SIZE if test.rival else _SOLITARY_SIZE
    )


def rolled(table: DisconnectTable, seat: SeatId, dice: tuple[Die, ...]) -> Events:
    faces = keeping.faces_of(dice)
    return [SkillTestRolled(seat, faces, count_successes(faces))]


def advance(table: DisconnectTable) -> Events:
    test = table.frame(SkillTest)
    if test.step == "defending":
        rival = test.sides[-1].seat
        has_a_choice = table.seat(rival).present and play_of(table).fresh_aspects(rival, test.skill)
        return [] if has_a_choice else decide(table, rival, Defend())
    if waiting_on(table):
        return []
    shown = keeping.sort_in_tray(table, [table.felt.loose_dice(side.seat) for side in test.sides])
    outcome = (
        _opposed(table, test.challenger, test.rival) if test.rival else _pool_die(table, test.challenger)
    )
    return [*shown, *peg(test.challenger.seat, test.challenger.successes or 0), *outcome, SkillTestEnded()]


def evolve(table: DisconnectTable, event: SkillTestEvent) -> DisconnectTable:
    match event:
        case SkillTestBegan():
            rival = Side(event.rival, 0) if event.rival else None
            test = SkillTest(
                event.skill, Side(event.seat, event.dice), rival, "defending" if rival else "rolling"
            )
            return with_entrant(_exploited(table, event), event.seat, arrived=True).pushed(test)
        case Defended():
            return _exploited(table, event).with_frame(
                SkillTest, rival=Side(event.seat, event.dice), step="rolling"
            )
        case SkillTestRolled():
            test = table.frame(SkillTest)
            name, side = (
                ("challenger", test.challenger)
                if event.seat == test.challenger.seat
                else ("rival", test.sides[-1])
            )
            return table.with_frame(SkillTest, **{name: replace(side, successes=event.successes)})
        case PoolGrew():
            return with_entrant(table, event.seat, pool=(*play_of(table).entrant(event.seat).pool, event.die))
        case PoolDrained():
            return with_entrant(
                table, event.seat, pool=play_of(table).entrant(event.seat).pool[: -event.count]
            )
        case SkillTestEnded():
            return table.popped()
        case _:
            assert_never(event)


def _exploited(table: DisconnectTable, event: SkillTestBegan | Defended) -> DisconnectTable:
    spent = play_of(table).entrant(event.seat).exploited
    return with_entrant(table, event.seat, exploited=(*spent, event.aspect)) if event.aspect else table


def _pool_die(table: DisconnectTable, side: Side) -> Events:
    face = max(keeping.faces_of(table.felt.loose_dice(side.seat)))
    return [PoolGrew(side.seat, PoolDie(table.felt.next_id, face, "used"))] if side.successes else []


def _opposed(table: DisconnectTable, challenger: Side, rival: Side) -> Events:
    lead = (challenger.successes or 0) - (rival.successes or 0)
    # If only challengers pegged, always attacking would win twice its share against peaceful Agents.
    held = [] if lead > 0 else peg(rival.seat, rival.successes or 0)
    if not lead:
        return held
    winner, loser = (challenger, rival.seat) if lead > 0 else (rival, challenger.seat)
    # Without spoils, an Agent who never attacks wins twice its share at a full table.
    spoils = _pool_die(table, winner) if SPOILS in table.options else []
    lost = play_of(table).entrant(loser).pool[-abs(lead) :]
    chips = [event for die in reversed(lost) for event in transfer(BANK, KITTY, 1, die.id)]
    return [*held, *chips, *keeping.discard(table, lost), PoolDrained(loser, len(lost)), *spoils]


PROCEDURE = Procedure(
    SkillTest, Defend, SkillTestEvent, waiting_on, check, decide, evolve, advance, owed_roll, rolled
)
