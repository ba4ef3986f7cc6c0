"""Short, dense vectors from the SVD of the PPMI table."""

from dataclasses import dataclass

import numpy as np

from ..core.checks import byte_size, plural
from ..core.spelling import spell_percent
from ..core.step import Step, Work
from ..core.terms import Term, entry, given, item, root
from ..core.value import Axis, Value, aside
from .parts.word_tables import sparse_bytes, stored

ON_THE_MAP = 60  # more labels than this cannot be read
WEIGHTS = {0.0: "U", 0.5: "U√Σ", 1.0: "UΣ"}


@dataclass(frozen=True)
class CallItA(Step):
    """The steps of the SVD speak of a matrix A. Here that is the PPMI table."""

    k: int

    def run(self, work: Work) -> None:
        table = work["ppmi"]
        work.write("ppmi", "A", table.array, *table.axes, origin=table.origin, noise=0.0)
        work.say(f"Call this table A. Its SVD will shorten each row to {plural(self.k, 'number')}.")


@dataclass(frozen=True)
class WordVectors(Step):
    """vectors = UΣʷ, with k columns. Row i is the vector of word i."""

    weight: float = 0.5

    def run(self, work: Work) -> None:
        table, U, sigma = work.read("ppmi", "U", "sigma")
        table, k = stored(table), len(sigma)
        work.introduce(
            "Read off the word vectors",
            f"Each row of U places one word along the {plural(k, 'strongest pattern')} in the "
            "table. Words with like contexts get like rows, even if they never met.",
            f"vectors = {WEIGHTS[self.weight]}",
        )

        def origin(i: int, j: int) -> Term:
            u, size = entry("U", i, j), item("sigma", j)
            if not sigma[j]:
                return given(0, "σ is 0, so this direction holds nothing")
            return {0.0: u, 0.5: u * root(size)}.get(self.weight, u * size)

        vectors = work.write(
            "vectors",
            "vectors",
            U * np.where(sigma > 0, sigma**self.weight, 0),
            work["ppmi"].axes[0],
            Axis("dimensions"),
            origin=origin,
            noise=1e-9 * sigma[0] ** self.weight,
        )
        work.show(vectors)
        work.work_out(vectors)
        full, size = 8 * table.shape[0] * table.shape[1], 8 * U.size
        work.say(
            f"They are dense, and take {byte_size(size)}. That saves {byte_size(full - size)} "
            f"({spell_percent(1 - size / full)}) on the full table, which takes "
            f"{byte_size(sparse_bytes(table))} in sparse form."
        )
        if table.nnz:
            kept = (sigma @ sigma) / (table.data @ table.data)
            work.say(f"They keep {spell_percent(kept)} of the table's sum of squares.")
            self._warn(work)
        if k > 1:
            work.draw("scatter", "The words on the first two dimensions", _map(work, vectors))

    def _warn(self, work: Work) -> None:
        eigenvalues, sigma = work.read("eigenvalues", "sigma")
        k, rank = len(sigma), int(np.count_nonzero(sigma))
        if rank < k:
            work.note(f"The table has rank {rank}, so the dimensions after that are all 0.")
        elif k < len(eigenvalues) and eigenvalues[k] > (1 - 1e-9) * eigenvalues[k - 1]:
            work.note(
                "The last σ kept equals the first one left out, so other vectors would do as "
                "well as these. Another k avoids the tie."
            )


def _map(work: Work, vectors: Value) -> Value:
    """The commonest words, on the first two dimensions."""
    rows = np.sort(np.argsort(-work["p_word"].array, kind="stable")[:ON_THE_MAP])
    labels = vectors.axes[0].labels or range(1, vectors.shape[0] + 1)
    words = Axis("words", [str(labels[i]) for i in rows])
    return aside("vectors", vectors.array[rows, :2], words, vectors.axes[1])
