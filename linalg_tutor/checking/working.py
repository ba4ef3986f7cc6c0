"""The steps of a task, run again on one version of the student's earlier lines."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from ..core.arithmetic import Array
from ..core.step import Step
from ..core.terms import Term
from ..core.trace import run, values_of
from ..core.value import UNNAMED, Value, aside
from .claims import Claim
from .conventions import Conventions
from .names import SPELLINGS
from .problem import Problem

NOISE = 1e-12
# A requirement that a diagnosis lifts, to see whether it is the only one that the line breaks.
Lifted = Literal[
    "", "order", "pairing", "basis", "side", "centring", "root", "convergence", "clipping"
]


@dataclass(frozen=True)
class Version:
    """One guess at which numbers the student had in hand.

    `typed` lines are used digit for digit. `guides` only settle free choices, such as signs and
    order. Values that were left off the sheet are exact, or else cut to `places`.
    """

    guides: tuple[Claim, ...] = ()
    typed: tuple[Claim, ...] = ()
    places: int | None = None
    truncated: bool = False
    tainted: bool = False  # a wrong line is among those used
    lifted: Lifted = ""


@dataclass(frozen=True, eq=False)
class Expected:
    """A valid answer. Where there are many, it is the one nearest to the student's."""

    array: Array
    slack: Any = 0.0  # float noise, and any rounding that was carried forward
    values: Mapping[str, Value] = field(default_factory=dict)
    origin: Callable[[int, int], Term | None] | None = None  # a cell's arithmetic over `values`
    matrix: Value | None = None  # the matrix whose eigenvalues or eigenvectors these are
    slots: tuple[int, ...] = ()  # the rank of each column's eigenvalue
    flexible: bool = False  # valid answers lie all around this one, as a length or basis is free


def as_values(**arrays: Array) -> dict[str, Value]:
    return {name: Value(name, name, x, (UNNAMED,) * np.ndim(x)) for name, x in arrays.items()}


def worked(steps: list[Step], name: str, scale: float = 0.0, **inputs: Array) -> Expected:
    """The value that these steps write. Float noise is relative to it, or to `scale`."""
    trace = run("check", steps, as_values(**inputs).values())
    array, values = np.atleast_2d(trace[name]), values_of(trace)
    return Expected(array, noise_of(array, scale), values, values[name].origin)


def noise_of(array: Array, scale: float = 0.0) -> float:
    return NOISE * max(scale, float(np.abs(array[np.isfinite(array)]).max(initial=0.0)))


class Working:
    """One task under one set of conventions. `expect_NAME` yields the valid answers to a line."""

    def __init__(self, problem: Problem, conventions: Conventions, version: Version) -> None:
        self.problem, self.conventions, self.version = problem, conventions, version
        self.lifted = version.lifted

    @classmethod
    def choices(cls, problem: Problem) -> list[Conventions]:
        """The conventions that a sheet may follow, the most usual first."""
        return [Conventions()]

    @classmethod
    def in_order(cls, problem: Problem, conventions: Conventions) -> list[Claim]:
        """The claims in the order of the algorithm's steps."""
        names = list(SPELLINGS[problem.task])
        return sorted(problem.claims, key=lambda claim: names.index(claim.quantity))

    @classmethod
    def givens(cls, problem: Problem) -> list[Claim]:
        """Lines that are the student's free choice."""
        return []

    def expect(self, claim: Claim) -> Iterator[Expected]:
        for expected in getattr(self, f"expect_{claim.quantity}")(claim):
            if expected.array.shape == claim.shape and not np.isnan(expected.array).any():
                yield expected

    def needs(self, claim: Claim) -> str:
        """The shape that a line should have, in words."""
        found = next(getattr(self, f"expect_{claim.quantity}")(claim), None)
        if found is None:
            return "have another shape"
        rows, columns = found.array.shape
        return f"have {columns} entries" if rows == 1 else f"be {rows} × {columns}"

    def worked(self, step: Step, name: str, scale: float, **inputs: Array) -> Expected:
        """One step's result. Most versions agree on the early steps, so it is remembered."""
        key = step, *((x.shape, x.tobytes()) for x in inputs.values())
        if key not in self.problem.memory:
            self.problem.memory[key] = worked([step], name, scale, **inputs)
        return self.problem.memory[key]

    def typed(self, *quantities: str) -> Claim | None:
        return _last(self.version.typed, quantities)

    def guide(self, *quantities: str) -> Claim | None:
        return _last(self.version.guides, quantities)

    def use(self, quantity: str, computed: Array) -> Array:
        """A value as the student had it: as typed, as rounded off the sheet, or in full."""
        claim = self.typed(quantity)
        if claim and claim.shape == computed.shape and np.isrealobj(claim.value):
            return claim.value
        return computed if self.problem.about(quantity) else self.cut(computed)

    def use_square(self, quantity: str, symbol: str, computed: Array) -> Value:
        """Likewise for a product, whose eigenvalues can be followed even if its size is wrong."""
        claim = self.typed(quantity)
        if claim and claim.shape[0] == claim.shape[1] and np.isrealobj(claim.value):
            return aside(symbol, claim.value)
        return aside(symbol, self.use(quantity, computed))

    def cut(self, array: Array) -> Array:
        """Rounded to the sheet's precision. Nobody rounds a whole table down to one digit."""
        largest = float(np.abs(array).max())
        if self.version.places is None or np.iscomplexobj(array) or not 0 < largest < 1e12:
            return array
        unit = 10.0 ** -max(self.version.places, 1 - math.floor(math.log10(largest)))
        shorten = np.trunc if self.version.truncated else np.round
        return shorten(array / unit * (1 + 1e-12)) * unit


def _last(claims: tuple[Claim, ...], quantities: tuple[str, ...]) -> Claim | None:
    return next((claim for claim in reversed(claims) if claim.quantity in quantities), None)
