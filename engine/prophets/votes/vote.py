"""A vote, by consensus or majority. When it is split, votes can be bought and bought back."""

from typing import Literal, assert_never

from msgspec.structs import replace

from engine.chips import pile, transfer
from engine.options import OptionsSet
from engine.procedure import Events, Procedure
from engine.prophets import cards, questions
from engine.prophets.questions import OnFact, OnTrait, OnWorld, Question
from engine.prophets.setting_up.world import agreed
from engine.prophets.state import CHIP_KINDS, ChipKind, ProphetsFrame, ProphetsTable, present_players
from engine.prophets.turn import Turn
from engine.prophets.turns import refresh
from engine.prophets.turns.traits import TraitDecided, other_trait
from engine.prophets.votes.motions import BreakAgreed, FinishDecided, due_question
from engine.records import NOBODY, Command, Count, Event, Record, Refusal, SeatId


def consequences(table: ProphetsTable, question: questions.Question, passed: bool) -> Events:
    match question:
        case questions.OnWorld():
            return agreed(table, question) if passed else []
        case questions.OnFact() | questions.OnMotion():
            return []
        case questions.OnTrait():
            proposed = table.frame(Turn).trait(question.seat)
            return [TraitDecided(question.seat, proposed if passed else other_trait(proposed))]
        case questions.OnBreak():
            return [BreakAgreed()] if passed and table.rules.in_session else []
        case questions.OnFinish():
            return [FinishDecided(passed)]
        case questions.OnOptions():
            return [OptionsSet(question.options)] if passed else []
        case questions.OnCommandment():
            return refresh.judgement(question, passed)
        case _:
            assert_never(question)


class Ballot(Record, frozen=True):
    seat: SeatId
    first: bool
    yes: bool
    flipped_by: SeatId = NOBODY


class Vote(ProphetsFrame, frozen=True, tag="vote"):
    """A vote in progress: ballots are cast, then bought if they are split."""

    interrupts = True
    question: Question
    ballots: tuple[Ballot, ...]
    step: Literal["cast", "buy"] = "cast"
    accepted: tuple[SeatId, ...] = ()
    locked: tuple[str, ...] = ()
    """A pile's name for each chip paid into it, which cannot be spent again in this vote."""

    def ballot(self, seat: SeatId) -> Ballot | None:
        return next((ballot for ballot in self.ballots if ballot.seat == seat), None)


class CastVote(Command, frozen=True, tag="cast-vote"):
    """Vote, or change one's vote until the last is cast."""

    yes: bool


class FlipVote(Command, frozen=True, tag="flip-vote"):
    """Buy another player's vote, or turn one's own back."""

    timing = "confirm"
    voter: Count
    kind: ChipKind


class AcceptOutcome(Command, frozen=True, tag="accept-outcome"):
    timing = "confirm"


class VoteOpened(Event, frozen=True, tag="vote-opened"):
    question: Question


class VoteCast(Event, frozen=True, tag="vote-cast"):
    seat: SeatId
    yes: bool


class VoteSplit(Event, frozen=True, tag="vote-split"):
    pass


class VoteFlipped(Event, frozen=True, tag="vote-flipped"):
    revises_prompt = True
    seat: SeatId
    voter: SeatId
    paid_into: str


class OutcomeAccepted(Event, frozen=True, tag="outcome-accepted"):
    seat: SeatId


class VoteClosed(Event, frozen=True, tag="vote-closed"):
    question: Question
    passed: bool


VoteCommand = CastVote | FlipVote | AcceptOutcome
VoteEvent = VoteOpened | VoteCast | VoteSplit | VoteFlipped | OutcomeAccepted | VoteClosed


def voters(table: ProphetsTable) -> tuple[SeatId, ...]:
    return table.present if isinstance(table.frame(Vote).question, OnWorld) else present_players(table)


def counted_ballots(table: ProphetsTable) -> list[Ballot]:
    counted = voters(table)
    return [ballot for ballot in table.frame(Vote).ballots if ballot.seat in counted]


def is_passing(table: ProphetsTable) -> bool:
    votes = [ballot.yes for ballot in counted_ballots(table)]
    if isinstance(table.frame(Vote).question, OnTrait):
        return votes.count(True) >= votes.count(False)
    return bool(votes) and all(votes)


def spendable(table: ProphetsTable, seat: SeatId, kind: ChipKind) -> int:
    return table.count(pile(kind, seat)) - table.frame(Vote).locked.count(pile(kind, seat))


