"""Dice of every shape, drawn in any pose."""

from game.art.dice.drawing import DiePose, DrawnDie, die_icon, moving_dice, resting_die

__all__ = ["DiePose", "DrawnDie", "die_icon", "moving_dice", "resting_die"]
