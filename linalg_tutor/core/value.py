"""A named matrix or list, with what its rows and columns stand for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from .arithmetic import SMALL, Array, Matrix, is_exact, is_sparse

if TYPE_CHECKING:
    from .terms import Term


@dataclass(frozen=True)
class Axis:
    """What runs along one side of a matrix: "samples", with a label for each if known."""

    name: str = ""
    labels: Sequence[str] | None = None


UNNAMED = Axis()


@dataclass(frozen=True, eq=False)
class Value:
    """An array held by reference. `origin(i, j)` is the arithmetic behind one of its cells.

    A list counts as one row. A name with a dot in it, such as `AtA.roots`, is side working.
    """

    name: str
    symbol: str
    array: Matrix
    axes: tuple[Axis, ...] = (UNNAMED, UNNAMED)
    origin: "Callable[[int, int], Term] | None" = None
    noise: Any = None  # the rounding error, where the step knows it: one number, or one a column

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(self.array.shape)

    @property
    def grid_shape(self) -> tuple[int, int]:
        return (self.shape[0], self.shape[1]) if len(self.shape) == 2 else (1, self.array.size)

    @property
    def exact(self) -> bool:
        return is_exact(self.array)

    @property
    def T(self) -> "Value":
        from .terms import entry

        return Value(
            "",
            self.symbol + "ᵀ",
            self.array.T,
            self.axes[::-1],
            lambda i, j: entry(self.name, j, i),
        )

    def noise_at(self, j: int) -> float:
        """Below this, an entry of column j is rounding error and is shown as 0."""
        noise: Any = self._usual_noise if self.noise is None else self.noise
        return float(noise[j] if np.ndim(noise) else noise)

    @cached_property
    def _usual_noise(self) -> float:
        if self.exact or not min(self.grid_shape):
            return 0.0
        corner = np.abs(self.take(*(range(min(side, SMALL)) for side in self.grid_shape)))
        return 1e-11 * float(corner[np.isfinite(corner)].max(initial=0.0))

    def called(self, symbol: str) -> "Value":
        return replace(self, symbol=symbol)

    def take(self, rows: Sequence[int], columns: Sequence[int]) -> Array:
        """A few rows and columns as a plain array, without building the rest."""
        array = self.array
        if isinstance(array, np.ndarray):
            return array.reshape(self.grid_shape)[np.ix_(rows, columns)]
        if is_sparse(array):
            return np.asarray(array.tocsr()[list(rows)][:, list(columns)].toarray())
        return np.asarray(array.cut(rows, columns))


def aside(symbol: str, array: Matrix, *axes: Axis) -> Value:
    """A matrix that is shown but that no later step reads."""
    return Value("", symbol, array, axes or (UNNAMED,) * len(array.shape))
