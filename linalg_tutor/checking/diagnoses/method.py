"""A stage of the method that was left out, or done another way."""

from dataclasses import replace

import numpy as np

from ...core.checks import listing
from ..conventions import in_words, shared_by
from ..numbers import Rough
from ..tasks import WORKINGS
from ..tasks.power import bad_start
from ..trial import Trial
from .diagnosis import Diagnosis


def missing_root(trial: Trial) -> Diagnosis | None:
    claim, task = trial.claim, trial.problem.task
    if claim.quantity in ("sigma", "std") and np.isrealobj(claim.value) and claim.value.min() >= 0:
        roots = np.sqrt(claim.value)
        radius = roots - np.sqrt(np.maximum(claim.value - claim.radius, 0))
        if trial.holding(Rough(roots, np.where(roots, radius, np.sqrt(claim.radius)))).fits:
            what = "eigenvalues λ" if task == "svd" else "variances"
            cause = f"These are the {what}, and σ is the square root of each."
            return Diagnosis("missing-root", cause, "Take the square roots.", spreads=True)
    return None


def divided_by_variance(trial: Trial) -> Diagnosis | None:
    if trial.problem.task != "pca" or not trial.conventions.scale:
        return None
    if not trial.lifting("root").fits:
        return None
    cause = "The data was divided by the variance, not by the standard deviation."
    return Diagnosis("missing-root", cause, "Divide by its square root.", spreads=True)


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


def bare_percentages(trial: Trial) -> Diagnosis | None:
    claim = trial.claim
    if claim.quantity != "explained":
        return None
    if not trial.holding(Rough(claim.value / 100, np.maximum(claim.radius / 100, 1e-4))).fits:
        return None
    return Diagnosis("other", "These are right as percentages only.", "Write % after each.")


def other_convention(trial: Trial) -> Diagnosis | None:
    own = shared_by([trial.conventions])
    for conventions in WORKINGS[trial.problem.task].choices(replace(trial.problem, headed=False)):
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
