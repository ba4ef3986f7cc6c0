"""Set out the rounds of power iteration to be read."""

from typing import Any

import numpy as np

from ...core.arithmetic import Array, is_exact, to_decimals
from ...core.exhibits import Equation, Grid, Sentence, abridged
from ...core.spelling import spell, subscript
from ...core.step import Work
from ...core.value import aside
from .rounds import Round

ROUNDS_IN_DETAIL = 25


def _short(numbers: Any, room: int) -> Any:
    """Fractions while each fits in `room` characters, then decimals."""
    array: Array = np.asarray(numbers)
    if is_exact(array) and any(len(spell(x)) > room for x in array.flat):
        array = to_decimals(array)
    return array[()]


def _residual(this: Round) -> float:
    return float(f"{this.residual:.2g}")


def table_of(history: list[Round], first: int = 7, last: int = 2) -> Grid:
    """Exact scales come with their decimals, which is how books print them."""
    exact = is_exact(history[0].x)

    def cells(number: int, this: Round) -> list[Any]:
        scales = [_short(this.scale, 11), *[float(this.scale)] * exact]
        x = _short(this.x, min(11, 24 // len(this.x)))
        return [str(number), x, *scales, this.estimate, _residual(this)]

    rows = [pair and cells(*pair) for pair in abridged(list(enumerate(history)), first, last)]
    return Grid(["round", "x", "scale", *["decimal"] * exact, "estimate", "residual"], rows)


def add_rounds_as_substeps(work: Work, symbol: str, history: list[Round], prefix: str = "") -> None:
    for number, this in enumerate(history):
        if number < ROUNDS_IN_DETAIL or number == len(history) - 1:
            x, room = f"x{subscript(number)}", 24
            product = aside(f"{symbol}{x}", _short(this.product, room)[:, None])
            work.substep(
                f"{prefix}round {number}",
                Equation((aside(x, _short(this.x, room)[:, None]), "→", product)),
                Sentence("Dividing by {} gives the next x.", (_short(this.scale, 24),)),
                Sentence(
                    "The estimate of λ is {}, with residual {}.", (this.estimate, _residual(this))
                ),
            )
