"""The order of play in Dark Prophets. Each step is a procedure, in the module of that name."""

from typing import assert_never

from engine.procedure import Events, Game, Procedure
from engine.prophets import acts, bumps, cards, ending, gifts, pause, session, turn
from engine.prophets.break_time import advancement, breaks, feeding, recuperation, rest
from engine.prophets.layout import layout
from engine.prophets.options import OPTIONS, PRESETS
from engine.prophets.setting_up import cast, casting, world
from engine.prophets.state import STAKES, ProphetsRules, ProphetsTable, scores
from engine.prophets.story import tell
from engine.prophets.turns import (
    answer,
    auction,
    bid,
    call,
    intervention,
    narration,
    pitches,
    plan,
    refresh,
    rounds,
    skipping,
    traits,
    twist,
)
from engine.prophets.votes import card_writing, facts, motions, vote, world_details


def next_in_story(table: ProphetsTable) -> Events:
    if table.rules.world is None:
        return [world.WorldSought()]
    if table.rules.finish_agreed:
        return [ending.EpiloguesSought()]
    if casting.is_needed(table):
        return [casting.CastingOpened()]
    if not table.rules.in_session:
        return session.begin(table)
    if session.is_over(table):
        return [breaks.BreakBegun()]
    return motions.offer_break(table) or plan.begin(table)


def next_in_turn(table: ProphetsTable, done: turn.Done) -> Events:
    match done:
        case "plan":
            return bid.begin(table)
        case "bid":
            return [call.TwistsCalled()]
        case "call":
            return auction.begin(table)
        case "ante":
            return [twist.TwistSought()]
        case "twist":
            return [answer.AnswerSought()]
        case "answer":
            return [traits.TraitsShown()]
        case "traits" | "blank":
            return [rounds.RoundOpened()]
        case "round" if table.count(STAKES) or turn.has_next_step(table):
            return [narration.NarrationSought()]
        case "narration" if table.count(STAKES):
            return [rounds.RoundOpened()]
        case "narration" if turn.has_next_step(table):
            return bid.begin(table)
        case "no-twist" | "round" | "narration" | "steps":
            return narration.of_result(table)
        case "pass" | "result":
            return refresh.begin(table)
        case "refresh":
            return turn.end(table)
        case _:
            assert_never(done)


def next_in_break(table: ProphetsTable, done: breaks.Done) -> Events:
    if table.felt.dice:
        return [pause.Paused()]
    match done:
        case "session":
            return recuperation.begin(table)
        case "recuperation":
            return cast.departures(table) or feeding.begin(table)
        case "feeding":
            return advancement.begin(table)
        case "advancement":
            return [rest.RestBegun()]
        case "rest":
            return cast.swaps(table) or [breaks.BreakEnded()]
        case _:
            assert_never(done)


def what_next(table: ProphetsTable) -> Events:
    match table.top:
        case None:
            return next_in_story(table)
        case turn.Turn(done=done):
            return next_in_turn(table, done)
        case breaks.Break(done=done):
            return next_in_break(table, done)
        case _:
            return []


_AT_ANY_TIME = (acts, skipping, cast, bumps, facts, cards, card_writing, pitches, motions, gifts, session)
_SETTING_UP = (world, world_details, casting)
_IN_A_TURN = (plan, turn, bid, call, auction, twist, answer, traits, rounds, intervention, narration, refresh)
_AT_A_BREAK = (breaks, recuperation, pause, feeding, advancement, rest, ending)

GAME = Game(
    key="prophets",
    title="Dark Prophets",
    blurb="Serve your God, make bold plans and twist your friends’. A story game with no game master.",
    opening=ProphetsRules(),
    procedures=(
        # A question that is due goes to its vote before play moves on.
        vote.AGENDA,
        vote.PROCEDURE,
        intervention.OPENING,
        traits.OBJECTING,
        refresh.MOVING,
        *(module.PROCEDURE for module in (*_AT_ANY_TIME, *_SETTING_UP, *_IN_A_TURN, *_AT_A_BREAK)),
        Procedure(advance=what_next),
    ),
    layout=layout,
    tell=tell,
    finished=ending.is_finished,
    options=OPTIONS,
    presets=PRESETS,
    scores=scores,
    follow_up=cards.follow_caption,
    bots_turn=skipping.bots_turn,
)
