"""The camera's tilt and a die's proportions, shared by physics and drawing."""

import math

from engine.felt.pieces import TILT_DEGREES

SIN_TILT = math.sin(math.radians(TILT_DEGREES))
COS_TILT = math.cos(math.radians(TILT_DEGREES))

REACH = 0.67
"""A flat die, however it is turned, fits in a circle of this radius, as a share of its size."""
