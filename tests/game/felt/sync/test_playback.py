"""Throws, bumps and payouts under rules, as a round of Dark Prophets shows them."""

from contextlib import closing
from functools import cache
from itertools import pairwise
from random import Random

import pygame
import pytest
from msgspec.structs import replace

import assets
from engine.bots import Bot
from engine.chips import BANK, ChipsMoved
from engine.dice import DiceThrown
from engine.felt.pieces import Box
from engine.fold import apply_all
from engine.handling import MoveChips
from engine.prophets.bumps import Bump, FinishBumping
from engine.prophets.payment import Payment
from engine.prophets.state import STAKES, plot_pile, rewards_pile
from engine.prophets.turns.rounds import Round
from engine.rolls import plain_throw
from engine.simulation import self_play
from engine.takeback import AnswerTakeBack, AskTakeBack
from engine.throwing.thrower import throw
from engine.throwing.track import decode
from game.art.palette import GOLD
from game.felt.input.drop import HOW_TO_THROW
from game.felt.render import pieces
from game.felt.scene import Prop
from game.prompts.prompt import GamePrompts, Prompt
from game.prompts.targets import Lift, Target
from net.in_process import device_named
from net.session import Reset
from tests.engine.prophets.staging import Stage
from tests.game.driving import press
from tests.game.felt.sitting import Sitting

ADA, BO = 1, 2
OPEN_FELT = (120, 160)


class Plain(GamePrompts):
    """Only what the felt needs of a game: dice that take a chip, and a place that refuses one."""

    mood, rack = "occult", ("plot", "rewards")

    def prompt(self, at):
        return Prompt("")

    def targets(self, at, lift):
        def bump(die):
            box = Box(die.x - 24, die.y - 30, 48, 48)
            return Target(box, "Bump", lambda _: at.send(ADA, Bump(die.id, Payment(1)), lift.stack))

        refusing = Target(at.table.felt.layout.place(BO), "Give", refusal="No gifts now.")
        return [*map(bump, at.table.felt.loose_dice(ADA)), refusing] if lift.pile else []


@cache
def before_a_round():
    games = (self_play("prophets", 2, Bot(assets.deck, Random(seed)), Random(seed)) for seed in range(2, 30))
    tables = (table for game in games for _, table in game)
    rounds = (table for table in tables if isinstance(table.top, Round) and not table.top.thrown)
    table = next(table for table in rounds if len(table.felt.loose_dice(ADA)) >= 3)
    for seat, name in ((ADA, "Ada"), (BO, "Bo")):
        table = table.with_seat(seat, name=name, bot=False, device=device_named(name))
    return apply_all(table, [ChipsMoved(BANK, pile, 3) for pile in (STAKES, plot_pile(ADA), plot_pile(BO))])


class Duel(Sitting):
    """Ada's window. Her dice come up as `faces` says, and Bo's are all 1s."""

    def __init__(self, faces, bumps=False, **terms):
        table = before_a_round()
        for seat in (BO,) if bumps else (ADA, BO):
            table = table.with_seat(seat, habits=("never-bump",))
        self.faces, self.seconds = faces, {}
        super().__init__("prophets", table=table, view=Plain(), thrower=self.loaded, **terms)
        self.bo = self.room.join("Bo")
        self.start = self.table

    def loaded(self, request):
        seat = request.dice[0].seat
        faces = [*(self.faces if seat == ADA else ()), *[1] * len(request.dice)]
        dice = tuple(replace(die, face=face) for die, face in zip(request.dice, faces, strict=False))
        tumble = throw(replace(request, dice=dice))
        self.seconds[seat] = decode(tumble.track).seconds
        return tumble

    def throw_both(self):
        self.bo.submit(BO, plain_throw(self.table, BO))
        press(self.app, "r")


@pytest.fixture
def moving(monkeypatch):
    """The dice that each frame draws in motion."""
    frames, draw = [], pieces.moving_dice
    monkeypatch.setattr(
        pieces, "moving_dice", lambda poses, *rest: frames.append(poses) or draw(poses, *rest)
    )
    return frames


@pytest.mark.parametrize("rate", [10, 60])
def test_no_result_shows_before_the_dice_stop_and_then_faces_log_and_payout_agree(rate, moving):
    with closing(Duel([6, 6, 2])) as ada:
        ada.throw_both()
        thrown_at, rewards, counts = ada.app.now, rewards_pile(ADA), []
        assert ada.table.count(rewards) == ada.start.count(rewards) + 2
        while ada.felt.busy:
            ada.step(dt=1 / rate)
            won = ada.felt.shown.count(rewards) - ada.start.count(rewards)
            if won and not any(counts):
                assert not moving[-1]
                assert ada.app.now - thrown_at > max(ada.seconds.values()) - 0.3
            if ada.app.now - thrown_at < min(ada.seconds.values()) - 0.4:
                assert ada.felt.shown == ada.start
            counts.append(won)
        assert sorted(set(counts)) == [0, 2]
        assert ada.felt.shown == ada.table
        ada.settle()
        assert ada.heard.names.count("rake") == 1
        ada.assert_drawn_as_a_newcomer_sees_it()


