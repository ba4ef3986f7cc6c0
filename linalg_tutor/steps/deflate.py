"""Remove an eigenpair, so that the next one leads."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..core.spelling import subscript
from ..core.step import Step, Work
from ..core.terms import entry, item
from ..core.value import Value
from .iterate import found_before, matrix_for
from .parts.rounds import deflate


@dataclass(frozen=True)
class Deflate(Step):
    """A − λwwᵀ sends w to zero and, if A is symmetric, leaves its other eigenvectors alone."""

    pair: int  # how many have been found

    def applies(self, known: Mapping[str, Value]) -> bool:
        return f"W.vector{self.pair}" in known

    def run(self, work: Work) -> None:
        before, value, vector = (
            matrix_for(self.pair - 1),
            f"W.value{self.pair}",
            f"W.vector{self.pair}",
        )
        A, eigenvalue = work.read(before, value)
        n = subscript(self.pair)
        symbol = f"A{n}"
        work.introduce(
            "Deflate",
            f"Subtracting the part along w{n} replaces λ{n} by 0. The other eigenvectors are "
            "perpendicular to it and do not change, so the next largest λ now leads.",
            f"{symbol} = {work[before].symbol} − λ{n}w{n}w{n}ᵀ",
        )
        deflated = work.write(
            matrix_for(self.pair),
            symbol,
            deflate(A, float(eigenvalue), found_before(work.known, self.pair)),
            *work["A"].axes,
            noise=1e-11 * abs(float(work["W.value1"].array)),
            origin=lambda i, j: (
                entry(before, i, j) - item(value, 0) * item(vector, i) * item(vector, j)
            ),
        )
        work.say(f"λ{n} = {{}} and w{n} = {{}}", eigenvalue[()], work[vector].array)
        work.show(work[before], "→", deflated)
        work.work_out(deflated)
