"""Anyone may add a card to the story or correct one. Like a fact, it stands unless someone objects."""

from typing import Literal

from engine.procedure import Events, Procedure
from engine.prophets import cards
from engine.prophets.questions import OnFact
from engine.prophets.state import ProphetsTable
from engine.prophets.votes.facts import statement_problem
from engine.prophets.votes.vote import Vote
from engine.records import Command, Count, Refusal, SeatId
from engine.text import name_problem, one_line


class AddCard(Command, frozen=True, tag="add-card"):
    timing = "free"
    kind: Literal["person", "place", "thing"]
    name: str
    text: str = ""


class CorrectCard(Command, frozen=True, tag="correct-card"):
    timing = "free"
    number: Count
    name: str
    text: str


def check(table: ProphetsTable, seat: SeatId, command: AddCard | CorrectCard) -> Refusal | None:
    if problem := statement_problem(table, seat):
        return problem
    if len(command.text) > cards.CARD_TEXT_LIMIT:
        return f"A card holds at most {cards.CARD_TEXT_LIMIT} characters."
    card = cards.find_card(table, command.number) if isinstance(command, CorrectCard) else None
    if (twin := cards.card_named(table, command.name)) and twin is not card:
        return f"There is a card for {twin.name} already."
    if isinstance(command, AddCard):
        return name_problem(command.name)
    if card is None:
        return "That card is no longer in the story."
    if card.bought and card.seat != seat:
        return f"{table.name(card.seat)} paid for that fact, so it stands."
    if _is_disputed(table, card.number):
        return "That card is waiting for its vote."
    if (command.name, command.text) == (card.name, card.text):
        return "Change something first."
    if card.kind == "fact":
        return None if command.text and not command.name else "A fact is a sentence, and has no name."
    return name_problem(command.name)


def decide(table: ProphetsTable, seat: SeatId, command: AddCard | CorrectCard) -> Events:
    name = one_line(command.name)
    if isinstance(command, AddCard):
        return [cards.CardAdded(seat, table.rules.facts_stated + 1, command.kind, name, command.text)]
    return [cards.CardCorrected(seat, command.number, name, command.text)]


def _is_disputed(table: ProphetsTable, number: int) -> bool:
    vote = table.find_frame(Vote)
    questions = (*table.rules.agenda, vote.question if vote else None)
    return any(isinstance(question, OnFact) and question.number == number for question in questions)


PROCEDURE = Procedure(commands=AddCard | CorrectCard, check=check, decide=decide)
