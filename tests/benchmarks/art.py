"""What the pictures cost at 1080p, in processor time: a frame's tumbling dice, and a cloth with no cache."""

import time

import numpy as np
import pygame

from engine.dice_looks import RESIN_LOOKS
from game.art.cache import STORE
from game.art.cloth import cloth
from game.art.dice import DiePose, moving_dice

SCALE = 1.5
DICE = 12
FRAMES = 400


def run() -> dict:
    screen, table = pygame.Surface((1920, 1080), 0, 32), pygame.Surface((1920, 1080), 0, 32)
    chance = np.random.default_rng(1)
    blits, frames = [], []
    for _ in range(FRAMES):
        poses = [_pose(chance, RESIN_LOOKS[die % len(RESIN_LOOKS)]) for die in range(DICE)]
        blits.append(_milliseconds(screen.blit, table))
        frames.append(_milliseconds(_draw, screen, poses))
    STORE.clear()
    cloth.cache_clear()
    blit, (p50, p99) = float(np.median(blits)), np.percentile(frames, (50, 99)).tolist()
    figures = {
        "blit_ms": blit,
        "dice_p50_ms": p50,
        "dice_p99_ms": p99,
        "dice_p50_blits": p50 / blit,
        "cloth_cold_ms": _milliseconds(cloth, "occult", SCALE),
    }
    return {name: round(figure, 2) for name, figure in figures.items()}


def _pose(chance, colour):
    turn = np.linalg.qr(chance.normal(size=(3, 3)))[0]
    x, y, height = chance.uniform((100, 150, 30), (1400, 850, 100))
    return DiePose(turn * np.linalg.det(turn), x, y, height, colour=colour)


def _draw(screen, poses):
    dice = moving_dice(poses, SCALE)
    screen.fblits([die.shadow for die in dice] + [die.body for die in dice])


def _milliseconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return (time.process_time() - start) * 1000
