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
    """Fractions while they fit, then decimals."""
    array: Array = np.asarray(numbers)
    if is_exact(array) and sum(len(spell(x)) + 2 for x in array.flat) > room:
        array = to_decimals(array)
    return array[()]


def _residual(this: Round) -> float:
    return float(f"{this.residual:.2g}")


def table_of(history: list[Round], first: int = 7, last: int = 2) -> Grid:
    shown = abridged(list(enumerate(history)), first, last)
    return Grid(
        ["round", "x", "scale", "estimate", "residual"],
        [
            pair
            and [
                str(pair[0]),
                _short(pair[1].x, 32),
                _short(pair[1].scale, 15),
                pair[1].estimate,
                _residual(pair[1]),
            ]
            for pair in shown
        ],
    )


def add_rounds_as_substeps(work: Work, symbol: str, history: list[Round], prefix: str = "") -> None:
    for number, this in enumerate(history):
        if number < ROUNDS_IN_DETAIL or number == len(history) - 1:
            x, room = f"x{subscript(number)}", 24 * len(this.x)
            product = aside(f"{symbol}{x}", _short(this.product, room)[:, None])
            work.substep(
                f"{prefix}round {number}",
                Equation((aside(x, _short(this.x, room)[:, None]), "→", product)),
                Sentence("Dividing by {} gives the next x.", (_short(this.scale, 24),)),
                Sentence(
                    "The estimate of λ is {}, with residual {}.", (this.estimate, _residual(this))
                ),
            )
