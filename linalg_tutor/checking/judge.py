"""Give every line a verdict, under the one set of conventions that explains the sheet best."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..core.arithmetic import Array
from .claims import Claim
from .conventions import Conventions
from .diagnoses import Diagnosis, diagnose
from .numbers import Rough
from .problem import Problem
from .tasks import WORKINGS
from .trial import History, Trial

Score = tuple[int, float, int]
ENOUGH_MISTAKES = 3  # to compare conventions by; only the best is then judged to the end
# In lines such as v1, v2 and v3, these kinds are one mistake, not one for each line.
ONE_FOR_ALL = ("order", "transposed", "unmatched-basis", "missing-root", "not-centred")


@dataclass(frozen=True, eq=False)
class Finding:
    trial: Trial
    verdict: str
    diagnosis: Diagnosis | None = None
    given: bool = False

    @property
    def claim(self) -> Claim:
        return self.trial.claim

    @cached_property
    def cells(self) -> Array:
        """The cells at fault. If the shape itself is wrong, all of them."""
        if self.diagnosis and self.diagnosis.cells is not None:
            return self.diagnosis.cells
        match = self.trial.nearest
        return match.wrong if match else np.ones(self.claim.shape, dtype=bool)

    @property
    def doubt(self) -> float:
        """How much of a wrong line is left unexplained, from 0 to 2."""
        if self.diagnosis is None or self.verdict != "wrong":
            return 0.0
        if self.diagnosis.kind not in ("entry", "other", "not-eigenvector", "polynomial"):
            return 0.05
        if self.trial.nearest is None:
            return 2.0
        return float(self.trial.nearest.wrong.mean()) + 0.1 * (self.diagnosis.kind == "other")


def judge(problem: Problem, choices: list[Conventions]) -> tuple[list[Finding], list[Conventions]]:
    """The findings, and every set of conventions that explains the sheet equally well."""
    flawless: Score = (0, np.inf, 0)
    sheets = {c: found for c in choices if (found := _judge_under(problem, c, flawless))}
    if sheets:
        return next(iter(sheets.values())), list(sheets)
    least = anything = (len(problem.claims) + 1, np.inf, 0)
    for conventions in choices:
        if found := _judge_under(problem, conventions, least):
            sheets[conventions], least = found, min(least, _score(found))
    best = [conventions for conventions, found in sheets.items() if _score(found) == least]
    final = _judge_under(problem, best[0], anything, thorough=True)
    return [part for finding in final for part in _by_line(finding)], best


def _score(findings: list[Finding]) -> Score:
    """Fewest mistakes first. Then the best explained, where samples in columns are less likely."""
    verdicts = [finding.verdict for finding in findings]
    conventions = findings[0].trial.conventions
    unusual = 0.3 * (conventions.samples == "columns") + 0.3 * (conventions.first == "U")
    doubt = sum(finding.doubt for finding in findings) + unusual
    if verdicts.count("wrong") >= ENOUGH_MISTAKES:  # then whichever lasted longest
        doubt += 10 * (len(findings[0].trial.problem.claims) - len(findings))
    return verdicts.count("wrong"), round(doubt, 6), verdicts.count("follows")


def _judge_under(
    problem: Problem, conventions: Conventions, to_beat: Score, thorough: bool = False
) -> list[Finding]:
    """A finding for each claim, or none at all as soon as the score is worse than `to_beat`."""
    task = WORKINGS[problem.task]
    findings: list[Finding] = []
    history, givens = History(), task.givens(problem)
    for claim in task.in_order(problem, conventions):
        trial = Trial(problem, conventions, claim, history)
        if claim in givens:
            findings.append(Finding(trial, "right", given=True))
            continue
        history = replace(history, claims=(*history.claims, claim))
        if trial.is_right:
            findings.append(Finding(trial, "right"))
            if not _is_exact(trial):
                history = replace(history, rounded=(*history.rounded, claim))
            continue
        mistakes = [f.diagnosis for f in findings if f.diagnosis and f.verdict == "wrong"]
        spreading = {diagnosis.kind for diagnosis in mistakes if diagnosis.spreads}
        if trial.fits or any(_repeats(claim, earlier) for earlier in history.faulty):
            findings.append(Finding(trial, "follows"))
        elif len(mistakes) >= to_beat[0] and not spreading:
            return []
        else:
            diagnosis = diagnose(trial, thorough)
            same = diagnosis.spreads and diagnosis.kind in spreading
            findings.append(Finding(trial, "follows" if same else "wrong", diagnosis))
        score = _score(findings)
        if score > to_beat and not thorough:
            return []
        if score[0] == ENOUGH_MISTAKES and not thorough:
            break
        history = replace(history, faulty=(*history.faulty, claim))
    return findings


def _is_exact(trial: Trial) -> bool:
    """A decimal such as 4.5 may be the whole truth, and then it has no rounding to carry."""
    match = trial.sound[0]
    scale = np.abs(match.expected.array).max()
    return match.fits and match.distance <= 1e-13 * scale and not match.working.version.typed


def _repeats(claim: Claim, earlier: Claim) -> bool:
    """Is this a wrong line written out again, as Σ repeats σ, or Vᵀ repeats V?"""
    if (claim.quantity, claim.round) != (earlier.quantity, earlier.round):
        return False
    if claim.quantity in ("sigma", "eigenvalues"):
        if claim.misses(claim.laid_out(claim.items.value)).any():
            return False
        new, old = (Rough(c.items.value[None], c.items.radius[None]) for c in (claim, earlier))
    else:
        new, old = claim, earlier
    ours, theirs = claim.positions[: new.value.shape[1]], earlier.positions[: old.value.shape[1]]
    if len(new.value) != len(old.value):
        return False
    extra = [j for j, position in enumerate(ours) if position not in theirs]
    if new.value[:, extra].any():
        return False
    expected, slack = np.zeros(new.value.shape, dtype=complex), np.zeros(new.value.shape)
    for j, position in enumerate(ours):
        if position in theirs:
            expected[:, j] = old.value[:, theirs.index(position)]
            slack[:, j] = old.radius[:, theirs.index(position)] + 1e-12 * np.abs(expected[:, j])
    return not new.misses(expected, slack).any()


def _by_line(finding: Finding) -> list[Finding]:
    """u1, u2… were judged together, and each gets a verdict of its own."""
    claim, trial, diagnosis = finding.claim, finding.trial, finding.diagnosis
    if not claim.numbered or len(set(map(id, claim.sources))) == 1 or finding.verdict == "right":
        return [finding]
    parts: list[Finding] = []
    for j in range(claim.shape[1]):
        alone = replace(trial, claim=claim.column(j))
        blamed = finding.verdict == "wrong" and finding.cells[:, j].any()
        if not blamed or diagnosis is None:
            parts.append(Finding(alone, "right" if alone.is_right else "follows"))
        elif diagnosis.kind in ONE_FOR_ALL:
            first = all(part.verdict != "wrong" for part in parts)
            parts.append(replace(finding) if first else Finding(alone, "follows"))
        elif alone.fits:  # it is wrong only beside the others
            own = replace(diagnosis, cells=finding.cells[:, [j]])
            parts.append(Finding(alone, "wrong", own))
        else:
            parts.append(Finding(alone, "wrong", diagnose(alone)))
    return parts
