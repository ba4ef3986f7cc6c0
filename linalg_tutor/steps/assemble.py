"""The three factors."""

from dataclasses import dataclass

import numpy as np

from ..core.arithmetic import is_small
from ..core.step import Step, Work
from ..core.terms import entry, given, item


@dataclass(frozen=True)
class Assemble(Step):
    """Σ has the singular values on its diagonal, and Vᵀ has the v's as its rows."""

    def run(self, work: Work) -> None:
        (sigma,) = work.read("sigma")
        U, V = work["U"], work["V"]
        work.introduce(
            "Assemble U, Σ and Vᵀ",
            "Read from the right: Vᵀ turns, Σ stretches along the axes, and U turns again. The "
            "v's are the rows of Vᵀ. Many texts and programs print Vᵀ under the name V.",
        )
        diagonal = np.zeros((U.shape[1], V.shape[1]), dtype=sigma.dtype)
        diagonal[range(len(sigma)), range(len(sigma))] = sigma
        Sigma = work.write(
            "Sigma",
            "Σ",
            diagonal,
            U.axes[1],
            V.axes[1],
            origin=lambda i, j: item("sigma", j) if i == j else given(0, "off the diagonal"),
            noise=work["sigma"].noise,
        )
        Vt = work.write("Vt", "Vᵀ", V.array.T, *V.axes[::-1], origin=lambda i, j: entry("V", j, i))
        work.show(U, "·", Sigma, "·", Vt)
        if not (is_small(U.array) and is_small(V.array)):
            work.say("The diagonal of Σ is {}.", work["sigma"].array)
        work.draw("blocks", "The shapes of the three factors", U, Sigma, Vt)
        if is_small(U.array) and 1 < V.shape[0] <= 3 and U.shape[0] <= 3:
            work.draw("stages", "Turn, stretch, turn", U, Sigma, Vt)
