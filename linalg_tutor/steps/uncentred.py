"""Work on the vectors as they are, with no mean taken away."""

from dataclasses import dataclass

from ..core.step import Step, Work
from ..core.terms import entry
from .covariance import Covariance


@dataclass(frozen=True)
class Uncentred(Step):
    """Z = X."""

    def run(self, work: Work) -> None:
        (X,) = work.read("X")
        work.write("Z", "Z", X, *work["X"].axes, origin=lambda i, j: entry("X", i, j))
        work.say("Nothing is centred or scaled, so Z is X itself.")


@dataclass(frozen=True)
class MeanProducts(Step):
    """C = ZᵀZ / n. Its eigenvectors are the right singular vectors of Z."""

    def run(self, work: Work) -> None:
        Covariance(ddof=0).run(work)  # the same arithmetic, with another meaning
        work.introduce(
            "Multiply the transpose by Z",
            "The eigenvectors of ZᵀZ are Z's right singular vectors. Here variance is measured "
            "from the origin, and not from the mean.",
            "C = ZᵀZ / n",
        )
