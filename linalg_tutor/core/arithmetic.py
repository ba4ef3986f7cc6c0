"""The few operations that differ between decimals and exact numbers.

Arrays are always numpy arrays: of floats, or of sympy numbers. So `@`, `.T`, slicing and
broadcasting serve both, and a step is written once. The exact half is in `exact.py`.
"""

from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]
Matrix = Any  # an Array, a Lazy view or a scipy.sparse matrix

EPSILON = float(np.finfo(float).eps)
SMALL = 12  # a matrix with no side longer than this is worked the way a person would


def is_small(matrix: Matrix) -> bool:
    return bool(max(matrix.shape) <= SMALL)


def is_exact(matrix: Matrix) -> bool:
    return bool(matrix.dtype == object)


def is_sparse(matrix: Matrix) -> bool:
    return hasattr(matrix, "toarray")


def has_letters(matrix: Matrix) -> bool:
    return is_exact(matrix) and any(getattr(x, "free_symbols", None) for x in matrix.flat)


def to_decimals(matrix: Matrix) -> Matrix:
    """Exact numbers as floats, or as complex numbers when any has an imaginary part."""
    if not is_exact(matrix):
        return matrix
    numbers = np.array([complex(x) for x in matrix.flat]).reshape(matrix.shape)
    return numbers if numbers.imag.any() else numbers.real.copy()


class Arithmetic:
    """Floating-point arithmetic."""

    exact = False

    def convert(self, array: Matrix) -> Matrix:
        return to_decimals(array)

    def sqrt(self, array: Any) -> Any:
        return np.sqrt(array)

    def tidy(self, array: Any) -> Any:
        """The same numbers in their plainest form."""
        return array

    def is_zero(self, array: Any, noise: Any = 0.0) -> Any:
        """Which entries are zero, given how large rounding error can be."""
        return np.abs(array) <= noise

    def require_readable(self, array: Matrix) -> None:
        """Raise Untidy if a person would rather see decimals."""

    def require_workable(self, array: Matrix) -> None:
        """Raise Untidy if calculating with these numbers would make a mess."""


DECIMALS = Arithmetic()
