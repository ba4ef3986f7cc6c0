"""The co-occurrence table."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ..core import progress
from ..core.checks import plural
from ..core.errors import TutorError
from ..core.memory import require_memory
from ..core.step import Step, Work
from ..core.terms import Term, given
from ..core.value import Axis
from .parts.tokens import LEFT_OUT
from .parts.word_tables import first_entry, held, name_of, sparsity, stored

BYTES_A_PAIR = 70  # over this table and those that follow from it


@dataclass(frozen=True)
class CountNeighbours(Step):
    """counts[w, c] = how often c stands within `window` tokens of w, on either side."""

    window: int = 1

    def run(self, work: Work) -> None:
        tokens, words = work["text.tokens"].array, work["text.frequency"].axes[0]
        size, reach = work["text.frequency"].shape[0], min(self.window, len(tokens) - 1)
        within = f"within {plural(self.window, 'token')} of"
        work.introduce(
            "Count each word's neighbours",
            "Words with like meanings keep like company. So a word's row counts its contexts: "
            f"the words that stand {within} it, on either side.",
        )
        after = csr_array((size, size))
        for gap in range(1, reach + 1):
            left, right = tokens[:-gap], tokens[gap:]
            both = (left != LEFT_OUT) & (right != LEFT_OUT)
            after += csr_array(
                (np.ones(both.sum()), (left[both] - 1, right[both] - 1)), shape=after.shape
            )
            require_memory(
                2.0 * BYTES_A_PAIR * after.nnz,
                "The table of counts",
                "Lower --window or --max-words.",
            )
            progress.report("Counting", gap, reach)
        if not after.nnz:
            raise TutorError(
                f"No word that was kept stands {within} another, so there is nothing to count. "
                "Keep more words, or widen --window."
            )
        table = after + after.T  # if c comes after w, then w comes before c

        def origin(i: int, j: int) -> Term:
            times = counts.take([i], [j])[0, 0]
            return given(times, f"how often {name_of(words, j)} is {within} {name_of(words, i)}")

        contexts = Axis("contexts", words.labels)
        counts = work.write(
            "counts", "counts", held(table), words, contexts, origin=origin, noise=0.0
        )
        work.show(counts)
        work.work_out(counts, *first_entry(table))


@dataclass(frozen=True)
class Sparsity(Step):
    """How much of a table is zeros, and what leaving them out saves."""

    of: str

    def run(self, work: Work) -> None:
        work.say(sparsity(stored(work.read_decimals(self.of))))
