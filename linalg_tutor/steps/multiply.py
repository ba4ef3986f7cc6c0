"""The first two things that are done to matrices."""

from dataclasses import dataclass

from ..core.step import Step, Work
from ..core.terms import column, dot, entry, row


@dataclass(frozen=True)
class Transpose(Step):
    """Aᵀ: row i of A becomes column i."""

    def run(self, work: Work) -> None:
        A = work["A"]
        work.introduce("Transpose", "Each row becomes a column.")
        At = work.write(
            "At", f"{A.symbol}ᵀ", A.array.T, *A.axes[::-1], origin=lambda i, j: entry("A", j, i)
        )
        work.show(A, "→", At)


@dataclass(frozen=True)
class Multiply(Step):
    """AB: entry (i, j) is row i of A times column j of B."""

    def run(self, work: Work) -> None:
        A, B = work.read("A", "B", letters=True)
        left, right = work["A"], work["B"]
        work.introduce("Multiply", "Each row on the left meets each column on the right.")
        product = work.write(
            "product",
            left.symbol + right.symbol,
            A @ B,
            left.axes[0],
            right.axes[1],
            origin=lambda i, j: dot(row("A", i), column("B", j)),
            noise=0.0 if work.arithmetic.exact else 1e-11 * abs(A).max() * abs(B).max(),
        )
        work.show(left, "·", right, "=", product)
        work.work_out(product)