def test_two_throws_tumble_at_once(moving):
    with closing(Duel([2])) as ada:
        ada.throw_both()
        ada.wait(0.3, 0.1)
        assert len(moving[-1]) == len(ada.start.felt.dice)


def test_dice_leave_the_hand_with_no_jump_or_pause_though_the_track_is_late(moving, monkeypatch):
    with closing(Duel([2])) as ada:
        start = ada.start.felt.loose_dice(ADA)[0].at
        ada.carry(start, (150, 330))
        ada.move((150, 330), (240, 330), frames=9)
        first = len(moving) - 1
        with monkeypatch.context() as patch:
            patch.setattr(ada.session, "poll", list)
            ada.step(ada.event("up", (250, 330)))
            ada.wait(3 / 60)
        ada.wait(6 / 60)
        middles = [sum(die.x for die in frame) / len(frame) for frame in moving[first:]]
        assert all(4 < after - before < 18 for before, after in pairwise(middles))


def test_restacking_stays_live_while_dice_tumble():
    with closing(Duel([6, 6, 6])) as ada:
        ada.throw_both()
        stack = ada.table.felt.stacks_of(plot_pile(BO))[0]
        ada.bo.submit(BO, MoveChips(stack.id, 2, 860, 160))
        ada.drag(ada.table.felt.stacks_of(plot_pile(ADA))[0].at, OPEN_FELT)
        ada.wait(0.3, 0.1)
        assert ada.felt.shown.count(STAKES) == ada.start.count(STAKES)
        for x, y in (OPEN_FELT, (860, 160)):
            assert ada.bounds_of_colour("plot", (x - 40, y - 40, 80, 80)).collidepoint(x, y)
        ada.assert_drawn_as_a_newcomer_sees_it()


def test_a_bump_takes_one_chip_whatever_is_held_and_tips_the_die(moving):
    with closing(Duel([4], bumps=True)) as ada:
        ada.throw_both()
        ada.settle()
        die, stack = ada.table.felt.loose_dice(ADA)[0], ada.table.felt.stacks_of(plot_pile(ADA))[0]
        ada.drag(stack.at, (die.x + 34, die.y), hold=0.3)
        moving.clear()
        ada.wait(0.2)
        assert all(len(frame) == 1 for frame in moving)
        assert ada.table.felt.die(die.id).face == 5
        assert ada.table.count(plot_pile(ADA)) == ada.start.count(plot_pile(ADA)) - 1
        ada.assert_drawn_as_a_newcomer_sees_it()


def test_a_take_back_and_a_reset_land_cleanly():
    with closing(Duel([4], bumps=True)) as ada:
        ada.throw_both()
        ada.step()
        die = ada.table.felt.loose_dice(ADA)[0]
        for seat, command in (
            (ADA, Bump(die.id, Payment(1))),
            (ADA, AskTakeBack(1)),
            (BO, AnswerTakeBack(True)),
        ):
            ada.room.move(command, seat)
        ada.assert_drawn_as_a_newcomer_sees_it()
        assert ada.felt.shown.felt.die(die.id) == die
        ada.room.move(Bump(die.id, Payment(2)), ADA)
        ada.step()
        ada.felt.receive(Reset(ada.table))
        assert ada.felt.shown == ada.table and not ada.felt.busy
        ada.assert_drawn_as_a_newcomer_sees_it()


def test_a_wrong_drop_or_another_players_piece_says_why_and_changes_nothing():
    with closing(Duel([2])) as ada:
        felt = ada.table.felt
        ada.drag(felt.stacks_of(plot_pile(ADA))[0].at, felt.layout.place(BO).centre)
        assert ada.felt.remarks == ["No gifts now."]
        ada.drag(felt.stacks_of(plot_pile(BO))[0].at, OPEN_FELT)
        assert ada.felt.remarks == ["Those chips are Bo’s."]
        ada.drag(felt.loose_dice(BO)[0].at, OPEN_FELT)
        assert ada.felt.remarks == ["Those dice are Bo’s."]
        assert ada.table == ada.start
        ada.assert_drawn_as_a_newcomer_sees_it()


def test_hot_seat_pieces_answer_for_their_own_seat():
    table = before_a_round().with_seat(BO, device=device_named("Ada"))
    with closing(Sitting("prophets", table=table, view=Plain())) as both:
        starts = [table.felt.loose_dice(seat)[0].at for seat in (ADA, BO)]
        for phase, drift in (("down", 0), ("move", 40), ("up", 60)):
            both.step(*(both.event(phase, (x + drift, y), hand) for hand, (x, y) in enumerate(starts)))
        both.settle()
        events = [event for move in both.session.moves() for event in move.events]
        assert [event.seat for event in events if isinstance(event, DiceThrown)][-2:] == [ADA, BO]


