"""The camera's and the lamp's directions. The world has x to the right, y away and z up."""

import math

import numpy as np

from engine.throwing.measures import COS_TILT, SIN_TILT

VIEW = np.array([[1, 0, 0], [0, -COS_TILT, -SIN_TILT], [0, -SIN_TILT, COS_TILT]])
"""World to view. Its rows point right on the screen, down the screen and at the viewer."""

LAMP = np.array([-0.42, 0.28, 0.88]) / math.hypot(0.42, 0.28, 0.88)
"""The direction of the lamp."""

SHADOW_SLANT = (float(-LAMP[0] / LAMP[2]), float(COS_TILT * LAMP[1] / LAMP[2]))
"""How far right and down the screen a shadow moves for each unit of height."""
