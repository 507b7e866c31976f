"""What a bump does to a die's yaw, in whole numbers, because it is part of the table's state."""

# The yaw that a die gains by rolling over the edge between each face and the next.
_TURN_DEGREES = {1: 0, 2: 90, 3: 0, 4: 270, 5: 0, 6: 0}


def tipped_yaw(face: int, yaw: int) -> int:
    """The yaw of a die that showed `face`, once it has tipped to the next face."""
    return (yaw + _TURN_DEGREES[face]) % 360
