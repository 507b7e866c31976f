"""Disconnect on the felt."""

from collections.abc import Sequence
from dataclasses import replace

import pygame

from engine.disconnect.keeping import tray_dice
from engine.disconnect.layout import middle_of
from engine.disconnect.roles import opposable
from engine.disconnect.scenario.promises import ShareOffered
from engine.disconnect.scenario.skill_tests import SkillTest, dice_for
from engine.felt.pieces import Box
from engine.records import Event
from game.app import App
from game.boards.board import Board
from game.boards.disconnect import dossier, kept_dice, pegs, pools, promises
from game.boards.disconnect.hand import hand_prop
from game.boards.stage import stage_prop
from game.felt.scene import Prop
from game.prompts.context import Context
from game.prompts.disconnect.prompts import DisconnectPrompts
from game.prompts.disconnect.scenario import skill_tests
from game.prompts.disconnect.scenario.dossier import HAND_PROP, hand_box
from game.prompts.wording import dice

_STAGE_HEIGHT = 120


class DisconnectBoard(Board[DisconnectPrompts]):
    """Lays the cribbage board, the Pools, the Dossier and the hand for a test, and moves the pegs."""

    def __init__(self, app: App, prompts: DisconnectPrompts) -> None:
        super().__init__(app, prompts)
        self._pegs = pegs.FrontPegs()

    def props(self, at: Context) -> Sequence[Prop]:
        board = pegs.board_of(at)
        self._pegs.follow(board, still=self.app.settings.reduced_motion)
        laid = [pegs.board_prop(at, board), pools.kitty_prop(at)]
        laid += [*dossier.scenario_prop(at), *pools.result_props(at)]
        for place in at.table.felt.layout.places:
            laid += [*pools.place_props(at, place), *promises.props(at, place)]
        held = self._hand_and_cards(at)
        hand_shown, beat = any(prop.key == HAND_PROP for prop in held), self.prompts.beat(at)
        if hand_shown or all(die.kept for die in tray_dice(at.table)):
            laid += [stage_prop(at, beat, _stage_box(at, hand_shown), "corporate")] if beat else []
        elif beat and (beat.entry or beat.typing) and at.table.felt.layout.tray == middle_of(at.table).tray:
            # Dice have the tray, and nobody needs the Dossier until they have landed. An opening has both.
            held = [stage_prop(at, replace(beat, note=""), middle_of(at.table).dossier, "corporate")]
        return [*laid, *held, *kept_dice.props(at, self.prompts.turn_draft(at))]

    def _hand_and_cards(self, at: Context) -> list[Prop]:
        top = at.table.top
        if draft := self.prompts.test_draft(at):
            test, movable = draft.test, bool(opposable(at.table, draft.seat))
            hand = hand_prop(
                at, draft.seat, test.skill, test.aspect, draft.summary, draft.go, movable=movable
            )
            return [hand, *dossier.card_props(at, draft.picking)]
        if isinstance(top, SkillTest) and (defence := skill_tests.picking(at, top)):
            heading = f"{dice(dice_for(at.table, defence.seat, top.skill, 0))} against {top.challenger.dice}"
            return [hand_prop(at, defence.seat, top.skill, 0, heading), *dossier.card_props(at, defence)]
        return dossier.card_props(at, None)

    def witness(self, at: Context, event: Event) -> None:
        if isinstance(event, ShareOffered) and event.offer.taker in at.seats:
            self.app.sounds.play("ping")

    def update(self, dt: float) -> bool:
        return self._pegs.update(dt)

    def draw_over(self, surface: pygame.Surface, felt: pygame.Rect, scale: float) -> None:
        self._pegs.draw(surface, felt, scale)


def _stage_box(at: Context, hand_shown: bool) -> Box:
    """Low in the tray, between any sorted roll and any hand."""
    tray = middle_of(at.table).tray
    top = tray.y + (pools.RESULT_HEIGHT if pools.result_props(at) else 0)
    bottom = hand_box(at).y if hand_shown else tray.bottom
    height = min(_STAGE_HEIGHT, bottom - top)
    return Box(tray.x, bottom - height, tray.width, height)
