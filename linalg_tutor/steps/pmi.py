"""Pointwise mutual information, and its positive part."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..core.arithmetic import EPSILON, is_small
from ..core.exhibits import Grid
from ..core.step import Step, Work
from ..core.terms import Term, apply, entry, given, item
from .parts.word_tables import first_entry, held, held_logs, name_of, sparsity, stored, with_entries


@dataclass(frozen=True)
class Pmi(Step):
    """PMI = log₂(P(w, c) / (P(w)·P(c))): how much more often two words meet than luck explains."""

    def run(self, work: Work) -> None:
        joint, p_word, p_context = work.read("p_joint", "p_word", "p_context")
        joint = stored(joint)
        work.introduce(
            "Compare with luck: PMI",
            "Unrelated words would meet with chance P(w)·P(c). Pointwise mutual information is 0 "
            "for that, 1 for twice as often, 2 for four times, and -∞ for never.",
            "PMI = log₂(P(w, c) / (P(w)·P(c)))",
        )
        ratios = joint.data / np.repeat(p_word, np.diff(joint.indptr))
        ratios /= p_context[joint.indices]
        logs = np.log2(ratios, out=ratios)
        logs[np.abs(logs) < 32 * EPSILON] = 0  # a ratio of 1, but for rounding

        def origin(i: int, j: int) -> Term:
            if not (p_word[i] and p_context[j]):
                return given(-np.inf, "this word or this context was never seen")
            luck = item("p_word", i) * item("p_context", j)
            return apply("log₂", entry("p_joint", i, j) / luck)

        table = held_logs(with_entries(joint, logs))
        pmi = work.write("pmi", "PMI", table, *work["p_joint"].axes, origin=origin, noise=0.0)
        if is_small(table):
            work.show(pmi)
        else:  # its corners would be nearly all −∞
            work.add(_some_pairs(work, with_entries(joint, logs)))
        work.work_out(pmi, *first_entry(joint))


def _some_pairs(work: Work, logs: Any) -> Grid:
    """The first few pairs that were seen, and those with the highest and lowest PMI."""
    places = {*range(min(logs.nnz, 5)), int(logs.data.argmax()), int(logs.data.argmin())}
    joint, p_word, p_context = (work[name] for name in ("p_joint", "p_word", "p_context"))
    table = []
    for place in sorted(places, key=lambda place: -logs.data[place]):
        i, j = int(np.searchsorted(logs.indptr, place, "right")) - 1, int(logs.indices[place])
        pair = name_of(joint.axes[0], i), name_of(joint.axes[1], j, "column")
        luck = p_word.array[i] * p_context.array[j]
        table.append([*pair, joint.take([i], [j])[0, 0], luck, logs.data[place]])
    return Grid(["w", "c", "P(w, c)", "P(w)·P(c)", "PMI"], table)


@dataclass(frozen=True)
class Clip(Step):
    """PPMI = max(PMI, 0)."""

    def run(self, work: Work) -> None:
        (pmi,) = work.read("pmi")
        work.introduce(
            "Keep the positive part: PPMI",
            "It takes a huge text to show that two words avoid each other. So every negative "
            "PMI becomes 0, and that also removes each -∞.",
            "PPMI = max(PMI, 0)",
        )
        table = stored(pmi).maximum(0)
        ppmi = work.write(
            "ppmi",
            "PPMI",
            held(table),
            *work["pmi"].axes,
            origin=lambda i, j: apply("max", entry("pmi", i, j), 0),
            noise=0.0,
        )
        work.show(ppmi)
        work.say(sparsity(table))
        largest = table.data.max(initial=0)
        work.note(
            "PPMI values need not be below 1: they are logarithms, not probabilities. "
            f"The largest here is {largest:.4g}."
        )
        if not largest:
            work.note("No pair meets more often than luck explains, so every vector will be 0.")
