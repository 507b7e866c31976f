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
    angle = np.maximum(np.sqrt((vector * vector).sum(-1, keepdims=True)), 1e-12)
    return np.concatenate([np.cos(angle / 2), vector * (np.sin(angle / 2) / angle)], axis=-1)


def inverse(rotation: Floats) -> Floats:
    conjugate: Floats = rotation * np.array([1.0, -1.0, -1.0, -1.0])
    return conjugate


def _product_terms() -> Floats:
    """How each product of a part of one quaternion and a part of another adds to each part of theirs."""
    terms = np.zeros((4, 4, 4))
    terms[0] = terms[:, 0] = np.eye(4)
    for i, j, k in ((1, 2, 3), (2, 3, 1), (3, 1, 2)):
        terms[i, i, 0], terms[i, j, k], terms[j, i, k] = -1, 1, -1
    return terms.reshape(16, 4)


_PRODUCT_TERMS = _product_terms()


def multiply(second: Floats, first: Floats) -> Floats:
    """The rotation `first`, followed by `second`."""
    products = second[..., :, None] * first[..., None, :]
    return np.asarray(products.reshape(*products.shape[:-2], 16) @ _PRODUCT_TERMS)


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
