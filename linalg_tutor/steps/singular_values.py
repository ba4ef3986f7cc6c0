"""From eigenvalues to singular values."""

from dataclasses import dataclass

import numpy as np

from ..core.step import Step, Work
from ..core.terms import item, root


@dataclass(frozen=True)
class SingularValues(Step):
    """σ = √λ, since ‖Av‖² = vᵀAᵀAv = λ for a unit eigenvector v."""

    count: int

    def run(self, work: Work) -> None:
        (eigenvalues,) = work.read("eigenvalues")
        work.introduce(
            "Take square roots",
            "A stretches each v by a factor σ, its singular value. AᵀA applies that stretch "
            "twice, so its eigenvalue is σ². AAᵀ has the same ones, apart from zeros.",
            "σ = √λ",
        )
        sigma = work.write(
            "sigma",
            "σ",
            work.arithmetic.sqrt(np.asarray(eigenvalues[: self.count])),
            work["eigenvalues"].axes[0],
            origin=lambda _, j: root(item("eigenvalues", j)),
            noise=0.0,
        )
        work.show(work["eigenvalues"])
        work.show(sigma)
        work.work_out(sigma)
