"""Power iteration on any square matrix, round by round."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ..core.arithmetic import DECIMALS, EPSILON, Arithmetic, Array, is_exact, to_decimals
from ..core.errors import Untidy
from ..core.spelling import subscript
from ..core.step import Step, Work
from ..core.terms import Term, dot, given, item, row
from ..core.terms import length as length_term
from ..core.value import Axis, Value
from .parts.outlook import Outlook, finish, outlook_for
from .parts.round_tables import add_rounds_as_substeps, table_of
from .parts.rounds import MOST_ROUNDS, Round, largest_at, length, random_start, rounds_of, without

HOPELESS_ROUNDS = 8  # enough to see the pattern
LONGEST_FRACTION = 3000  # bits
ROUNDS = Axis("rounds")


def matrix_for(pair: int) -> str:
    """The first pair comes from A, and each later one from A deflated."""
    return f"A.deflated{pair}" if pair else "A"


def found_before(known: Mapping[str, Value], pair: int) -> Array:
    columns = [known[f"W.vector{j + 1}"].array for j in range(pair)]
    return np.array(columns).reshape(pair, known["A"].shape[0]).T


@dataclass(frozen=True)
class Iterate(Step):
    """xₖ₊₁ = Axₖ / scale. Each round shrinks the other directions by |λ₂/λ₁| beside the top one."""

    pair: int = 0  # counted from 0
    start: Array | None = None
    rounds: int | None = None
    norm: str = "max"
    deflation_follows: bool = False

    def applies(self, known: Mapping[str, Value]) -> bool:
        return matrix_for(self.pair) in known

    def run(self, work: Work) -> None:
        name = matrix_for(self.pair)
        (A,) = work.read(name)
        s, found = work[name].symbol, found_before(work.known, self.pair)
        x = random_start(found) if self.start is None else self.start
        arithmetic = work.arithmetic if is_exact(x) and self.norm == "max" else DECIMALS
        A, x = arithmetic.convert(A), arithmetic.convert(x)
        if self.start is None and self.norm == "max":
            x = x / x[largest_at(x)]
        scale = "its largest entry" if self.norm == "max" else "its length"
        work.introduce(
            f"Iterate on {s}",
            f"Multiply x by {s}, divide the result by {scale} to keep the numbers in hand, and "
            "repeat. The residual says how far x still is from an eigenvector.",
            f"x ← {s}x / scale,   estimate = x·{s}x / x·x,   residual = ‖{s}x − λx‖ / ‖x‖",
        )
        noise = 4 * EPSILON * float(np.abs(work.read_decimals("A")).sum(axis=1).max())
        outlook = outlook_for(to_decimals(A), to_decimals(x), noise)
        history = list(self._rounds(A, x, arithmetic, outlook, noise))
        work.add(table_of(history, 7 if not self.pair else 4, 2))
        add_rounds_as_substeps(work, s, history)
        if not self.pair:
            self._write_history(work, history)
        self._write_pair(work, to_decimals(A), history, outlook, found, noise)
        work.write(
            f"A.spectrum{self.pair + 1}",
            "λ",
            outlook.visible,
            origin=lambda _, j: given(outlook.visible[j], "from LAPACK, for comparison"),
        )
        work.write(
            f"A.residuals{self.pair + 1}", "residual", np.array([this.residual for this in history])
        )

    def _rounds(
        self, A: Array, x: Array, arithmetic: Arithmetic, outlook: Outlook, noise: float
    ) -> Iterator[Round]:
        last = self.rounds or (HOPELESS_ROUNDS if outlook.obstacle else MOST_ROUNDS)
        for this in islice(rounds_of(A, x, self.norm, arithmetic), last + 1):
            if arithmetic.exact:
                _require_short(this.x, arithmetic)
            yield this
            if not self.rounds and this.has_converged(noise):
                return

    def _write_history(self, work: Work, history: list[Round]) -> None:
        entries = work["A"].axes[1]
        products = work.write(
            "iterates.products",
            "Ax",
            np.array([this.product for this in history]),
            ROUNDS,
            entries,
            origin=lambda i, j: dot(row("A", j), row("iterates", i)),
            any_length=True,
        )

        def scale(_: int, i: int) -> Term:
            if self.norm == "2":
                return length_term(row(products.name, i))
            return dot(row("A", largest_at(history[i].product)), row("iterates", i)).because(
                "the largest entry of Ax"
            )

        def iterate(i: int, j: int) -> Term:
            if i == 0:
                return given(history[0].x[j], "the start")
            return dot(row("A", j), row("iterates", i - 1)) / item("scales", i - 1)

        iterates = np.array([this.x for this in history])
        scales = np.array([this.scale for this in history[:-1]], dtype=iterates.dtype)
        work.write("iterates", "x", iterates, ROUNDS, entries, origin=iterate, any_length=True)
        work.write("scales", "scales", scales, ROUNDS, origin=scale, any_length=True, noise=0.0)

    def _write_pair(
        self,
        work: Work,
        A: Array,
        history: list[Round],
        outlook: Outlook,
        found: Array,
        noise: float,
    ) -> None:
        last, name = history[-1], matrix_for(self.pair)
        x, estimate = to_decimals(last.x), last.estimate
        if outlook.bad_start:
            work.note(outlook.bad_start)
        if not last.has_converged(noise):
            if outlook.obstacle:
                work.note(outlook.obstacle)
                if not self.rounds or self.deflation_follows:
                    return
            elif self.rounds and not self.deflation_follows:
                work.note(
                    "The run stopped where you asked, before it converged. λ and W are its last "
                    "estimates."
                )
            else:
                x, estimate, how = finish(A, x, outlook)
                if length(A @ x - estimate * x) > 1e-10 * abs(estimate) + noise:
                    work.note(
                        "The top two eigenvalues are too close in size to converge. Use eigen."
                    )
                    return
                work.note(
                    "Deflation needs a converged vector, so the iteration was finished first."
                    if self.rounds
                    else f"The top two eigenvalues are so close that {MOST_ROUNDS:,} rounds were "
                    f"not enough. {how}"
                )
        v = without(found, x)
        v = v / length(v) * np.sign(v[largest_at(v)])
        estimate = 0.0 if abs(estimate) <= noise else estimate
        n = self.pair + 1
        vector = work.write(
            f"W.vector{n}",
            f"w{subscript(n)}",
            v,
            origin=lambda _, j: given(v[j], "the last x, scaled to length 1", row(name, j)),
        )

        def rayleigh(*_: int) -> Term:
            w = row(vector.name)
            return dot(w, row(f"W.image{n}")).because("w·Aw")

        work.write(
            f"W.image{n}",
            "Aw",
            A @ v,
            origin=lambda _, j: dot(row(name, j), row(vector.name)),
            noise=noise,
        )
        work.write(f"W.value{n}", "λ", estimate, origin=rayleigh, noise=0.0)


def _require_short(x: Array, arithmetic: Arithmetic) -> None:
    """Fractions stay quick to work with for hundreds of rounds. Square roots do not."""
    if not all(entry.is_Rational for entry in x):
        arithmetic.require_readable(x)
    elif max(entry.q for entry in x).bit_length() > LONGEST_FRACTION:
        raise Untidy("the fractions grow to hundreds of digits")
