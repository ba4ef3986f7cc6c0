"""Unit vectors."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..core.arithmetic import to_decimals
from ..core.step import Step, Work
from ..core.terms import column, entry, given, item, length
from ..core.value import Value


@dataclass(frozen=True)
class Normalize(Step):
    """v / ‖v‖: the same direction, with length 1."""

    of: str
    into: str
    symbol: str = "unit vectors"
    own_screen: bool = False

    def applies(self, known: Mapping[str, Value]) -> bool:
        return f"{self.of}.directions" in known

    def run(self, work: Work) -> None:
        name = f"{self.of}.directions"
        (V,) = work.read(name)
        is_complex = np.iscomplexobj(to_decimals(V))
        squares = (V * np.conjugate(V)).sum(axis=0)
        sizes = work.arithmetic.sqrt(squares if work.arithmetic.exact else squares.real)
        work.arithmetic.require_workable(sizes)
        lengths = work.write(
            f"{self.of}.lengths",
            "‖v‖",
            sizes,
            origin=lambda _, j: (
                given(sizes[j], "√ of the sum of the squared sizes", column(name, j))
                if is_complex
                else length(column(name, j))
            ),
        )
        unit = work.write(
            self.into,
            self.symbol,
            V / sizes,
            *work[name].axes,
            origin=lambda i, j: entry(name, i, j) / item(lengths.name, j),
        )
        if self.own_screen:
            work.introduce(
                "Scale each to length 1",
                "Any multiple of an eigenvector is one too, so yours may differ and still be "
                f"right. The columns of {self.symbol} have length 1, and follow the order of λ.",
                "w = v / ‖v‖",
            )
        work.show(work[name], "→", unit)
        if self.own_screen:
            work.work_out(unit)
