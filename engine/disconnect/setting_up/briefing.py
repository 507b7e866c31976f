"""Before a Mission: it waits for the Agents, the Mission, and anyone with Experience to spend."""

from typing import assert_never

from engine.disconnect.roles import FEWEST_AGENTS, agents, chair, game_master
from engine.disconnect.setting_up.casting import needs_agent
from engine.disconnect.setting_up.experience import affordable
from engine.disconnect.state import DisconnectTable
from engine.procedure import Events, Procedure
from engine.records import Command, Event, Frame, Refusal, SeatId


class Briefing(Frame, frozen=True, tag="briefing"):
    saving: tuple[SeatId, ...] = ()


class SaveExperience(Command, frozen=True, tag="save-experience"):
    """Go into the Mission without raising anything more."""


class BriefingBegan(Event, frozen=True, tag="briefing-began"):
    pass


class ExperienceSaved(Event, frozen=True, tag="experience-saved"):
    seat: SeatId


class MissionBegan(Event, frozen=True, tag="mission-began"):
    pass


BriefingEvent = BriefingBegan | ExperienceSaved | MissionBegan


def may_spend(table: DisconnectTable, seat: SeatId) -> bool:
    return seat not in table.frame(Briefing).saving and bool(affordable(table, seat))


def recruiting(table: DisconnectTable) -> list[SeatId]:
    """While there are too few Agents, those who could become one."""
    if len(agents(table)) >= FEWEST_AGENTS:
        return []
    return [seat for seat in table.playing if needs_agent(table, seat)] or [game_master(table)]


def waiting_on(table: DisconnectTable) -> list[SeatId]:
    awaited = [seat for seat in table.present if needs_agent(table, seat) or may_spend(table, seat)]
    return [*awaited, *([] if table.rules.mission else [chair(table)])] or recruiting(table)


def check(table: DisconnectTable, seat: SeatId, command: SaveExperience) -> Refusal | None:
    return None if may_spend(table, seat) else "You have no raise to decide on."


def decide(table: DisconnectTable, seat: SeatId, command: SaveExperience) -> Events:
    return [ExperienceSaved(seat)]


def advance(table: DisconnectTable) -> Events:
    return [] if waiting_on(table) else [MissionBegan()]


def evolve(table: DisconnectTable, event: BriefingEvent) -> DisconnectTable:
    match event:
        case BriefingBegan():
            return table.pushed(Briefing())
        case ExperienceSaved():
            return table.with_frame(Briefing, saving=(*table.frame(Briefing).saving, event.seat))
        case MissionBegan():
            return table.popped().with_rules(underway=True, missions=table.rules.missions + 1)
        case _:
            assert_never(event)


PROCEDURE = Procedure(Briefing, SaveExperience, BriefingEvent, waiting_on, check, decide, evolve, advance)