def waiting_on(table: ProphetsTable) -> list[SeatId]:
    vote = table.frame(Vote)
    if vote.step == "cast":
        return [seat for seat in voters(table) if not vote.ballot(seat)]
    passing = is_passing(table)
    losing = (b.seat for b in counted_ballots(table) if b.first != passing and b.seat not in vote.accepted)
    return [seat for seat in losing if any(spendable(table, seat, kind) for kind in CHIP_KINDS)]


def check(table: ProphetsTable, seat: SeatId, command: VoteCommand) -> Refusal | None:
    if seat not in voters(table):
        return "You have no vote on this."
    casting = table.frame(Vote).step == "cast"
    match command:
        case CastVote():
            own = table.frame(Vote).ballot(seat)
            if not casting:
                return "It is too late to cast your vote."
            return "That is your vote already." if own and own.yes == command.yes else None
        case FlipVote():
            return (
                "Votes can be bought once all are cast." if casting else _flip_problem(table, seat, command)
            )
        case AcceptOutcome():
            return None if not casting and seat in waiting_on(table) else "You have nothing to accept."
        case _:
            assert_never(command)


def decide(table: ProphetsTable, seat: SeatId, command: VoteCommand) -> Events:
    match command:
        case CastVote():
            return [VoteCast(seat, command.yes)]
        case FlipVote():
            (ballot,) = (ballot for ballot in table.frame(Vote).ballots if ballot.seat == command.voter)
            into = pile(command.kind, ballot.flipped_by if ballot.seat == seat else ballot.seat)
            return [*transfer(pile(command.kind, seat), into, 1), VoteFlipped(seat, command.voter, into)]
        case AcceptOutcome():
            return [OutcomeAccepted(seat)]
        case _:
            assert_never(command)


def open_next(table: ProphetsTable) -> Events:
    question = due_question(table)
    return [VoteOpened(question)] if question else []


def advance(table: ProphetsTable) -> Events:
    if waiting_on(table):
        return []
    vote, passed = table.frame(Vote), is_passing(table)
    if vote.step == "cast" and len({ballot.yes for ballot in counted_ballots(table)}) > 1:
        return [VoteSplit()]
    return [VoteClosed(vote.question, passed), *consequences(table, vote.question, passed)]


def evolve(table: ProphetsTable, event: VoteEvent) -> ProphetsTable:
    match event:
        case VoteOpened(question=question):
            agenda = tuple(each for each in table.rules.agenda if each != question)
            return table.with_rules(agenda=agenda).pushed(Vote(question, _known_ballots(question)))
        case VoteCast():
            others = (ballot for ballot in table.frame(Vote).ballots if ballot.seat != event.seat)
            return table.with_frame(Vote, ballots=(*others, Ballot(event.seat, event.yes, event.yes)))
        case VoteSplit():
            return table.with_frame(Vote, step="buy")
        case VoteFlipped():
            vote = table.frame(Vote)
            ballots = tuple(
                replace(each, yes=not each.yes, flipped_by=event.seat) if each.seat == event.voter else each
                for each in vote.ballots
            )
            return table.with_frame(
                Vote, ballots=ballots, accepted=(), locked=(*vote.locked, event.paid_into)
            )
        case OutcomeAccepted():
            return table.with_frame(Vote, accepted=(*table.frame(Vote).accepted, event.seat))
        case VoteClosed(question=OnFact(number=number), passed=False):
            return cards.struck(table.popped(), number)
        case VoteClosed():
            return table.popped()
        case _:
            assert_never(event)


def _known_ballots(question: Question) -> tuple[Ballot, ...]:
    """Whoever proposed it or objected to it has already shown their vote."""
    if isinstance(question, OnWorld) and question.undecided:
        return ()
    against = (Ballot(question.objector, False, False),) if isinstance(question, OnFact | OnTrait) else ()
    return Ballot(question.seat, True, True), *against


def _flip_problem(table: ProphetsTable, seat: SeatId, command: FlipVote) -> Refusal | None:
    ballot = next((ballot for ballot in counted_ballots(table) if ballot.seat == command.voter), None)
    if ballot is None:
        return "That player has no vote to buy."
    if ballot.seat == seat and ballot.yes == ballot.first:
        return "Your vote is as you cast it."
    if spendable(table, seat, command.kind):
        return None
    if table.count(pile(command.kind, seat)):
        return "A chip paid to you in this vote cannot be spent until it closes."
    return "You have no chip to pay with."


AGENDA = Procedure(advance=open_next)
PROCEDURE = Procedure(Vote, VoteCommand, VoteEvent, waiting_on, check, decide, evolve, advance)