def test_with_reduced_motion_nothing_tumbles_or_flies(moving):
    with closing(Duel([6, 6, 2], calm=True)) as ada:
        ada.throw_both()
        ada.wait(1.2, 0.1)
        assert not any(moving)
        assert ada.felt.shown == ada.table
        ada.assert_drawn_as_a_newcomer_sees_it()


def test_a_window_never_falls_far_behind_bots_that_do_not_wait():
    game, chance, witnessed = "prophets", Random(3), []
    bot = Bot(assets.deck, chance)
    table = next(table for _, table in self_play(game, 3, bot, chance) if table.felt.dice)
    view = Plain()
    view.witness = lambda at, event: witnessed.append(event)
    with closing(Sitting(game, table=table, view=view, size=(640, 360))) as watcher:
        watcher.room.pace, history = 0, []
        for _ in range(80):
            watcher.step(dt=0.2)
            history.append(watcher.table.moves)
            assert watcher.felt.shown.moves >= (history[-45] if len(history) >= 45 else 0)
        assert history[-1] > table.moves + 30
        assert any(isinstance(event, ChipsMoved | DiceThrown) for event in witnessed)


def test_a_bump_by_keys_alone():
    with closing(Duel([4], bumps=True)) as ada:
        ada.throw_both()
        ada.settle()
        ada.screen.ui.focus(f"Ada: {ada.table.count(plot_pile(ADA))} Plot")
        press(ada.app, "return", "tab", "return")
        assert ada.table.felt.loose_dice(ADA)[0].face == 5


def test_reaching_for_dice_keeps_the_roll_and_scoops_them_up_once_another_is_owed():
    with closing(Duel([5], bumps=True)) as ada:
        ada.screen.prompts.dice_lifted = lambda at, seat: at.send(seat, FinishBumping())
        ada.throw_both()
        ada.settle()
        ada.press(ada.table.felt.loose_dice(ADA)[0].at)
        ada.wait(0.3, 0.1)
        assert set(ada.table.top.to_throw) == {ADA, BO}
        assert ada.felt.holding


def test_owed_dice_that_are_set_down_stay_unrolled_with_a_hint_and_a_timid_flick_throws_them():
    with closing(Duel([5])) as ada:
        x, y = (dice := ada.table.felt.loose_dice(ADA))[0].at
        ada.drag((x, y), (x + 90, y))
        assert (ada.table.felt.loose_dice(ADA), ada.felt.remarks) == (dice, [HOW_TO_THROW])
        ada.assert_drawn_as_a_newcomer_sees_it()
        ada.flick((x, y), (x + 70, y), frames=12)
        assert ADA not in ada.table.top.to_throw


@pytest.mark.parametrize("players", [4, 8])
def test_no_pile_covers_a_roles_badge(players):
    def words(rewards):
        table = Stage(players).plan().to_round().table.with_seat(ADA, device=device_named("Ada"))
        table = apply_all(table, [ChipsMoved(BANK, pile(ADA), rewards) for pile in (plot_pile, rewards_pile)])
        with closing(Sitting("prophets", table=table)) as ada:
            place = table.felt.layout.place(ADA)
            ada.screen.moments.skip_all()
            ada.picture()
            badge = ada.app.surface.subsurface(ada.felt.rect_of(Box(place.x + 10, place.y + 46, 76, 12)))
            return pygame.mask.from_threshold(badge, GOLD, (25, 25, 25)).count()

    assert words(1) == words(25) > 300


def test_a_card_is_dragged_to_a_target_and_otherwise_slides_home():
    lifts, box = [], Box(60, 130, 120, 60)
    card = Prop("card", box, lambda surface, rect, _: surface.fill("white", rect), dragged_by=ADA)
    view = Plain()
    view.targets = lambda at, lift: [Target(Box(700, 130, 200, 60), "Play it", lifts.append)]
    with closing(Sitting("prophets", table=before_a_round(), view=view)) as ada:
        ada.screen.board.props = lambda at: [card]
        ada.screen.refresh()
        ada.app.step()
        ada.drag(box.centre, (400, 160))
        assert (lifts, ada.felt.remarks) == ([], ["Drop it on a lit place: Play it"])
        ada.settle()
        ada.carry(box.centre, (690, 160))
        assert ada.app.surface.get_at(ada.felt.rect_of(box).center) != (255, 255, 255)
        ada.release((690, 160))
        assert lifts == [Lift(ADA, prop="card")]
        ada.assert_drawn_as_a_newcomer_sees_it()
