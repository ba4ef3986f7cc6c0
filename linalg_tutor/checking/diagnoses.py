"""Name a mistake. Each rule is one function: it returns a Diagnosis, or None if it does not apply.

The first rule in RULES that applies wins. A rule must prove its cause, usually by showing that the
line fits once one requirement is lifted, and its words never give the right value away.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ..core.arithmetic import Array
from ..core.checks import listing
from ..core.spelling import spell_shape, superscript
from .conventions import in_words, shared_by
from .names import VECTORS
from .numbers import Rough
from .tasks import WORKINGS
from .tasks.power import bad_start
from .trial import Trial
from .working import Version


@dataclass(frozen=True, eq=False)
class Diagnosis:
    """`cause` may hold {cells} or {vectors}, which the report fills in from `cells`."""

    kind: str
    cause: str
    redo: str
    cells: Array | None = None  # when not those that miss the nearest valid answer
    spreads: bool = False  # the same cause in a later line is the same mistake


Rule = Callable[[Trial], Diagnosis | None]
SIDES = {"U": "AAᵀ", "V": "AᵀA"}


def polynomial(trial: Trial) -> Diagnosis | None:
    if trial.claim.quantity != "charpoly":
        return None
    degree, cause = trial.claim.shape[1] - 1, _shape_needed(trial)
    if trial.nearest:
        powers = [degree - int(j) for j in np.flatnonzero(trial.nearest.wrong)]
        terms = [f"the coefficient of λ{superscript(p) * (p > 1)}" for p in powers if p]
        terms += ["the constant term"] * (0 in powers)
        cause = f"In the polynomial, {listing(terms)} {'are' if powers[1:] else 'is'} wrong."
    return Diagnosis("polynomial", cause, "Expand the determinant again, minding each sign.")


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
        cells = np.ones(claim.shape, dtype=bool)
        return Diagnosis("other", cause, "Give each free unknown a vector of its own.", cells)
    lengths, doubts = np.linalg.norm(claim.value, axis=0), np.linalg.norm(claim.radius, axis=0)
    stretched = np.abs(lengths - 1) > doubts + 1e-9
    overlaps = np.abs(np.triu(claim.value.conj().T @ claim.value, 1))
    slanted = (overlaps > doubts[:, None] + doubts + 1e-9).any(axis=0)
    if stretched.any() or not (slanted.any() or (trial.closest and trial.closest.expected.origin)):
        cause = "The direction of {vectors} is right, but the length is not 1."
        cells = np.tile(stretched, (len(claim.value), 1)) if stretched.any() else None
        return Diagnosis("not-unit", cause, "Divide each vector by its length.", cells)
    if slanted.any():
        cause = "Each vector is valid alone, but {vectors} must be perpendicular to those before."
        cells = np.tile(slanted, (len(claim.value), 1))
        return Diagnosis("not-orthogonal", cause, "Apply Gram–Schmidt to them.", cells)
    return None


def missing_root(trial: Trial) -> Diagnosis | None:
    claim, task = trial.claim, trial.problem.task
    if claim.quantity in ("sigma", "std") and np.isrealobj(claim.value) and claim.value.min() >= 0:
        roots = np.sqrt(claim.value)
        radius = roots - np.sqrt(np.maximum(claim.value - claim.radius, 0))
        if trial.holding(Rough(roots, np.where(roots, radius, np.sqrt(claim.radius)))).fits:
            what = "eigenvalues λ" if task == "svd" else "variances"
            cause = f"These are the {what}, and σ is the square root of each."
            return Diagnosis("missing-root", cause, "Take the square roots.", spreads=True)
    elif claim.quantity != "mean" and task == "pca" and trial.conventions.scale:
        if trial.lifting("root").fits:
            cause = "The data was divided by the variance, not by the standard deviation."
            return Diagnosis("missing-root", cause, "Divide by its square root.", spreads=True)
    return None


def not_centred(trial: Trial) -> Diagnosis | None:
    if trial.problem.task != "pca" or not trial.lifting("centring").fits:
        return None
    cause = "This is what comes out when the mean is not subtracted from the data."
    redo = "Subtract each feature's mean first, and work on from Z."
    return Diagnosis("not-centred", cause, redo, spreads=True)


def stopped_short(trial: Trial) -> Diagnosis | None:
    if trial.problem.task != "power" or trial.claim.quantity not in ("eigenvalues", "W"):
        return None
    if not trial.lifting("convergence").fits:
        return None
    if bad_start(trial.problem) is not None:
        cause = "The start has no share of the dominant eigenvector, so no round can find it."
        return Diagnosis("bad-start", cause, "Start again from another vector.", spreads=True)
    cause = "This is your iteration's estimate, but it is not yet within 1% of the truth."
    redo = "Go on until x stops changing. If it never does, no single eigenvalue dominates."
    return Diagnosis("not-converged", cause, redo, spreads=True)


def not_clipped(trial: Trial) -> Diagnosis | None:
    if trial.claim.quantity != "ppmi" or not trial.lifting("clipping").fits:
        return None
    cause = "This is the PMI: its negative entries are still there."
    return Diagnosis("not-clipped", cause, "Replace each negative entry by 0.")


def other_convention(trial: Trial) -> Diagnosis | None:
    own = shared_by([trial.conventions])
    for conventions in WORKINGS[trial.problem.task].choices(trial.problem):
        conventions = replace(conventions, full=trial.conventions.full, alpha=own["alpha"])
        theirs = {name: x for name, x in shared_by([conventions]).items() if x != own[name]}
        if in_words(theirs) and replace(trial.quick, conventions=conventions).fits:
            cause = (
                f"This line fits one convention ({listing(in_words(theirs))}), but the sheet is "
                f"held to another ({listing(in_words({name: own[name] for name in theirs}))})."
            )
            kind = "transposed" if "samples" in theirs else "other"
            return Diagnosis(kind, cause, "Keep to one convention throughout.", spreads=True)
    return None


def wrong_shape(trial: Trial) -> Diagnosis | None:
    if trial.closest:
        return None
    return Diagnosis("other", _shape_needed(trial), "Check the shapes that go into this step.")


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


def common_factor(trial: Trial) -> Diagnosis | None:
    claim, match = trial.claim, trial.sound[0] if trial.sound else None
    if match is None or np.count_nonzero(match.expected.array) < 2 or not claim.value.any():
        return None
    expected = match.expected.array
    factor = (claim.value * expected).sum() / (expected * expected).sum()
    if trial.nearest and trial.nearest.wrong.sum() < np.count_nonzero(expected):
        return None
    if not np.isfinite(factor) or claim.misses(factor * expected, claim.finest + 1e-9).any():
        return None
    redo = "Check what you divided by."
    if claim.quantity == "explained" and abs(factor - 100) < 1:
        redo = "If these are percentages, write % after each."
    return Diagnosis("other", "Every entry is out by the same factor.", redo)


def slip(trial: Trial) -> Diagnosis | None:
    match = trial.nearest
    if match is None or (match.wrong.sum() > 1 and mostly_wrong(match.wrong, match.expected.array)):
        return None
    return Diagnosis("entry", "There is a slip in {cells}.", "Work out the marked part again.")


UNEXPLAINED = Diagnosis(
    "other",
    "This does not follow from the input or from your earlier lines, and no usual slip explains it.",
    "Do this step again from the start.",
)
RULES: list[Rule] = [
    polynomial,
    unpaired,
    transposed,
    missing_root,
    out_of_order,
    not_orthonormal,
    not_centred,
    stopped_short,
    not_clipped,
    other_convention,
    wrong_shape,
    not_eigenvector,
    common_factor,
    slip,
]


def diagnose(trial: Trial, thorough: bool = True) -> Diagnosis:
    """Unless `thorough`, skip the one slow rule, which tries every other convention."""
    rules = (rule for rule in RULES if thorough or rule is not other_convention)
    return next(filter(None, (rule(trial) for rule in rules)), UNEXPLAINED)


def mostly_wrong(wrong: Array, expected: Array) -> bool:
    """Zeros that match say little, so only the other cells count."""
    return bool(wrong.sum() > 0.7 * (wrong | (expected != 0)).sum())


def _whole_columns(cells: Array) -> Array:
    return np.tile(cells.any(axis=0), (len(cells), 1))


def _shape_needed(trial: Trial) -> str:
    claim = trial.claim
    found = f"is {spell_shape(claim.shape[::-1] if claim.flipped else claim.shape)}"
    if claim.quantity == "charpoly":
        found = f"has degree {claim.shape[1] - 1}"
    elif claim.numbered and claim.quantity != "iterates":
        found = f"is number {claim.positions[-1] + 1}" + f", with {len(claim.value)} entries" * (
            claim.quantity in VECTORS
        )
    elif min(claim.shape) == 1:
        found = f"is a list of {claim.value.size}"
    return f"This {found}, but {claim.name} should {trial.working(Version()).needs(claim)}."
