"""Compare two matrices by turning one onto the other."""

from dataclasses import dataclass

import numpy as np

from ..core.arithmetic import EPSILON
from ..core.memory import require_memory
from ..core.spelling import spell_percent, spell_shape
from ..core.step import Step, Work
from ..core.terms import column, dot, entry, given, length, row

TITLE = "Turn A to fit B"
MOST_COLUMNS = 4096


@dataclass(frozen=True)
class BestRotation(Step):
    """If AᵀB = UΣVᵀ, no orthogonal R makes ‖AR − B‖ smaller than R = UVᵀ (Procrustes)."""

    def run(self, work: Work) -> None:
        A, B = work.read_decimals("A"), work.read_decimals("B")
        n = A.shape[1]
        if A.shape != B.shape:
            work.introduce(TITLE, "This matches each row of A with one of B, entry by entry.")
            work.note(
                f"The best rotation (Procrustes) is skipped: A is {spell_shape(A.shape)} and B "
                f"is {spell_shape(B.shape)}, but it needs the same shape."
            )
            return
        if n > MOST_COLUMNS:
            work.introduce(TITLE, "This needs a square matrix with a row for each column of A.")
            work.note(
                f"The best rotation (Procrustes) is skipped: it would be {n:,} × {n:,}, and the "
                f"limit is {MOST_COLUMNS:,} columns."
            )
            return
        require_memory(64.0 * n * n + 16.0 * A.size, "The best rotation")
        work.introduce(
            TITLE,
            "Two matrices may be the same points seen from different sides. R is the rotation "
            "that brings each row of A closest to that row of B (orthogonal Procrustes).",
            "AᵀB = UΣVᵀ,   R = UVᵀ",
        )
        product = work.write(
            "rotation.product",
            "AᵀB",
            A.T @ B,
            origin=lambda i, j: dot(column("A", i), column("B", j)),
        )
        U, sigma, Vt = np.linalg.svd(product.array)
        mirrored = np.linalg.slogdet(U @ Vt).sign < 0
        if sigma[-1] <= n * EPSILON * sigma[0]:
            work.note("AᵀB has a σ of 0, so other rotations fit just as well as this one.")
            if mirrored:  # that direction's sign is free, so no mirror is needed
                U[:, -1], mirrored = -U[:, -1], False
        work.write("rotation.U", "U", U, origin=lambda i, j: given(U[i, j], "from the SVD of AᵀB"))
        work.write(
            "rotation.Vt", "Vᵀ", Vt, origin=lambda i, j: given(Vt[i, j], "from the SVD of AᵀB")
        )
        R = work.write(
            "rotation",
            "R",
            U @ Vt,
            work["A"].axes[1],
            work["B"].axes[1],
            origin=lambda i, j: dot(row("rotation.U", i), column("rotation.Vt", j)),
        )
        work.show(R)
        if mirrored:
            work.note("R includes a reflection: B is closer to a mirror image of A than to A.")
        # AᵀB squares the sizes in A, so the weaker a direction is, the less surely it is turned.
        strong_to_weak = np.sqrt(sigma[0] / max(sigma[-1], 1e-10 * sigma[0])) if sigma[0] else 1
        self._measure_what_is_left(work, rounding=1e-12 * strong_to_weak)

    def _measure_what_is_left(self, work: Work, rounding: float) -> None:
        A, B, R = (work.read_decimals(name) for name in ("A", "B", "rotation"))
        before, size = np.linalg.norm(A - B), np.linalg.norm(B)
        left = A @ R
        left -= B
        if np.linalg.norm(left) <= rounding * size:
            left[:] = 0
        work.write(
            "residual.entries",
            "AR − B",
            left,
            *work["B"].axes,
            origin=lambda i, j: dot(row("A", i), column("rotation", j)) - entry("B", i, j),
        )
        lengths = work.write(
            "residual.columns",
            "column lengths",
            np.sqrt(np.einsum("ij,ij->j", left, left)),
            origin=lambda _, j: length(column("residual.entries", j)),
        )
        after = np.linalg.norm(lengths.array)
        work.write("residual", "‖AR − B‖", after, origin=lambda *_: length(row(lengths.name)))
        verdict = (
            f"That is {spell_percent(after / size)} of ‖B‖."
            if after
            else "Nothing is left: B is A, turned."
        )
        work.say("‖A − B‖ is {}, and after turning, ‖AR − B‖ is {}. " + verdict, before, after)
        work.say(
            "What is left notices any change in the rows' lengths, or in the angles between "
            "them. It cannot see a rotation, and it needs the rows in matching order."
        )
