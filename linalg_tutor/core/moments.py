"""The mean and scatter of many rows, gathered in one pass and mergeable across blocks."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from .arithmetic import Array

FLOAT32_ERROR = 3e-7  # relative error that a float32 product of one block is allowed


@dataclass(frozen=True)
class Moments:
    """`scatter` is (X − mean)ᵀ(X − mean). `error` is its rounding, relative to its diagonal."""

    count: int
    mean: Array
    scatter: Array
    error: float = 0.0

    @np.errstate(all="ignore")
    def merge(self, other: "Moments") -> "Moments":
        """The moments of both groups: their scatters, plus the scatter between their means."""
        count = self.count + other.count
        gap = other.mean - self.mean
        between = np.outer(gap, gap * (self.count * other.count / count))
        mean = self.mean + gap * (other.count / count)
        scatter = self.scatter + other.scatter + between
        return Moments(count, mean, scatter, max(self.error, other.error))

    def perpendicular_to(self, m: Array) -> "Moments":
        """The moments of x − (x·m)m, for a unit vector m."""
        along = self.scatter @ m
        half = np.outer(along - m * (along @ m) / 2, m)
        scatter = self.scatter - half - half.T
        shrunk = self.scatter.trace() / max(scatter.trace(), 1e-300)  # the rounding has not shrunk
        error = min(self.error * shrunk, 1.0)
        return Moments(self.count, self.mean - m * (self.mean @ m), scatter, error)


@np.errstate(all="ignore")  # the caller looks for NaN and overflow in the result
def gather(blocks: Iterable[Array], float32: bool) -> Moments:
    """One pass over the blocks. With `float32`, the products use it wherever that is safe.

    Each block is shifted by its own rough mean before it is multiplied, so an offset, a drift or
    sorted rows cost no accuracy. The exact means are put right at the end, in float64.
    """
    counts: list[int] = []
    means: list[Array] = []
    leftovers: list[Array] = []  # each block's mean, less the rough mean that was subtracted
    scatter = buffer = np.empty(0)
    error = 0.0
    for block in blocks:
        if not counts:
            scatter = np.zeros((block.shape[1],) * 2)
        if len(buffer) < len(block):
            buffer = np.empty(block.shape, np.float32 if float32 else np.float64)
        shift, shifted, product = _multiply(block, buffer)
        if float32 and not _trustworthy(shifted, product):
            float32, buffer = False, np.empty(buffer.shape)
            shift, shifted, product = _multiply(block, buffer)
        error = FLOAT32_ERROR if float32 else error
        scatter += product
        leftover = _column_means(shifted)
        counts.append(len(block))
        leftovers.append(leftover)
        means.append(shift + leftover)

    weights = np.array(counts, dtype=float)[:, None]
    offsets = np.array(means) - means[0]  # exactly zero for a constant feature
    centre = (weights * offsets).sum(axis=0) / weights.sum()
    between, within = offsets - centre, np.array(leftovers)
    scatter += np.vstack([between, within]).T @ np.vstack([weights * between, -weights * within])
    return Moments(sum(counts), means[0] + centre, scatter, error)


def _multiply(block: Array, buffer: Array) -> tuple[Array, Array, Array]:
    """The rough mean, the block less that, and the product of the result with itself."""
    sample = block[:: max(1, len(block) // 61)].astype(np.float64)
    shift = (sample[0] + (sample - sample[0]).mean(axis=0)).astype(buffer.dtype)
    shifted = np.subtract(block, shift, out=buffer[: len(block)], dtype=buffer.dtype)
    return shift, shifted, shifted.T @ shifted


def _column_means(block: Array) -> Array:
    return np.asarray(np.ones(len(block), block.dtype) @ block / np.float64(len(block)))


def _trustworthy(shifted: Array, product: Array) -> bool:
    """Did float32 neither overflow, underflow nor drift?

    Data with few distinct values rounds the same way again and again, which random data does
    not. So some of the sums of squares are done again in float64, and compared.
    """
    squares = product.diagonal()
    if not np.isfinite(squares).all() or squares.max() > 1e36:
        return False
    tiny = squares < 1e-24
    if tiny.any() and shifted[:, tiny].any():
        return False
    probe = shifted[:, :16].astype(np.float64)
    exact = np.einsum("ij,ij->j", probe, probe)
    drift = np.abs(squares[:16] - exact) / np.where(exact > 0, exact, 1)
    return bool(drift.mean() < FLOAT32_ERROR)
