"""Dice of every shape, drawn in any pose."""

from game.art.dice.drawing import DiePose, DrawnDie, die_icon, moving_dice, resting_die
from game.art.dice.shadow import ShadowMemory

__all__ = ["DiePose", "DrawnDie", "ShadowMemory", "die_icon", "moving_dice", "resting_die"]
