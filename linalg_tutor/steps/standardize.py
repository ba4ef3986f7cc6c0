"""Put every feature on the same footing."""

from dataclasses import dataclass

import numpy as np

from ..core.arithmetic import EPSILON
from ..core.checks import listing
from ..core.step import Step, Work
from ..core.terms import Term, column, entry, given, item


@dataclass(frozen=True)
class Standardize(Step):
    """Z = (X − μ) / σ: every feature gets mean 0 and spread 1."""

    def run(self, work: Work) -> None:
        X, mean, std = work.read("X", "mean", "std")
        work.introduce(
            "Standardize",
            "Without this, the feature with the biggest units would decide everything. "
            "Afterwards each has mean 0 and spread 1.",
            "Z = (X − μ) / σ",
        )
        constant = work.arithmetic.is_zero(std)
        divisor = np.where(constant, 1, std)

        def origin(i: int, j: int) -> Term:
            if constant[j]:
                return given(0, "this feature never changes", column("X", j))
            return (entry("X", i, j) - item("mean", j)) / item("std", j)

        Z = work.write(
            "Z",
            "Z",
            (X - mean) / divisor * np.where(constant, 0, 1),
            *work["X"].axes,
            origin=origin,
            noise=0.0 if work.arithmetic.exact else 8 * EPSILON * (np.abs(mean) / divisor + 1),
        )
        work.show(Z)
        work.work_out(Z)
        if constant.any():
            labels = Z.axes[1].labels
            names = [labels[j] if labels else str(j + 1) for j in np.flatnonzero(constant).tolist()]
            subject = "Features {} are" if len(names) > 1 else "Feature {} is"
            work.note(
                f"{subject.format(listing(names))} constant, and kept at 0: σ = 0 cannot divide."
            )


@dataclass(frozen=True)
class Centre(Step):
    """Z = X − μ: every feature gets mean 0, and keeps its own units."""

    def run(self, work: Work) -> None:
        X, mean = work.read("X", "mean", letters=True)
        work.introduce(
            "Centre",
            "The features keep their own units, so one that varies more counts for more. That "
            "suits features that are all measured alike.",
            "Z = X − μ",
        )
        Z = work.write(
            "Z",
            "Z",
            X - mean,
            *work["X"].axes,
            origin=lambda i, j: entry("X", i, j) - item("mean", j),
            noise=0.0 if work.arithmetic.exact else 8 * EPSILON * np.abs(mean),
        )
        work.show(Z)
        work.work_out(Z)
