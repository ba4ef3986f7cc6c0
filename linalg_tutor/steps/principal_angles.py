"""Compare two matrices by the directions that matter most in each."""

from dataclasses import dataclass

import numpy as np

from ..core.arithmetic import Array
from ..core.checks import plural
from ..core.exhibits import Grid, abridged
from ..core.spelling import spell_percent
from ..core.step import Step, Work
from ..core.terms import apply, column, dot, given, item
from ..core.value import Axis

ENOUGH = 0.9  # of Σσ²
TITLE = "Measure the angles between their main directions"


def shares(sigma: Array) -> Array:
    """The share of Σσ² that the first 1, 2, 3… directions hold."""
    return np.asarray(np.cumsum(sigma**2) / (sigma @ sigma))


@dataclass(frozen=True)
class PrincipalAngles(Step):
    """cos θ = the singular values of PᵀQ, where P and Q are the first k columns of each V."""

    k: int | None = None

    def run(self, work: Work) -> None:
        n, other = work["A"].shape[1], work["B"].shape[1]
        if n != other:
            work.introduce(TITLE, "This needs the same number of columns in both.")
            work.note(
                f"The principal angles are skipped: A has {plural(n, 'column')} and B has "
                f"{other:,}, so their directions lie in different spaces."
            )
            return
        if n == 1 and self.k is None:
            work.introduce(TITLE, "This needs at least two columns.")
            work.note("The principal angles are skipped: one column has only one direction.")
            return
        k = self.k or self._choose_k(work, n)
        P, Q = (V[:, :k] for V in work.read("V_A", "V_B"))
        work.introduce(
            TITLE,
            "The top k directions of a matrix span a line, a plane or a larger space. The "
            "principal angles say how far one such space is tilted from the other.",
            "cos θ = the σ of PᵀQ,   where P and Q are the first k columns of each V",
        )
        overlaps = work.write(
            "angles.overlaps",
            "PᵀQ",
            P.T @ Q,
            origin=lambda i, j: dot(column("V_A", i), column("V_B", j)),
            noise=1e-12,
        ).array
        cosines = np.minimum(np.linalg.svdvals(overlaps), 1)
        # A cosine near 1 hides a small angle, so the sines are found too: from Q's part outside P.
        sines = np.linalg.svdvals(Q - P @ overlaps)[::-1]
        cosines, sines = (np.where(x < 1e-13, 0.0, x) for x in (cosines, sines))
        angles = np.arctan2(sines, cosines)
        work.write(
            "angles.cosines",
            "cos θ",
            cosines,
            origin=lambda _, j: given(cosines[j], "a σ of PᵀQ", column("angles.overlaps", j)),
            noise=0.0,
        )
        work.write(
            "angles",
            "θ",
            angles,
            Axis("angles"),
            origin=lambda _, j: apply("arccos", item("angles.cosines", j)),
            noise=0.0,
        )
        held = [spell_percent(shares(sigma)[k - 1]) for sigma in work.read("sigma_A", "sigma_B")]
        work.say(f"k = {k:,} holds {held[0]} of Σσ² in A, and {held[1]} in B.")
        table = [[str(j + 1), cosines[j], x, np.degrees(x)] for j, x in enumerate(angles)]
        work.add(Grid(["angle", "cos θ", "radians", "degrees"], abridged(table, 3, 1)))
        work.say(
            "The angles notice whether the rows of both spread the same ways: 0° is a shared "
            "direction, and 90° none. They cannot see sizes, or which row is which."
        )
        self._warn(work, k, n)

    def _choose_k(self, work: Work, n: int) -> int:
        sigmas = work.read("sigma_A", "sigma_B")
        enough = max(int(np.argmax(shares(sigma) >= ENOUGH - 1e-12)) + 1 for sigma in sigmas)
        rank = min(int(np.count_nonzero(sigma)) for sigma in sigmas)
        if rank < min(enough, n - 1):
            work.note(f"k stops at {rank:,}, since one matrix has no more directions than that.")
        # All n directions span everything, whatever the matrix, so k stays below n.
        return min(enough, n - 1, rank)

    def _warn(self, work: Work, k: int, n: int) -> None:
        if 2 * k > n:
            work.note(
                f"Two spaces of {k:,} directions out of {n:,} must share {2 * k - n:,}, so "
                f"{plural(2 * k - n, 'angle is', 'angles are')} 0 for any two matrices."
            )
        for name in "AB":
            sigma = np.append(work[f"sigma_{name}"].array, 0)
            if k < n and sigma[k] >= (1 - 1e-9) * sigma[k - 1]:
                work.note(
                    f"In {name}, the last σ kept equals the next, so its top k directions are one "
                    "choice among many, and so are the angles. Try another k."
                )
