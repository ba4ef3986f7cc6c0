"""How alike two vectors are."""

import math
from dataclasses import dataclass

import numpy as np

from ..core.arithmetic import to_decimals
from ..core.errors import Halt
from ..core.step import Step, Work
from ..core.terms import apply, dot, item, length, row


@dataclass(frozen=True)
class Angle(Step):
    """cos θ = a·b / (‖a‖‖b‖)."""

    def run(self, work: Work) -> None:
        a, b = work.read("a", "b")
        work.introduce(
            "Measure the angle",
            "Dividing by the lengths leaves only the directions.",
            "cos θ = a·b / (‖a‖‖b‖)",
        )
        rounding = 0.0 if work.arithmetic.exact else 1e-11 * np.abs(a) @ np.abs(b)
        ab = 0 * (a @ b) if work.arithmetic.is_zero(a @ b, rounding) else a @ b
        product = work.write("dot", "a·b", ab, origin=lambda *_: dot(row("a"), row("b")))
        lengths = work.write(
            "lengths",
            "lengths",
            work.arithmetic.sqrt(np.array([a @ a, b @ b])),
            origin=lambda _, j: length(row("ab"[j])),
        )
        if work.arithmetic.is_zero(lengths.array).any():
            raise Halt("A vector of zeros points nowhere, so there is no angle.")
        cosine = work.write(
            "cosine",
            "cos θ",
            product.array[()] / lengths.array.prod(),
            origin=lambda *_: item("dot", 0) / (item("lengths", 0) * item("lengths", 1)),
        )
        work.write(
            "degrees",
            "θ",
            math.degrees(math.acos(np.clip(to_decimals(cosine.array), -1, 1))),
            origin=lambda *_: (apply("arccos", item("cosine", 0)) * math.degrees(1)).because(
                "in degrees"
            ),
        )
        for value, j in ((product, 0), (lengths, 0), (lengths, 1), (cosine, 0)):
            work.work_out(value, 0, j)
