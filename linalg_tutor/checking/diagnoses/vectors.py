"""Mistakes in a set of vectors: signs, bases, order and layout."""

import numpy as np

from ...core.arithmetic import Array
from ..names import VECTORS
from ..trial import Trial
from .diagnosis import Diagnosis

SIDES = ("U", "V")


def unpaired(trial: Trial) -> Diagnosis | None:
    quantity, match = trial.claim.quantity, trial.closest
    partners = {"U": ("V",), "V": ("U",), "projected": ("W", "Wk")}.get(quantity, ())
    if not match or not match.working.guide(*partners) or not trial.lifting("pairing").fits:
        return None
    sizes = np.abs(match.expected.array)
    slack = 0.02 * sizes.max() + 3 * trial.claim.finest
    only_signs = np.abs(np.abs(trial.claim.value) - sizes).max() <= slack
    if quantity == "projected":
        cause = "These scores are valid alone, but in {vectors} they do not come from your W: "
        cause += "the sign is opposite." if only_signs else "they use another basis."
        redo = "Multiply Z by your own W."
    elif only_signs:
        cause = "Each u and v is valid alone, but for {vectors} Av = −σu, so UΣVᵀ is not A."
        redo = "Choose the sign of each v freely, then work out u = Av/σ."
    else:
        cause = "σ is repeated, and U and V use unrelated bases for it, so Av is not σu."
        redo = "Keep your V, and work out each u as Av/σ."
    kind = "unmatched-signs" if only_signs else "unmatched-basis"
    return Diagnosis(kind, cause, redo, match.wrong)


def transposed(trial: Trial) -> Diagnosis | None:
    claim = trial.claim
    if claim.quantity in ("AtA", "AAt", "cov") and trial.lifting("side").fits:
        wanted, found = {"AtA": ("AᵀA", "AAᵀ"), "AAt": ("AAᵀ", "AᵀA"), "cov": ("ZᵀZ", "ZZᵀ")}[
            claim.quantity
        ]
        cause = f"This comes from {found}, not {wanted}: the factors are the wrong way round."
        return Diagnosis("transposed", cause, f"Multiply in the order {wanted}.")
    can_turn = claim.is_leading and (claim.quantity in VECTORS or len(claim.value) > 1)
    if claim.quantity in VECTORS and claim.numbered:
        can_turn = can_turn and claim.shape[0] == claim.shape[1]
    if can_turn and trial.holding(claim.T).fits:
        if claim.name != "Vt" and out_of_order(trial):
            return None  # at 45°, transposing and swapping come to the same thing
        cause = "The numbers are right, but rows and columns have changed places."
        if claim.name == "Vt":
            cause = "This is V, not Vᵀ: the v's are its columns, and they should be its rows."
        elif claim.quantity in VECTORS:
            cause = "The vectors were read across the matrix the wrong way: rows for columns."
        return Diagnosis("transposed", cause, "Transpose it.")
    return None


def out_of_order(trial: Trial) -> Diagnosis | None:
    quantity = trial.claim.quantity
    if quantity not in (*VECTORS, "sigma", "explained", "projected"):
        return None
    if not trial.lifting("order").fits:
        return None
    if quantity == "sigma":
        cause = "These are singular values of A, but they do not descend from the largest."
    elif quantity in SIDES:
        cause = "These are singular vectors, but not in the order of σ from the largest down."
    elif quantity == "W" and trial.problem.about("eigenvalues"):
        cause = "These are eigenvectors, but not in the order of the eigenvalues on the sheet."
    else:
        cause = "Each belongs to an eigenvalue, but they are out of order or skip a larger one."
    redo = "Sort the values, and move each vector together with its value."
    return Diagnosis("order", cause, redo, spreads=True)


def not_orthonormal(trial: Trial) -> Diagnosis | None:
    claim, task = trial.claim, trial.problem.task
    if claim.quantity not in VECTORS or not trial.lifting("basis").fits:
        return None
    if task != "pca" and claim.quantity not in SIDES:
        cause = "These are eigenvectors, but those of the repeated λ are not independent."
        cells: Array | None = np.ones(claim.shape, dtype=bool)
        return Diagnosis("other", cause, "Give each free unknown a vector of its own.", cells)
    match = trial.closest
    paired = match is not None and match.expected.origin is not None
    if match and paired and match.wrong.sum() == 1:
        column = match.expected.array[:, match.wrong.any(axis=0)]
        if np.sum(np.abs(column) > 0.01) > 1:
            return None  # u = Av/σ fixes its direction, and this slip changes it
    lengths, doubts = np.linalg.norm(claim.value, axis=0), np.linalg.norm(claim.radius, axis=0)
    stretched = np.abs(lengths - 1) > doubts + 1e-9
    overlaps = np.abs(np.triu(claim.value.conj().T @ claim.value, 1))
    slanted = (overlaps > doubts[:, None] + doubts + 1e-9).any(axis=0)
    if stretched.any() or not (slanted.any() or paired):
        cause = "The direction of {vectors} is right, but the length is not 1."
        cells = np.tile(stretched, (len(claim.value), 1)) if stretched.any() else None
        return Diagnosis("not-unit", cause, "Divide each vector by its length.", cells)
    if slanted.any():
        cause = "Each vector is valid alone, but {vectors} must be perpendicular to those before."
        cells = np.tile(slanted, (len(claim.value), 1))
        return Diagnosis("not-orthogonal", cause, "Apply Gram–Schmidt to them.", cells)
    return None


def not_eigenvector(trial: Trial) -> Diagnosis | None:
    claim, match = trial.claim, trial.nearest
    if claim.quantity not in VECTORS or match is None:
        return None
    zero = ~claim.value.any(axis=0)
    redo = "Solve (M − λI)v = 0 again, and test the result by multiplying."
    redo = redo.replace("M", match.expected.matrix.symbol if match.expected.matrix else "A")
    if zero.any():
        cause = "The zero vector is never an eigenvector, and it stands in {vectors}."
        return Diagnosis("not-eigenvector", cause, redo, _whole_columns(match.wrong | zero))
    must_be_unit = trial.problem.task == "pca" or claim.quantity in SIDES
    if must_be_unit and match.wrong.sum(axis=0).max() <= max(len(claim.value) // 2, 1):
        return None  # a slip in a cell or two
    cause = "Multiplying by the matrix does not stretch {vectors} by the λ that goes with it."
    cells = match.wrong if match.wrong.sum() == 1 < len(claim.value) - 1 else None
    return Diagnosis(
        "not-eigenvector", cause, redo, _whole_columns(match.wrong) if cells is None else cells
    )


def _whole_columns(cells: Array) -> Array:
    return np.tile(cells.any(axis=0), (len(cells), 1))
