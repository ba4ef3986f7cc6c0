"""Tables of words × contexts. Nearly every entry is zero, so only the others are worked on."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ...core.arithmetic import Array, Matrix, is_sparse
from ...core.checks import byte_size, listing
from ...core.spelling import spell_percent
from ...core.value import Axis, Value

LARGEST_DENSE = 1000  # words; a longer table is held as scipy.sparse


class SparseLogs:
    """The logarithms of a sparse table. An entry that is not stored is log 0 = −∞."""

    def __init__(self, seen: Any) -> None:
        self.seen, self.shape, self.dtype = seen, seen.shape, seen.dtype

    def cut(self, rows: Sequence[int], columns: Sequence[int]) -> Array:
        return _filled(self.seen[list(rows)][:, list(columns)], -np.inf)

    def to_array(self) -> Any:
        return self.seen.copy()


def _filled(table: Any, blank: float) -> Array:
    array, stored = np.full(table.shape, blank), table.tocoo()
    array[stored.row, stored.col] = stored.data
    return array


def held(table: Any) -> Matrix:
    """A sparse table in the form that a trace keeps: an ordinary array, unless it is long."""
    return table if max(table.shape) > LARGEST_DENSE else table.toarray()


def held_logs(table: Any) -> Matrix:
    return SparseLogs(table) if max(table.shape) > LARGEST_DENSE else _filled(table, -np.inf)


def stored(table: Matrix) -> Any:
    """The entries worth storing, row by row. This undoes `held` and `held_logs`."""
    if isinstance(table, SparseLogs):
        return table.seen
    return csr_array(table if is_sparse(table) else np.where(np.isinf(table), 0.0, table))


def with_entries(table: Any, entries: Array) -> Any:
    """Other numbers in the same places. The two tables share their list of places."""
    return csr_array((entries, table.indices, table.indptr), shape=table.shape)


def first_entry(table: Any) -> tuple[int, int]:
    """Where the first stored entry is: a cell whose arithmetic is worth showing."""
    if not table.nnz:
        return 0, 0
    return int(np.argmax(np.diff(table.indptr) > 0)), int(table.indices[0])


def sparse_bytes(table: Any) -> int:
    """8 bytes for each number, 4 for its column, and 4 for where each row starts."""
    return int(12 * table.nnz + 4 * (table.shape[0] + 1))


def sparsity(table: Any) -> str:
    cells = table.shape[0] * table.shape[1]
    full, sparse = 8 * cells, sparse_bytes(table)
    text = f"{spell_percent(1 - table.nnz / cells)} of the entries are 0. "
    if sparse >= full:
        return text + f"The table takes {byte_size(full)}."
    return text + f"Leaving them out cuts {byte_size(full)} to {byte_size(sparse)}."


def name_of(axis: Axis, i: int, side: str = "row") -> str:
    return f"{side} {i + 1}" if axis.labels is None else f'"{axis.labels[i]}"'


def names_of(table: Value, positions: Array, along: int = 0) -> str:
    side = ("row", "column")[along]
    return listing([name_of(table.axes[along], i, side) for i in positions], most=4)
