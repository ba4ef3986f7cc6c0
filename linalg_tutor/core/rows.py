"""Tall matrices that are read a block of rows at a time, from memory, files or a formula."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from . import progress
from .arithmetic import Array
from .memory import require_memory
from .moments import Moments, gather
from .spelling import spell_shape

BLOCK_ROWS = 4096
BLOCK_ENTRIES = 2**23


class Rows(ABC):
    """A source of rows. A subclass needs only `shape`, `dtype` and `read`."""

    shape: tuple[int, int]
    dtype: np.dtype[Any]

    @abstractmethod
    def read(self, start: int, stop: int) -> Array: ...

    @property
    def block_rows(self) -> int:
        return max(1, min(BLOCK_ROWS, BLOCK_ENTRIES // self.shape[1]))

    def blocks(self) -> Iterator[Array]:
        for start in range(0, self.shape[0], self.block_rows):
            yield self.read(start, min(start + self.block_rows, self.shape[0]))

    def tracked(self, task: str) -> Iterator[Array]:
        """The blocks, with progress reported."""
        done = 0
        for block in self.blocks():
            yield block
            done += len(block)
            progress.report(task, done, self.shape[0])

    def take(self, rows: Sequence[int]) -> Array:
        return np.concatenate([self.read(i, i + 1) for i in rows])

    def map(self, function: Callable[[Array], Array], width: int, dtype: Any) -> "Rows":
        """These rows with a function applied to each block, when it is read."""
        return Mapped(self, function, width, dtype)

    def moments(self, float32: bool) -> Moments:
        return gather(self.tracked("Measuring"), float32)

    def to_array(self) -> Array:
        size = self.shape[0] * self.shape[1] * self.dtype.itemsize
        require_memory(size, f"A {spell_shape(self.shape)} array")
        array, start = np.empty(self.shape, self.dtype), 0
        for block in self.blocks():
            array[start : start + len(block)] = block
            start += len(block)
        return array


class InMemory(Rows):
    def __init__(self, array: Array) -> None:
        self.array, self.shape, self.dtype = array, array.shape, array.dtype

    def read(self, start: int, stop: int) -> Array:
        return self.array[start:stop]

    def take(self, rows: Sequence[int]) -> Array:
        return self.array[np.asarray(rows)]

    def to_array(self) -> Array:
        return self.array


class Mapped(Rows):
    def __init__(
        self, source: Rows, function: Callable[[Array], Array], width: int, dtype: Any
    ) -> None:
        self.source, self.function = source, function
        self.shape, self.dtype = (source.shape[0], width), np.dtype(dtype)

    def read(self, start: int, stop: int) -> Array:
        return self.function(self.source.read(start, stop))

    def blocks(self) -> Iterator[Array]:
        if self.shape[1] > self.source.shape[1]:  # wider rows need shorter blocks
            return super().blocks()
        return map(self.function, self.source.blocks())

    def take(self, rows: Sequence[int]) -> Array:
        return self.function(self.source.take(rows))
