"""A newcomer who moves just as the ghost hand does gets the throw that it shows."""

import pygame

from game.screens.table.tips import LOOP_SECONDS, hand_pose
from tests.game.kiosk.visitors import by_touch

FRAME = 1 / 60


def copy_the_ghost(stand, tip):
    start, end = map(pygame.Vector2, tip.gesture)
    poses = (
        hand_pose(frame * FRAME / LOOP_SECONDS, tip.flick) for frame in range(round(LOOP_SECONDS / FRAME))
    )
    path = [start.lerp(end, share) for share, closed in poses if closed]
    for phase, at in zip(["down", *["move"] * (len(path) - 2), "up"], path, strict=True):
        stand.touch(phase, at, dt=FRAME)
    stand.wait(4)


def test_in_the_guided_story(open_stand):
    stand = open_stand(dt=0.5)
    stand.begin()
    stand.play(by_touch, steps=2)
    assert stand.next_step().skill == "Throw"
    stand.wait(3)
    copy_the_ghost(stand, stand.screen.ghost._hand.current)
    assert stand.screen.guide.learnt.has(1, "Throw")


def test_in_the_challenge(open_stand):
    stand = open_stand(dt=0.5)
    stand.choose("30-second challenge")
    copy_the_ghost(stand, stand.screen.ghost._hand.current)
    assert stand.screen.felt.shown.rules.throws == 1
