"""Disconnect from briefing to debrief: whenever a procedure ends, this says which comes next."""

from engine.disconnect import debrief, keeping, pegging
from engine.disconnect.layout import layout
from engine.disconnect.options import OPTIONS
from engine.disconnect.roles import bots_turn, next_to_play, pause_reason, still_in
from engine.disconnect.scenario import (
    aspects,
    declaring,
    fifteen,
    first_player,
    opening,
    picking,
    promises,
    skill_tests,
    winning,
)
from engine.disconnect.setting_up import briefing, casting, experience, mission
from engine.disconnect.state import KITTY, DisconnectRules, DisconnectTable, ScenarioState, scores
from engine.disconnect.story import tell
from engine.felt.pieces import Die, Stack
from engine.procedure import Events, Game, Procedure, own_pieces_only
from engine.records import Refusal, SeatId


def what_comes_next(table: DisconnectTable) -> Events:
    rules = table.rules
    if table.stack:
        return []
    if rules.champion:
        return debrief.begin(table)
    if not rules.underway:
        return [briefing.BriefingBegan()]
    if rules.play is None or rules.play.over:
        return picking.begin(table)
    return _scenario(table, rules.play)


def _scenario(table: DisconnectTable, play: ScenarioState) -> Events:
    if champion := pegging.past_the_target(table):
        return winning.win(table, champion, mission=True)
    if not play.first:
        return _scenario_test(table, play)
    seat = next_to_play(table)
    if len(still_in(table)) <= 1 or not seat:
        return winning.win_scenario(table)
    return _turn(table, play, seat)


def _scenario_test(table: DisconnectTable, play: ScenarioState) -> Events:
    """Everyone rolls until somebody has a Success. Most Successes plays first."""
    seats = tuple(seat for seat in table.playing if play.find_entrant(seat))
    if not seats:
        return winning.win_scenario(table)
    if not any(play.entrant(seat).pool for seat in seats):
        return [opening.ScenarioTestBegan(seats, opening=True)]
    return first_player.begin(table, seats)


def _turn(table: DisconnectTable, play: ScenarioState, seat: SeatId) -> Events:
    """A player does the one thing that applies."""
    entrant = play.entrant(seat)
    if entrant.unused:
        return [aspects.AspectAsked(seat)]
    if not entrant.pool:
        return opening.begin_turn(table, seat)
    return [declaring.DeclaringBegan(seat)]


_AT_ANY_TIME = (keeping, casting, mission, experience, fifteen, promises, pegging)
_IN_TURN = (briefing, picking, opening, first_player, aspects, declaring, skill_tests, winning, debrief)


def may_move(table: DisconnectTable, seat: SeatId, piece: Stack | Die) -> Refusal | None:
    """Anyone may reach into the Kitty."""
    return None if isinstance(piece, Stack) and piece.pile == KITTY else own_pieces_only(table, seat, piece)


GAME = Game(
    key="disconnect",
    title="Disconnect",
    blurb="Rival corporate Agents, in scenes that their own dice create.",
    opening=DisconnectRules(),
    procedures=(
        *(module.PROCEDURE for module in _AT_ANY_TIME + _IN_TURN),
        Procedure(advance=what_comes_next),
    ),
    layout=layout,
    tell=tell,
    may_move=may_move,
    options=OPTIONS,
    scores=scores,
    bots_turn=bots_turn,
    pause_reason=pause_reason,
    finished=lambda table: isinstance(table.top, debrief.Debrief),
)
