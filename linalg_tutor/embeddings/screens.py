"""A comparison in words and tables."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from ..core.arithmetic import Array
from ..core.checks import plural
from ..core.exhibits import Chart, Grid, Sentence
from ..core.step import Record
from .cosines import Result

if TYPE_CHECKING:
    from .comparison import Comparison

BARS = " ▁▂▃▄▅▆▇█"
BINS = 21  # odd, so that zero is the middle of a bin
OFF_CENTRE = 0.05
POOR_RECALL = 0.5


@dataclass(frozen=True)
class ComparisonChart(Chart):
    comparison: "Comparison" = field(kw_only=True)


def comparison_screens(comparison: "Comparison") -> list[Record]:
    histograms, table = _histograms(comparison), _table(comparison)
    for record, kind, title in (
        (histograms, "cosines", "The cosines, before and after"),
        (histograms, "differences", "How far each cosine moves"),
        (table, "error-and-recall", "Error and recall at each dimension"),
    ):
        record.exhibits.append(ComparisonChart(kind, title, (), comparison=comparison))
    return [histograms, table, _verdict(comparison)]


def signed(x: float, places: int = 3) -> str:
    return f"{x:+.{places}f}" if round(x, places) else f"{0:.{places}f}"


def spell_rms(result: Result, tolerance: float) -> str:
    """To three places, or to as many as it takes to see which side of the tolerance it is on."""
    fair = (p for p in range(3, 9) if (round(result.rms, p) <= tolerance) == result.acceptable)
    return f"{result.rms:.{next(fair, 9)}f}"


def reach(comparison: "Comparison") -> float:
    """A round number that nearly all the differences stay within."""
    spans = [np.quantile(np.abs(comparison.cosines - r.cosines), 0.995) for r in comparison.results]
    return next(
        x for x in (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.8, 1, 1.5, 2) if x >= min(max(spans), 2)
    )


def _bars(numbers: Array, limit: float) -> str:
    """A histogram from −limit to +limit, on one line."""
    counts, _ = np.histogram(np.clip(numbers, -limit, limit), BINS, (-limit, limit))
    heights = np.ceil(counts / counts.max() * (len(BARS) - 1) - 0.05).astype(int)
    cells = [BARS[height] for height in heights]
    cells[BINS // 2] = cells[BINS // 2].replace(" ", "·")
    return f"│{''.join(cells)}│"


def _scale(limit: float) -> str:
    side = BINS // 2 + 1
    return f"{-limit:<{side}g}0{limit:>+{side}g}"


def _histograms(comparison: "Comparison") -> Record:
    (n, d), sampled, limit = comparison._shape, comparison._sampled, reach(comparison)
    if comparison.held_out:
        fit = "The sampled rows were left out of the fit, so the errors are those of new vectors."
    else:
        fit = "The sampled rows were also in the fit, so new vectors may fare a little worse."
    which = "all" if sampled == n else f"a sample of {sampled:,} of the"
    why = (
        f"The cosines of {plural(comparison.pairs, 'pair')}, from {which} {n:,} vectors, before "
        f"and after reducing. Original means the {comparison.baseline} vectors. {fit}"
    )
    rows = [
        ["", "", _scale(1), _scale(limit)],
        ["original", str(d), _bars(comparison.cosines, 1), ""],
    ]
    rows += [
        [r.method, str(r.k), _bars(r.cosines, 1), _bars(comparison.cosines - r.cosines, limit)]
        for r in comparison.results
    ]
    grid = Grid(["method", "k", "cosines", "original − reduced"], rows)
    return Record("histograms", "Cosines before and after", why, exhibits=[grid])


def _table(comparison: "Comparison") -> Record:
    def verdict(result: Result) -> str:
        return "recommended" if result is comparison.best else "acceptable" * result.acceptable

    rows = [
        [r.method, str(r.k), signed(r.mean), f"{r.sd:.3f}", signed(r.skew, 2)]
        + [spell_rms(r, comparison.tolerance), f"{r.recall:.0%}", verdict(r)]
        for r in comparison.results
    ]
    why = (
        "The differences, original − reduced: their mean is a shift of every cosine, their sd is "
        "noise, and RMS is both together. Recall is the share of each vector's "
        f"{plural(comparison._neighbours, 'nearest neighbour')} in the sample that it keeps."
    )
    grid = Grid(["method", "k", "mean", "sd", "skew", "RMS", "recall", ""], rows)
    return Record("table", "How far the cosines move", why, exhibits=[grid])


def _verdict(comparison: "Comparison") -> Record:
    record = Record("verdict", "What to use", notes=list(comparison.notes))
    bound = f"RMS ≤ {comparison.tolerance:g}"
    if best := comparison.best:
        text = (
            f"Recommended: {best.method} at k = {best.k:,}, with RMS {best.rms:.3f} and recall "
            f"{best.recall:.0%}. It is the smallest k tried that has {bound}."
        )
    else:
        near = min(comparison.results, key=lambda result: result.rms)
        text = (
            f"None is acceptable ({bound}). The closest is {near.method} at k = {near.k:,}, with "
            f"RMS {near.rms:.3f}. Try larger --dims, other --methods or a larger --tolerance."
        )
    record.exhibits.append(Sentence(text, role="good" if best else "bad"))
    if best and best.recall < POOR_RECALL:
        caution = "That loses most nearest neighbours. If they matter, choose by recall instead."
        record.exhibits.append(Sentence(caution))
    centred = [result for result in comparison.results if result.method.startswith("pca")]
    if centred and comparison.baseline == "raw":
        largest = max(centred, key=lambda result: result.k)
        if text := blame_centring(largest, comparison.cosines):
            advice = "To judge PCA by its own standard, use --baseline standardized."
            record.exhibits.append(Sentence(f"{text} {advice}"))
    return record


def blame_centring(result: Result, cosines: Array) -> str:
    """Why PCA's differences sit away from zero, if they do and centring is the cause."""
    before = float(cosines.mean())
    if not result.method.startswith("pca") or min(result.mean, before) < OFF_CENTRE:
        return ""
    return (
        f"PCA's differences sit at {signed(result.mean)}, not at 0, and centring did that. These "
        f"vectors share a direction, which makes their average cosine {before:.2f}. Subtracting "
        "the mean removes it, so a larger k does not help. keep-mean keeps that direction."
    )
