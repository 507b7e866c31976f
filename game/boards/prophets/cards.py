"""The cards on the felt: a turn's plan, Commandments and twist; a break's steps; a vote's question."""

from typing import NamedTuple

from engine.felt.layout import CARDS
from engine.felt.pieces import Box
from engine.prophets import questions
from engine.prophets.break_time import feeding
from engine.prophets.break_time.breaks import Break
from engine.prophets.state import find_prophet
from engine.prophets.story import question_text
from engine.prophets.turn import Turn
from engine.prophets.turns.plan import Planning
from engine.prophets.votes.vote import Vote
from engine.records import SeatId
from game.boards.card import card_prop
from game.felt.scene import Prop
from game.prompts.context import Context
from game.prompts.prophets.gestures import PLAN_CARD
from game.prompts.wording import capital, name

_MIDDLE_CARD = Box(PLAN_CARD.right, CARDS.y, 304, CARDS.height)
_TWIST_CARD = Box(_MIDDLE_CARD.right, CARDS.y, 340, CARDS.height)
_BESIDE_THE_RING = Box(_TWIST_CARD.x - 40, 274, 370, CARDS.height)
_WORLD_CARD = Box(_BESIDE_THE_RING.x, 250, 370, 128)


class _Card(NamedTuple):
    key: str
    box: Box
    heading: str
    text: str


_BREAK_CARDS = (
    _Card(
        "recuperate",
        PLAN_CARD,
        "1 · Recuperate",
        "Roll for your unspent Plot. Each 6 saves one chip as a Reward.",
    ),
    _Card("feed", _MIDDLE_CARD, "2 · Feed your traits", "They drain away. Each Reward buys one point back."),
    _Card(
        "advance",
        _TWIST_CARD,
        "3 · Advance",
        f"With full traits, pay {feeding.ADVANCE_COST} Rewards and roll to raise one.",
    ),
)


def cards(at: Context) -> list[Prop]:
    laid = _in_the_strip(at)
    if vote := at.table.find_frame(Vote):
        question = _question(at, vote.question)
        laid = [*(card for card in laid if card.box != question.box), question]
    return [card_prop(at, *card, "occult") for card in laid]


def _in_the_strip(at: Context) -> list[_Card]:
    table = at.table
    if (turn := table.find_frame(Turn)) and turn.steps:
        return _of_turn(at, turn)
    if (planning := table.find_frame(Planning)) and (world := table.rules.world):
        hero = find_prophet(table, planning.seat)
        about = (
            [_Card("situation", _TWIST_CARD, hero.sheet.name, hero.sheet.situation or hero.sheet.career)]
            if hero
            else []
        )
        return [
            _Card("world", PLAN_CARD, world.title, world.theme or world.setting),
            *_commandments(at, planning.seat),
            *about,
        ]
    return list(_BREAK_CARDS) if table.find_frame(Break) else []


def _of_turn(at: Context, turn: Turn) -> list[_Card]:
    heading, text = f"{name(at, turn.protagonist)}’s plan", turn.goal or "Said aloud"
    if len(turn.steps) > 1:
        index = min(turn.twists - bool(turn.antagonist), len(turn.steps) - 1)
        heading += f" · step {index + 1} of {len(turn.steps)}"
        text += f"\nNow: {turn.steps[index]}" if turn.steps[index] else ""
    laid = [_Card("plan", PLAN_CARD, heading, text), *_commandments(at, turn.protagonist)]
    if turn.twist is not None:
        laid.append(
            _Card("twist", _TWIST_CARD, f"{name(at, turn.antagonist)}’s twist", turn.twist or "Said aloud")
        )
    return laid


def _commandments(at: Context, seat: SeatId) -> list[_Card]:
    hero = find_prophet(at.table, seat)
    if hero is None:
        return []
    text = "\n".join(" ".join(each.split()) for each in hero.sheet.commandments)
    return [_Card("commandments", _MIDDLE_CARD, f"Commandments of {hero.sheet.god}", text)]


def _question(at: Context, question: questions.Question) -> _Card:
    box = _MIDDLE_CARD if at.table.felt.dice else _BESIDE_THE_RING
    if isinstance(question, questions.OnWorld):
        return _Card(
            "question",
            _WORLD_CARD,
            question.world.title,
            f"{question.world.setting} {question.world.theme}".strip(),
        )
    return _Card("question", box, "Yes or no?", capital(question_text(at.table, question)))
