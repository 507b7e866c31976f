"""Find the Game Master, the Agents, who is still in the Scenario and who plays next."""

from engine.disconnect.sheet import Agent
from engine.disconnect.state import DisconnectTable, play_of
from engine.procedure import BotsTurn
from engine.records import NOBODY, Refusal, SeatId
from engine.text import listed

FEWEST_AGENTS = 2


def game_master(table: DisconnectTable) -> SeatId:
    return table.rules.game_master if table.rules.game_master in table.playing else NOBODY


def chair(table: DisconnectTable) -> SeatId:
    """Who does the Game Master's chores: failing one the owner, and failing both whoever is there."""
    present = table.present
    people = (seat for seat in present if not table.seat(seat).bot)
    return next(
        (s for s in (table.rules.game_master, table.owner, *people, *present) if s in present), NOBODY
    )


def chair_problem(table: DisconnectTable, seat: SeatId, chore: str) -> Refusal | None:
    return None if seat == chair(table) else f"{table.name(chair(table))} {chore}."


def agents(table: DisconnectTable) -> tuple[SeatId, ...]:
    """The seats in the game that play an Agent, away or not."""
    rules = table.rules
    return tuple(seat for seat in table.playing if seat != rules.game_master and rules.find_agent_state(seat))


def agent_of(table: DisconnectTable, seat: SeatId) -> Agent:
    return table.rules.agent_state(seat).agent


def is_in(table: DisconnectTable, seat: SeatId) -> bool:
    """An away or departed Agent who has not arrived counts as out."""
    entrant = table.rules.play.find_entrant(seat) if table.rules.play else None
    if entrant is None or entrant.drained:
        return False
    return entrant.arrived or table.seat(seat).present


def still_in(table: DisconnectTable) -> tuple[SeatId, ...]:
    return tuple(seat.id for seat in table.seats if is_in(table, seat.id))


def opposable(table: DisconnectTable, challenger: SeatId) -> tuple[SeatId, ...]:
    play = play_of(table)
    return tuple(seat for seat in still_in(table) if seat != challenger and play.entrant(seat).arrived)


def next_to_play(table: DisconnectTable) -> SeatId:
    """Play goes clockwise from the first player, past those who are out or away."""
    play = play_of(table)
    order = (*table.after(play.turn), play.turn) if play.turn else (play.first, *table.after(play.first))
    return next((seat for seat in order if is_in(table, seat) and table.seat(seat).present), NOBODY)


def turn_problem(table: DisconnectTable, seat: SeatId, actor: SeatId) -> Refusal | None:
    return None if seat == actor else f"It is {table.name(actor)}’s turn."


def missing_rivals(table: DisconnectTable) -> list[SeatId]:
    """The away Agents without whom this Scenario would have no contest."""
    play = table.rules.play
    entrants = play.entrants if play and not play.over else ()
    contenders = [each.seat for each in entrants if each.seat in table.playing and not each.drained]
    away = [seat for seat in contenders if seat not in table.present]
    return away if len(contenders) >= FEWEST_AGENTS > len(contenders) - len(away) else []


def bots_turn(table: DisconnectTable) -> BotsTurn | None:
    """The rest of a Scenario, once every person at the table is out of it."""
    rules, play = table.rules, table.rules.play
    people = [seat for seat in table.present if not table.seat(seat).bot]
    if play is None or play.over or any(seat == rules.game_master or is_in(table, seat) for seat in people):
        return None
    return BotsTurn(1000 * rules.missions + rules.scenarios, skipped=False)


def pause_reason(table: DisconnectTable) -> Refusal | None:
    names = listed([table.name(seat) for seat in missing_rivals(table)])
    return f"Play waits for {names}: nobody wins while their only rival is away." if names else None
