"""Power iteration beside an exact answer."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..core.arithmetic import to_decimals
from ..core.step import Step, Work
from ..core.value import Value, aside
from .parts.round_tables import add_rounds_as_substeps, table_of
from .parts.rounds import random_start
from .power_iteration import converge


@dataclass(frozen=True)
class ClosingIn(Step):
    """The estimates v·Cv approach the largest root of the polynomial."""

    of: str

    def applies(self, known: Mapping[str, Value]) -> bool:
        return f"{self.of}.directions" in known and known[self.of].shape[0] > 1

    def run(self, work: Work) -> None:
        C, s = work.read_decimals(self.of), work[self.of].symbol
        roots = work[f"{self.of}.roots"].array
        work.introduce(
            "Reach the same λ by power iteration",
            "A large matrix has no polynomial to factor. Instead, multiply any vector by it "
            "again and again: the vector turns toward the top eigenvector.",
            f"x ← {s}x / ‖{s}x‖,   estimate = x·{s}x",
        )
        history, converged = converge(C, C, random_start(np.empty((len(C), 0))))
        work.add(table_of(history, 5, 1))
        add_rounds_as_substeps(work, s, history)
        work.say(
            "The estimate closes in on the exact λ = {}."
            if converged
            else "The next λ is so close that x is still turning toward that of λ = {}.",
            roots[0],
        )
        lower = [x for x in to_decimals(roots) if x < float(roots[0])]
        if lower:
            residuals = aside("residual", np.array([this.residual for this in history]))
            work.draw(
                "residuals",
                f"The residual of the first vector of {s}",
                residuals,
                rate=lower[0] / float(roots[0]),
            )
