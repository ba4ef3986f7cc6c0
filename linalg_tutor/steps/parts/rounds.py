"""Power iteration on one vector: multiply, rescale, repeat."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...core.arithmetic import DECIMALS, EPSILON, Arithmetic, Array, to_decimals

MOST_ROUNDS = 1000
TOLERANCE = 1e-13


@dataclass(frozen=True)
class Round:
    """x, its product Ax, the factor that Ax is divided by, and how near x is to an eigenvector."""

    x: Array
    product: Array
    scale: Any
    estimate: float
    residual: float

    def has_converged(self, noise: float) -> bool:
        """The estimate can stand still long before x does, so only the residual is trusted."""
        return self.residual <= max(TOLERANCE * abs(self.estimate), noise)


def length(x: Array) -> float:
    return math.hypot(*x)  # it neither overflows nor underflows


def largest_at(y: Array) -> int:
    sizes = np.abs(to_decimals(y))
    return int((sizes >= sizes.max() * (1 - 1e-9)).argmax())


def rounds_of(A: Array, x: Array, norm: str, arithmetic: Arithmetic = DECIMALS) -> Iterator[Round]:
    """Rounds without end, unless Ax = 0. `norm` is "max" (largest entry) or "2" (length)."""
    while True:
        y = arithmetic.tidy(A @ x)
        scale = y[largest_at(y)] if norm == "max" else length(y)
        yield Round(x, y, scale, *_judge(to_decimals(x), to_decimals(y)))
        if scale == 0:
            return
        x = arithmetic.tidy(y / scale)


def _judge(x: Array, y: Array) -> tuple[float, float]:
    """The Rayleigh quotient λ = x·Ax / x·x, and the residual ‖Ax − λx‖ / ‖x‖."""
    size = length(x)
    v, Av = x / size, y / size
    estimate = float(v @ Av)
    return estimate, length(Av - estimate * v)


def rounding_along(C: Array, v: Array) -> float:
    """How much of vᵀCv can be rounding error, for a product such as AᵀA."""
    return float(EPSILON * (np.abs(v) @ np.sqrt(np.abs(C.diagonal()))) ** 2)


def without(found: Array, x: Array) -> Array:
    """x less its share of the orthonormal columns already found."""
    for _ in range(2):  # the second pass removes the rounding of the first
        x = x - found @ (found.T @ x)
    return x


def random_start(found: Array) -> Array:
    """A seeded random direction. All-ones won't do: it is often an eigenvector already."""
    x = without(found, np.random.default_rng(9 + found.shape[1]).standard_normal(len(found)))
    return x / math.copysign(length(x), x[0])


def deflate(C: Array, eigenvalue: float, found: Array) -> Array:
    """C − λvvᵀ for the last v found. It has the same eigenvectors, with this λ replaced by 0."""
    v = found[:, -1]
    return without(found, without(found, C - eigenvalue * np.outer(v, v)).T)
