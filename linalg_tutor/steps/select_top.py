"""Keep the directions that matter, and say how much they hold."""

from dataclasses import dataclass

import numpy as np

from ..core.arithmetic import to_decimals
from ..core.checks import plural
from ..core.exhibits import Grid, abridged
from ..core.spelling import spell_percent
from ..core.step import Step, Work
from ..core.terms import Term, dot, entry, given, item, row


@dataclass(frozen=True)
class Explained(Step):
    """λ / Σλ: each eigenvalue is the variance along its eigenvector."""

    k: int

    def run(self, work: Work) -> None:
        # The eigenvalues add up to C's diagonal, which serves when only the top ones are known.
        complete = "cov.total" not in work.known or work["eigenvalues"].shape == work["W"].shape[:1]
        eigenvalues, parts = work.read("eigenvalues", "eigenvalues" if complete else "cov.total")
        whole = work.arithmetic.tidy(parts.sum())
        work.introduce(
            "See what each component explains",
            "Each λ is the variance of the data along its eigenvector. Its share of the total "
            "says how much of the data's variation that one direction holds.",
            "explained = λ / (λ₁ + λ₂ + …)",
        )

        def origin(_: int, j: int) -> Term:
            if whole == 0:
                return given(0, "nothing varies")
            return item("eigenvalues", j) / (
                dot(row("eigenvalues")) if complete else item("cov.total", 0)
            )

        explained = work.write(
            "explained",
            "explained",
            eigenvalues / (whole or 1),
            work["eigenvalues"].axes[0],
            origin=origin,
            noise=0.0,
        )
        shares = to_decimals(explained.array)
        table = [
            [str(j + 1), eigenvalues[j], spell_percent(shares[j]), spell_percent(so_far)]
            for j, so_far in enumerate(np.cumsum(shares))
        ]
        work.add(Grid(["component", "λ", "share", "so far"], abridged(table, 3, 1)))
        work.work_out(explained)
        work.draw("scree", "Explained variance", explained)
        if whole == 0:
            work.note("Every feature is constant, so there is no variance to explain.")
        elif (rank := int(np.count_nonzero(shares))) < self.k:
            work.note(
                f"The data spans only {plural(rank, 'direction')}, so the components after "
                f"number {rank} hold nothing."
            )


@dataclass(frozen=True)
class SelectTop(Step):
    """Wₖ is the first k columns of W."""

    k: int

    def run(self, work: Work) -> None:
        W, k = work["W"], self.k
        kept = spell_percent(to_decimals(work["explained"].array)[:k].sum())
        work.introduce(
            f"Keep the top {k:,} components" if k > 1 else "Keep the top component",
            f"No other choice of {plural(k, 'direction')} holds more of the variance: {kept}.",
            "Wₖ = the first k columns of W",
        )
        work.show(
            work.write("Wk", "Wₖ", W.array[:, :k], *W.axes, origin=lambda i, j: entry("W", i, j))
        )
