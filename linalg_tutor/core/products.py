"""AᵀA for every kind of matrix that a step can be given."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .arithmetic import EPSILON, Array, Matrix, is_exact, is_small, is_sparse
from .memory import require_memory


class SparseGram:
    """AᵀA for sparse A. It would be nearly full, so it is applied as Aᵀ(Ax) and never formed."""

    def __init__(self, A: Any) -> None:
        self.A, self.At = A.tocsr(), A.T.tocsr()
        self.shape, self.dtype = (A.shape[1],) * 2, A.dtype

    def __matmul__(self, block: Array) -> Array:
        return np.asarray(self.At @ (self.A @ block))

    def __truediv__(self, number: float) -> "SparseGram":
        return SparseGram(self.A / np.sqrt(number))

    def astype(self, dtype: Any) -> "SparseGram":
        return SparseGram(self.A.astype(dtype))

    def diagonal(self) -> Array:
        return np.asarray(self.A.power(2).sum(axis=0)).ravel()

    def cut(self, rows: Sequence[int], columns: Sequence[int]) -> Array:
        return np.asarray((self.At[list(rows)] @ self.At[list(columns)].T).toarray())

    def to_array(self) -> Any:
        return self.At @ self.A


def gram(A: Matrix, Bt: Matrix) -> Matrix:
    """A @ Bt, where Bt is the transpose of A."""
    if is_sparse(A):
        return SparseGram(Bt)
    if isinstance(A, np.ndarray):
        require_memory(40.0 * len(A) ** 2, f"A {len(A):,} × {len(A):,} product")
    product = A @ Bt
    if is_small(product) and not is_exact(product):
        lengths = np.sqrt(product.diagonal())
        product[np.abs(product) <= 4 * EPSILON * np.outer(lengths, lengths)] = 0  # only rounding
    return product
