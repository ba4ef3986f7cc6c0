"""From counts to probabilities."""

from dataclasses import dataclass

import numpy as np

from ..core.errors import TutorError
from ..core.step import Step, Work
from ..core.terms import apply, column, dot, entry, item, row
from .parts.word_tables import first_entry, held, names_of, stored, with_entries


@dataclass(frozen=True)
class JointProbabilities(Step):
    """P(w, c) = counts[w, c] / N, where N is the sum of the whole table."""

    def run(self, work: Work) -> None:
        counts, axes = stored(work.read_decimals("counts")), work["counts"].axes
        if (counts.data < 0).any():
            i, j = first_entry(counts < 0)
            raise TutorError(
                f"Row {i + 1}, column {j + 1} is {counts[i, j]:g}, but a count cannot be negative."
            )
        if not counts.data.any():
            raise TutorError("Every count is 0, so there are no probabilities to find.")
        work.introduce(
            "Turn the counts into probabilities",
            "Pick one of the N counted pairs at random. P(w, c) is the chance that its word is w "
            "and its context is c.",
            "P(w, c) = count(w, c) / N",
        )
        totals = work.write(
            "counts.rows",
            "row totals",
            counts.sum(axis=1),
            axes[0],
            origin=lambda _, i: dot(row("counts", i)),
            noise=0.0,
        )
        N = totals.array.sum()
        work.write("counts.total", "N", N, origin=lambda *_: dot(row(totals.name)))
        joint = work.write(
            "p_joint",
            "P(w, c)",
            held(with_entries(counts, counts.data / N)),
            *axes,
            origin=lambda i, j: entry("counts", i, j) / item("counts.total", 0),
            noise=0.0,
        )
        work.show(joint)
        work.work_out(joint, *first_entry(counts))


@dataclass(frozen=True)
class SingleProbabilities(Step):
    """P(w) is a row's share of N, and P(c) is a column's, after raising the totals to α."""

    alpha: float = 1.0

    def run(self, work: Work) -> None:
        counts, table = stored(work.read_decimals("counts")), work["counts"]
        rows, N = work.read("counts.rows", "counts.total")
        smoothed = self.alpha != 1
        work.introduce(
            "Find how common each word and context is",
            "Common words meet often by luck alone. To allow for that, we need the chance of "
            "each word, and of each context, whatever it is paired with.",
            "P(w) = row total / N,   P(c) = "
            + ("(column total)^α / the sum of those" if smoothed else "column total / N"),
        )
        p_word = work.write(
            "p_word",
            "P(w)",
            rows / N,
            table.axes[0],
            origin=lambda _, i: item("counts.rows", i) / item("counts.total", 0),
            noise=0.0,
        )
        columns = work.write(
            "counts.columns",
            "column totals" + ("^α" if smoothed else ""),
            counts.sum(axis=0) ** self.alpha,
            table.axes[1],
            origin=lambda _, j: (
                apply("^", dot(column("counts", j)), self.alpha)
                if smoothed
                else dot(column("counts", j))
            ),
            noise=0.0,
        )
        whole = dot(row(columns.name)) if smoothed else item("counts.total", 0)
        p_context = work.write(
            "p_context",
            "P(c)",
            columns.array / columns.array.sum(),
            table.axes[1],
            origin=lambda _, j: item(columns.name, j) / whole,
            noise=0.0,
        )
        work.show(p_word)
        work.show(p_context)
        work.work_out(p_context, 0, first_entry(counts)[1])
        if smoothed:
            work.note(
                f"α = {self.alpha:g} makes rare contexts seem less rare, so that one chance "
                "meeting with a rare word counts for less."
            )
        for along, totals in enumerate((rows, columns.array)):
            if len(empty := np.flatnonzero(totals == 0)):
                work.note(
                    f"Every count is zero for {names_of(table, empty, along)}. PMI would be "
                    "log₂(0/0) there, which says nothing, so PPMI is taken as 0."
                )
