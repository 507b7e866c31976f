"""What lies on the felt in a turn: Commandments, plan and twist, and each side's line under its dice."""

from functools import partial

import pygame

from engine.felt.layout import CARDS
from engine.felt.pieces import Box
from engine.prophets import questions
from engine.prophets.answer import Answering
from engine.prophets.intervention import Intervention
from engine.prophets.layout import lane
from engine.prophets.plan import Planning
from engine.prophets.state import find_prophet
from engine.prophets.turn import Turn
from engine.prophets.vote import Vote
from engine.records import SeatId
from engine.story.prophets import ALOUD, question_text
from game.art import palette
from game.felt.scene import Prop
from game.panels.context import Context
from game.panels.prophets.wording import capital, name
from game.table.cards import card_prop
from game.table.pen import Pen

PLAN_CARD = Box(CARDS.x + 4, CARDS.y, 340, CARDS.height)
_MIDDLE_CARD = Box(PLAN_CARD.right, CARDS.y, 304, CARDS.height)
_TWIST_CARD = Box(_MIDDLE_CARD.right, CARDS.y, 340, CARDS.height)
_QUESTION_CARD = Box(_TWIST_CARD.x - 40, 250, 370, 128)


def cards(at: Context) -> list[Prop]:
    table = at.table
    turn, planning, vote = table.find_frame(Turn), table.find_frame(Planning), table.find_frame(Vote)
    found = [_question(at, vote.question)] if vote else []
    if turn and turn.steps:
        return [*_turn_cards(at, turn), *found]
    if planning and table.rules.world:
        world = table.rules.world
        found.append(_card(at, "world", PLAN_CARD, world.title, world.theme or world.setting))
        found += _commandments(at, planning.seat)
        if hero := find_prophet(table, planning.seat):
            found.append(
                _card(
                    at, "situation", _TWIST_CARD, hero.sheet.name, hero.sheet.situation or hero.sheet.career
                )
            )
    return found


def _turn_cards(at: Context, turn: Turn) -> list[Prop]:
    index = min(turn.twists - bool(turn.antagonist), len(turn.steps) - 1)
    many = len(turn.steps) > 1
    heading = f"{name(at, turn.protagonist)}’s plan" + (
        f" · step {index + 1} of {len(turn.steps)}" if many else ""
    )
    text = (turn.goal or ALOUD) + (f"\nNow: {turn.steps[index]}" if many and turn.steps[index] else "")
    found = [_card(at, "plan", PLAN_CARD, heading, text), *_commandments(at, turn.protagonist)]
    if turn.twist is not None:
        found.append(
            _card(at, "twist", _TWIST_CARD, f"{name(at, turn.antagonist)}’s twist", turn.twist or ALOUD)
        )
        if not at.table.find_frame(Answering):
            found += [_side_line(at, turn, seat) for seat in turn.sides]
    return found


def _commandments(at: Context, seat: SeatId) -> list[Prop]:
    hero = find_prophet(at.table, seat)
    if hero is None:
        return []
    text = "\n".join(" ".join(each.split()) for each in hero.sheet.commandments)
    return [_card(at, "commandments", _MIDDLE_CARD, f"Commandments of {hero.sheet.god}", text)]


def _question(at: Context, question: questions.Question) -> Prop:
    if isinstance(question, questions.OnWorld):
        world = question.world
        return _card(at, "question", _QUESTION_CARD, world.title, f"{world.setting} {world.theme}".strip())
    return _card(at, "question", _QUESTION_CARD, "Yes or no?", capital(question_text(at.table, question)))


def _card(at: Context, key: str, box: Box, heading: str, text: str) -> Prop:
    return card_prop(at, key, box, heading, text, "occult")


def _side_line(at: Context, turn: Turn, seat: SeatId) -> Prop:
    hero, war = seat == turn.protagonist, at.table.find_frame(Intervention)
    won = turn.score[0 if hero else 1]
    doing = turn.trait(seat).title()
    if war:
        doing = f"bids {war.bid.total}" if war.leader == seat else "to bid"
    text = f"{name(at, seat)} · {doing}" + (
        f" · {won} won {'for' if hero else 'against'} the plan" if turn.taken else ""
    )
    box = Box(lane(at.table, hero)[0] - 155, at.table.felt.layout.tray.bottom - 30, 310, 24)
    return Prop(f"side:{hero}", box, partial(_paint_line, box, text), text)


def _paint_line(box: Box, text: str, surface: pygame.Surface, rect: pygame.Rect, scale: float) -> None:
    Pen(surface, rect, box, scale).text(text, box.centre, 14, palette.GOLD, anchor="centre", width=box.width)
