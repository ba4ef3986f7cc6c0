"""Why power iteration went as fast as it did."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from ..core.step import Step, Work
from ..core.terms import Term, given, item, row
from ..core.value import Value


@dataclass(frozen=True)
class Rate(Step):
    """|λ₂/λ₁|: what is left of the error after each round."""

    def applies(self, known: Mapping[str, Value]) -> bool:
        spectrum = known["A.spectrum1"].array
        return len(spectrum) > 1

    def run(self, work: Work) -> None:
        first, second = work["A.spectrum1"].array[:2]
        rate = min(abs(second / first), 1.0)
        work.introduce(
            "See why it went at that speed",
            "x is a mixture of eigenvectors, and a round multiplies each by its λ. Beside the "
            "largest, the runner-up shrinks by this factor every round.",
            "rate = |λ₂ / λ₁|",
        )

        def origin(*_: int) -> Term:
            if first.imag or second.imag:
                return given(rate, "the size of λ₂ over the size of λ₁", row("A.spectrum1"))
            ratio = item("A.spectrum1", 1) / item("A.spectrum1", 0)
            return -ratio if (second / first).real < 0 else ratio

        work.write("A.rate", "rate", rate, origin=origin)
        work.say("LAPACK gives λ₁ = {} and λ₂ = {}, so the rate is {}.", first, second, rate)
        if rate > 1 - 1e-12:
            work.say("At a rate of 1, nothing shrinks.")
        elif rate:
            work.say(
                "Each further correct digit takes about {} rounds.", round(-1 / math.log10(rate), 1)
            )
        work.draw("convergence", "The residual, round by round", work["A.residuals1"], rate=rate)
        if work["A"].shape[0] == 2:
            heading = [work["W.vector1"]] if "W.vector1" in work.known else []
            work.draw(
                "turning", "The iterates turn toward the eigenvector", work["iterates"], *heading
            )
