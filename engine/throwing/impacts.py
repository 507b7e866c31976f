"""Finding a throw's impacts, for its sounds: each is a sharp change in a die's velocity."""

import numpy as np

from engine.felt.pieces import CHIP_RADIUS
from engine.throwing.launch import FELT_TO_WORLD, PassingDice
from engine.throwing.measures import REACH
from engine.throwing.placing import resting_dice, walls
from engine.throwing.quaternions import Floats
from engine.throwing.throw import FRAMES_PER_SECOND, ThrowRequest
from engine.throwing.track import SURFACES, Impact
from engine.throwing.track_header import MAX_IMPACTS

# Changes of velocity, in pixels a second.
_FAINTEST = 110
_LOUDEST = 1300


def find_impacts(
    request: ThrowRequest, motion: Floats, passing: list[PassingDice], gravity: float, first_frame: int
) -> tuple[Impact, ...]:
    """The impacts after `first_frame`, in order."""
    kicks = np.diff(motion[..., :3] * FELT_TO_WORLD, 2, axis=0) * FRAMES_PER_SECOND
    kicks[..., 2] += gravity / FRAMES_PER_SECOND
    kicks[:first_frame] = 0
    force = np.linalg.norm(kicks, axis=2)
    padded = np.pad(force, ((1, 1), (0, 0)))
    rows, dice = np.nonzero((force > _FAINTEST) & (force >= padded[:-2]) & (force > padded[2:]))
    # An impact between two frames is shared by both.
    whole = force[rows, dice] + np.maximum(padded[rows, dice], padded[rows + 2, dice])
    strengths = np.minimum(whole / _LOUDEST, 1.0)
    surfaces = _surfaces(request, motion, passing, rows + 1, dice, kicks[rows, dice])
    facts = (rows + 1) / FRAMES_PER_SECOND, dice, surfaces, strengths, motion[rows + 1, dice, 0]
    loudest = np.sort(np.argsort(-strengths)[:MAX_IMPACTS])
    return tuple(
        Impact(seconds, die, SURFACES[surface], strength, x)
        for seconds, die, surface, strength, x in zip(
            *(each[loudest].tolist() for each in facts), strict=True
        )
    )


def _surfaces(
    request: ThrowRequest,
    motion: Floats,
    passing: list[PassingDice],
    frames: np.typing.NDArray[np.intp],
    dice: np.typing.NDArray[np.intp],
    kicks: Floats,
) -> np.typing.NDArray[np.intp]:
    """For each impact, the place in SURFACES of the nearest thing that could have made it."""
    size = request.dice[0].size
    at = motion[frames, dice, :3]
    box = walls(request.tray, size)
    to_rail = np.min(
        [at[:, 0] - box.x, box.right - at[:, 0], at[:, 1] - box.y, box.bottom - at[:, 1]], axis=0
    )
    for block in request.blocks:
        beyond = np.maximum((block.x, block.y) - at[:, :2], at[:, :2] - (block.right, block.bottom))
        to_rail = np.minimum(to_rail, np.linalg.norm(np.maximum(beyond, 0), axis=1))
    fellows = motion[frames, :, :3]
    fellows[np.arange(len(dice)), dice] = np.inf
    resting = np.array([(die.x, die.y, die.size / 2) for die in resting_dice(request)]).reshape(-1, 3)
    others = [fellows, resting, *(other.centres(len(motion))[frames] for other in passing)]
    to_die = np.min([_nearest(at, group) for group in others], axis=0) - size * REACH
    stacks = np.array([(stack.x, stack.y, size / 2) for stack in request.stacks]).reshape(-1, 3)
    to_chips = _nearest(at, stacks) - CHIP_RADIUS
    # Friction is weaker than the bounce, so a low die that is kicked upwards has hit the felt.
    off_felt = (kicks[:, 2] > np.hypot(kicks[:, 0], kicks[:, 1])) & (at[:, 2] < size)
    to_felt = np.where(off_felt, -np.inf, size * REACH + 18)
    return np.asarray(np.argmin([to_felt, to_rail, to_die, to_chips], axis=0))


def _nearest(at: Floats, others: Floats) -> Floats:
    squares = sum(((others[..., axis] - at[:, None, axis]) * FELT_TO_WORLD[axis]) ** 2 for axis in range(3))
    return np.asarray(np.sqrt(np.min(squares, axis=1, initial=np.inf)))
