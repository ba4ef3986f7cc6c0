"""Slips of arithmetic, and lines of the wrong shape."""

import numpy as np

from ...core.arithmetic import Array
from ...core.checks import listing
from ...core.spelling import spell_shape, superscript
from ..names import VECTORS
from ..trial import Trial
from ..working import Version
from .diagnosis import Diagnosis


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


def wrong_shape(trial: Trial) -> Diagnosis | None:
    if trial.closest:
        return None
    return Diagnosis("other", _shape_needed(trial), "Check the shapes that go into this step.")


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
    return Diagnosis("other", "Every entry is out by the same factor.", "Check your divisor.")


def slip(trial: Trial) -> Diagnosis | None:
    match = trial.nearest
    if match is None:
        return None
    if match.wrong.sum() > 1 and _mostly_wrong(match.wrong, match.expected.array):
        return None
    return Diagnosis("entry", "There is a slip in {cells}.", "Work out the marked part again.")


def _mostly_wrong(wrong: Array, expected: Array) -> bool:
    """Zeros that match say little, so only the other cells count."""
    return bool(wrong.sum() > 0.7 * (wrong | (expected != 0)).sum())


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
