"""The difference between where a die was and where its new role has it, which shrinks to nothing."""

import math

import numpy as np

from engine.felt import quaternions
from engine.felt.orientation import Pose

_IDENTITY = np.eye(3)


class Gap:
    def __init__(self, pose: Pose, goal: Pose) -> None:
        self.x, self.y, self.height = pose.x - goal.x, pose.y - goal.y, pose.height - goal.height
        self.distance = math.hypot(self.x, self.y, self.height)
        w, *axis = quaternions.from_matrix(pose.rotation @ goal.rotation.T).tolist()
        sine = math.hypot(*axis)
        self.angle = 2 * math.atan2(sine, abs(w))
        x, y, z = (part / math.copysign(max(sine, 1e-9), w) for part in axis)
        self._across = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
        self._inwards = self._across @ self._across

    def added_to(self, pose: Pose, share: float) -> Pose:
        # Rodrigues' formula: with the axis known, it costs a tenth of a slerp.
        angle = self.angle * share
        turn = _IDENTITY + math.sin(angle) * self._across + (1 - math.cos(angle)) * self._inwards
        x, y, height = pose.x + self.x * share, pose.y + self.y * share, pose.height + self.height * share
        return Pose(x, y, height, turn @ pose.rotation)
