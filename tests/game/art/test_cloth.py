from typing import get_args

import numpy as np
import pygame
import pytest

from game.art.cloth import RAIL, backdrop, cloth
from game.art.palette import PARCHMENT
from game.colours import Mood


def luminance(colours):
    return (np.asarray(colours) / 255) ** 2.2 @ (0.2126, 0.7152, 0.0722)


@pytest.mark.parametrize("scale", [0.3, 1, 1.37])
def test_the_cloth_fills_the_table_with_the_felt_inside_the_rail(scale):
    table = cloth("occult", scale)
    assert table.get_size() == (round(1020 * scale), round(640 * scale))
    assert not table.get_flags() & pygame.SRCALPHA
    rail, felt = (table.get_at((round(x * scale), round(250 * scale))) for x in (RAIL / 2, RAIL + 4))
    assert rail.r > rail.g
    assert felt.g > felt.r


@pytest.mark.parametrize("mood", get_args(Mood))
def test_pale_text_stands_out_from_the_cloth_and_its_ornament(mood):
    felt = pygame.surfarray.array3d(cloth(mood, 1))[20:-20, 20:-20]
    brightest = np.percentile(luminance(felt), 99)
    assert (luminance(PARCHMENT) + 0.05) / (brightest + 0.05) > (3 if mood == "casino" else 4.5)


def test_the_corporate_cloth_is_cold():
    red, green, blue, _ = pygame.transform.average_color(cloth("corporate", 1))
    assert blue > green > red


@pytest.mark.parametrize("size", [(1, 1), (333, 901), (1280, 720)])
def test_the_backdrop_fills_any_window(size):
    assert backdrop(size).get_size() == size
    assert pygame.surfarray.array_green(backdrop(size)).min() > 0
