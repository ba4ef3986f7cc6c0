"""Multiply the answer out again."""

from dataclasses import dataclass

import numpy as np

from ..core.arithmetic import Array, is_small, to_decimals
from ..core.step import Step, Work
from ..core.terms import column, dot, entry, given, item, row


def _largest(difference: Array) -> float:
    return float(f"{np.abs(to_decimals(difference)).max():.1g}")


@dataclass(frozen=True)
class VerifySvd(Step):
    """UΣVᵀ = A, with UᵀU = I and VᵀV = I. Factors cut to k columns still have AV = UΣ."""

    whole: bool

    def run(self, work: Work) -> None:
        A, U, Sigma, V = work.read("A", "U", "Sigma", "V")
        tidy = work.arithmetic.tidy
        claim = "UΣVᵀ = A" if self.whole else "AV = UΣ"
        work.introduce(
            "Verify",
            "Multiplying out again catches any slip, above all a sign that was not paired.",
            f"{claim},   UᵀU = I,   VᵀV = I",
        )
        stretched = tidy(U @ Sigma)
        if self.whole and is_small(A):
            count = min(Sigma.shape)
            left = work.write(
                "U.stretched",
                "UΣ",
                stretched,
                *work["U"].axes,
                origin=lambda i, j: (
                    entry("U", i, j) * item("sigma", j)
                    if j < count
                    else given(0, "this column of Σ is zero")
                ),
            )
            product = work.write(
                "A.rebuilt",
                "UΣVᵀ",
                stretched @ V.T,
                *work["A"].axes,
                origin=lambda i, j: dot(row(left.name, i), column("Vt", j)),
                any_length=True,
            )
            work.show(left, "·", work["Vt"], "=", product)
            work.work_out(product)
        gap = tidy(stretched @ V.T - A if self.whole else A @ V - stretched)
        skews = [tidy(Q.T @ Q - np.eye(Q.shape[1], dtype=int)) for Q in (U, V)]
        if work.arithmetic.exact and all(work.arithmetic.is_zero(M).all() for M in (gap, *skews)):
            work.say(f"{claim} exactly, and U and V are exactly orthonormal.")
        else:
            work.say(
                f"{claim} to within {{}} in every entry. U and V are orthonormal to within {{}}.",
                _largest(gap),
                max(map(_largest, skews)),
            )


@dataclass(frozen=True)
class VerifyEigen(Step):
    """AW = WΛ: A stretches each column of W by its eigenvalue."""

    def run(self, work: Work) -> None:
        A, W, eigenvalues = work.read("A", "W", "eigenvalues")
        work.introduce("Verify", "A should only stretch each column of W, by its λ.", "AW = WΛ")
        product = work.write(
            "W.images",
            "AW",
            A @ W,
            *work["W"].axes,
            any_length=True,
            origin=lambda i, j: dot(row("A", i), column("W", j)),
            noise=1e-11 * np.abs(to_decimals(A)).max(),
        )
        work.show(work["A"], "·", work["W"], "=", product)
        gap = work.arithmetic.tidy(product.array - W * eigenvalues)
        if work.arithmetic.exact and work.arithmetic.is_zero(gap).all():
            work.say("Each column of AW is exactly λ times that column of W.")
        else:
            work.say("Each column of AW is λ times that column of W, to within {}.", _largest(gap))
