"""The words whose vectors point most nearly the same way as one word's."""

from dataclasses import dataclass

import numpy as np

from ..core.exhibits import Grid
from ..core.step import Step, Work
from ..core.terms import Term, dot, given, length, row
from .parts.word_tables import name_of

SHOWN = 10


@dataclass(frozen=True)
class NearestWords(Step):
    """cos θ = x·y / (‖x‖‖y‖), between the vector of one word and that of every other."""

    word: int

    def run(self, work: Work) -> None:
        (vectors,) = work.read("vectors")
        words = work["vectors"].axes[0]
        work.introduce(
            "Find the nearest words",
            "The cosine of the angle between two vectors is 1 when they point the same way, and "
            "0 when they have nothing in common.",
            "cosine = x·y / (‖x‖·‖y‖)",
        )
        lengths = np.linalg.norm(vectors, axis=1)
        has_direction = lengths > 1e-7 * lengths.max()  # anything shorter is rounding error
        if not has_direction[self.word]:
            work.note(
                f"The vector of {name_of(words, self.word)} is zero, so no word is near it. Its "
                "row of PPMI is empty, or has no share in the dimensions kept: try a larger k."
            )
            return
        units = vectors / np.where(has_direction, lengths, np.inf)[:, None]

        def origin(_: int, j: int) -> Term:
            if not has_direction[j]:
                return given(0, "a zero vector has no direction")
            x, y = row("vectors", self.word), row("vectors", j)
            return dot(x, y) / (length(x) * length(y))

        cosines = units @ units[self.word]
        cosines[np.abs(cosines) < 1e-9] = 0
        value = work.write("cosines", "cosines", cosines, words, origin=origin, noise=0.0)
        order = np.argsort(-cosines.round(9), kind="stable")  # ties stay in vocabulary order
        nearest = order[has_direction[order] & (order != self.word)][:SHOWN]
        if not len(nearest):
            work.note("Every other word's vector is zero, so none is near this one.")
            return
        work.say("Nearest to {}:", name_of(words, self.word))
        work.add(Grid(["word", "cosine"], [[(words.labels or ())[j], cosines[j]] for j in nearest]))
        work.work_out(value, 0, nearest[0])
