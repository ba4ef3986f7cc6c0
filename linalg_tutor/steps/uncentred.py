"""Work on the vectors as they are, with no mean taken away."""

from dataclasses import dataclass

from ..core.lazy import sums_of_squares
from ..core.products import gram
from ..core.step import Step, Work
from ..core.terms import column, dot, entry, given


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
        (Z,) = work.read("Z")
        (n, d), features = Z.shape, work["Z"].axes[1]
        work.introduce(
            "Multiply the transpose by Z",
            "The eigenvectors of ZᵀZ are Z's right singular vectors. Here variance is measured "
            "from the origin, and not from the mean.",
            "C = ZᵀZ / n",
        )
        C = work.write(
            "cov",
            "C",
            gram(Z.T, Z) / n,
            features,
            features,
            origin=lambda i, j: dot(column("Z", i), column("Z", j)) / n,
            noise=0.0,
        )
        total = sums_of_squares(Z).sum() / n
        why = f"the sum of the {d:,} entries on the diagonal of C"
        work.write("cov.total", "total variance", total, origin=lambda *_: given(total, why))
        work.show(work["Z"].T, "·", work["Z"], f"/ {n:,} =", C)
        work.work_out(C, 0, 1)
