"""Check a command, turn it into events, and run automatic steps until a player is needed."""

from msgspec.structs import replace

from engine import lobby, rolls, takeback
from engine.chips import ChipsMoved
from engine.fold import Move, apply, apply_all, concluded
from engine.games import active_procedures, game_of
from engine.handling import heaping
from engine.presence import AwaySet, MarkAway
from engine.procedure import Events, Timer
from engine.records import CHANGED, NOBODY, Command, Event, Record, Refusal, SeatId
from engine.schema import schema
from engine.seats import AddPlayer, Remove
from engine.state import HOST, AnyTable
from engine.text import cleaned, length_problem

TOO_LATE: Refusal = "Too late: the table has moved on."
_MOST_AUTOMATIC_STEPS = 500


class Intent(Record, frozen=True):
    """A command, with who sent it and what they had seen."""

    device: str
    seat: SeatId
    prompt: int
    command: Command
    stack: int = 0
    """The stack that a hand lifted the chips from, if the command pays any."""


class Refused(Exception):
    """A move is not allowed. The message says why."""


def intent_of(table: AnyTable, seat: SeatId, command: Command) -> Intent:
    """The command as that seat would send it right now. A bot's, and one for no seat, is the host's."""
    found = table.find_seat(seat)
    device = found.device if found and not found.bot and not command.host_only else HOST
    return Intent(device, seat, table.prompt, command)


def why_not(table: AnyTable, seat: SeatId, command: Command) -> Refusal | None:
    """May this seat do that now? The same check guards the host, greys out buttons and steers bots."""
    return check(table, intent_of(table, seat, command))


def check(table: AnyTable, intent: Intent) -> Refusal | None:
    return _checked(table, intent)[0]


def play(table: AnyTable, intent: Intent) -> tuple[Move, AnyTable]:
    """The move that an intent comes to, and the table after it. Raises `Refused`."""
    problem, command = _checked(table, intent)
    if problem:
        raise Refused(problem)
    events = _return(table, intent)
    after = apply_all(table, events)
    step = schema(table.game).by_command[type(command)].decide(after, intent.seat, command)
    step = _from_stack(after, step, intent.stack)
    for number in range(_MOST_AUTOMATIC_STEPS):
        step = heaping(after, step)
        events += step
        after = apply_all(after, step)
        follows = () if number else game_of(table).follow_up(table, intent.seat, command, step, after)
        if not (step := follows or _advance(after)):
            move = Move(intent.seat, tuple(events))
            return move, concluded(table, move, after)
    raise RuntimeError(f"the rules did not come to rest after {type(command).__name__}")


def waiting_on(table: AnyTable) -> tuple[SeatId, ...]:
    """The seats whose move the table needs, in turn order."""
    if not table.started:
        return lobby.waiting_on(table)
    if table.take_back:
        return takeback.waiting_on(table)
    if pause_reason(table):
        return ()
    awaited = {seat for procedure in active_procedures(table) for seat in procedure.waiting_on(table)}
    return tuple(seat.id for seat in table.seats if seat.id in awaited)


def timer(table: AnyTable) -> Timer | None:
    if not table.started or pause_reason(table):
        return None
    return next(filter(None, (procedure.timer(table) for procedure in active_procedures(table))), None)


def finished(table: AnyTable) -> bool:
    return table.started and game_of(table).finished(table)


def scores(table: AnyTable, seat: SeatId) -> dict[str, int]:
    """The numbers on a seat's sheet by name: traits in Dark Prophets, pegs and ratings in Disconnect."""
    return game_of(table).scores(table, seat)


def pause_reason(table: AnyTable) -> Refusal | None:
    game = game_of(table)
    if table.take_back:
        return "Play waits while a take-back is decided."
    if game.free_play or not table.started:
        return None
    if len(table.playing) < game.fewest_players:
        return f"Play waits until there are {game.fewest_players} players again."
    return game.pause_reason(table) if table.present else "Play waits while everyone is away."


def _checked(table: AnyTable, intent: Intent) -> tuple[Refusal | None, Command]:
    command = cleaned(intent.command)
    if isinstance(command, AddPlayer):
        command = replace(command, device=intent.device)
    problem = _sender_problem(table, intent) or _staleness(table, intent) or length_problem(command)
    if problem:
        return problem, command
    for event in _return(table, intent):
        table = apply(table, event)
    return _rules_problem(table, intent.seat, command), command


def _sender_problem(table: AnyTable, intent: Intent) -> Refusal | None:
    command, seat = intent.command, table.find_seat(intent.seat)
    if intent.device == HOST:
        return None if seat or intent.seat == NOBODY else "There is no such seat."
    if command.host_only:
        return "Only the host can do that."
    if isinstance(command, AddPlayer):
        return None
    if seat is None or seat.status == "left":
        return "You have no seat at this table, so you can only watch."
    if seat.device != intent.device:
        return f"That seat is {seat.name}’s."
    if seat.bot and type(command) in schema(table.game).own:
        return "A bot is playing your seat: take it back first."
    return None


def _staleness(table: AnyTable, intent: Intent) -> Refusal | None:
    timing = intent.command.timing
    if timing != "free" and not table.prompt_opened <= intent.prompt <= table.prompt:
        return TOO_LATE
    return CHANGED if timing == "confirm" and intent.prompt != table.prompt else None


def _rules_problem(table: AnyTable, seat: SeatId, command: Command) -> Refusal | None:
    known = schema(table.game)
    procedure = known.by_command.get(type(command))
    if procedure is None:
        return f"That is not a move in {game_of(table).title}."
    if type(command) in known.own or procedure is rolls.PROCEDURE:
        paused = pause_reason(table)
        if paused and (table.take_back or command.timing != "free"):
            return paused
        if seat == NOBODY and command.needs_seat and not command.host_only:
            return "That move needs a seat."
    if not procedure.applies_to(type(table.top)):
        return "That cannot be done at this point of the game."
    return procedure.check(table, seat, command)


def _return(table: AnyTable, intent: Intent) -> list[Event]:
    """Any action of their own brings an away player back."""
    seat = table.find_seat(intent.seat)
    leaving = isinstance(intent.command, MarkAway | Remove) and intent.command.target == intent.seat
    if seat and seat.away and intent.device == seat.device and not leaving:
        return [AwaySet(seat.id, False)]
    return []


def _from_stack(table: AnyTable, events: Events, stack_id: int) -> Events:
    stack = table.felt.stack(stack_id) if stack_id else None
    return [
        replace(event, stack=stack.id)
        if stack and isinstance(event, ChipsMoved) and event.source in stack.chips
        else event
        for event in events
    ]


def _advance(table: AnyTable) -> Events:
    if table.take_back:
        return takeback.advance(table)
    if not table.started or pause_reason(table):
        return []
    steps = (procedure.advance(table) for procedure in active_procedures(table))
    return next(filter(None, steps), None) or rolls.advance(table)
