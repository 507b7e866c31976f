"""Rotations as unit quaternions (w, x, y, z). Each function works along the last axis of its arrays."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


def normalised(vectors: Floats) -> Floats:
    lengths: Floats = np.sqrt((vectors * vectors).sum(-1, keepdims=True))
    return vectors / np.maximum(lengths, 1e-12)


def from_turn(turn: ArrayLike) -> Floats:
    """The rotation about the vector `turn`, by its length in radians."""
    vector = np.asarray(turn, dtype=np.float64)
    half_angle = np.linalg.norm(vector, axis=-1, keepdims=True) / 2
    return np.concatenate([np.cos(half_angle), normalised(vector) * np.sin(half_angle)], axis=-1)


def inverse(rotation: Floats) -> Floats:
    conjugate: Floats = rotation * np.array([1.0, -1.0, -1.0, -1.0])
    return conjugate


def multiply(second: Floats, first: Floats) -> Floats:
    """The rotation `first`, followed by `second`."""
    a, b, c, d = (second[..., part] for part in range(4))
    w, x, y, z = (first[..., part] for part in range(4))
    parts = [
        a * w - b * x - c * y - d * z,
        a * x + b * w + c * z - d * y,
        a * y - b * z + c * w + d * x,
        a * z + b * y - c * x + d * w,
    ]
    return np.stack(parts, axis=-1)


def slerp(start: Floats, end: Floats, progress: float | Floats) -> Floats:
    """Turn at a steady rate, the short way round."""
    cosine = (start * end).sum(-1, keepdims=True)
    end = np.where(cosine < 0, -end, end)
    angle = np.maximum(np.arccos(np.minimum(np.abs(cosine), 1.0)), 1e-6)
    return normalised(start * np.sin((1 - progress) * angle) + end * np.sin(progress * angle))


def _matrix_terms() -> Floats:
    """How each product of two of a quaternion's parts adds to each entry of its matrix."""
    left = multiply(np.eye(4)[:, None, None], np.eye(4)[None, None, 1:])
    turned = multiply(left, inverse(np.eye(4))[None, :, None])
    return turned[..., 1:].swapaxes(2, 3).reshape(16, 9)


_MATRIX_TERMS = _matrix_terms()


def to_matrix(rotation: Floats) -> Floats:
    products = (rotation[..., :, None] * rotation[..., None, :]).reshape(*rotation.shape[:-1], 16)
    matrices: Floats = (products @ _MATRIX_TERMS).reshape(*rotation.shape[:-1], 3, 3)
    return matrices


def from_matrix(matrix: Floats) -> Floats:
    """The quaternion of one 3×3 rotation matrix."""
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = matrix.tolist()
    # Every row is a multiple of the answer. The one with the largest diagonal entry is the most exact.
    multiples = [
        [1 + xx + yy + zz, zy - yz, xz - zx, yx - xy],
        [zy - yz, 1 + xx - yy - zz, xy + yx, xz + zx],
        [xz - zx, xy + yx, 1 - xx + yy - zz, yz + zy],
        [yx - xy, xz + zx, yz + zy, 1 - xx - yy + zz],
    ]
    best = multiples[max(range(4), key=lambda row: multiples[row][row])]
    length = math.hypot(*best)
    return np.array([part / length for part in best])
