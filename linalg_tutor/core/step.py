"""A step reads named values and writes named values. It never prints."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .arithmetic import DECIMALS, Arithmetic, Matrix, has_letters, is_exact
from .display import Displayable
from .errors import Halt
from .exhibits import Chart, Equation, Exhibit, Sentence, Worked
from .spelling import PLAIN, Style
from .terms import Term
from .value import UNNAMED, Axis, Value

NEEDS_NUMBERS = "This is as far as letters go: the next step needs numbers in their place."


class Step(ABC):
    """One move of an algorithm. Subclasses are small frozen dataclasses."""

    def applies(self, known: Mapping[str, Value]) -> bool:
        """Is this step needed, given the values so far?"""
        return True

    @abstractmethod
    def run(self, work: "Work") -> None: ...


@dataclass(eq=False, repr=False)
class Record(Displayable):
    """What one step did: its words, the values it wrote and what it wants shown."""

    name: str
    title: str = ""
    why: str = ""
    formula: str = ""
    values: dict[str, Value] = field(default_factory=dict)
    exhibits: list[Exhibit] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    substeps: list["Record"] = field(default_factory=list)
    known: Mapping[str, Value] = field(default_factory=dict)
    style: Style = PLAIN

    def _screens(self) -> list["Record"]:
        return [self]

    def extend(self, more: "Record") -> None:
        self.values |= more.values
        self.exhibits += more.exhibits
        self.notes += more.notes
        self.substeps += more.substeps

    def __repr__(self) -> str:
        return f"<Step: {self.title}>"


class Work:
    """The sheet of paper that a step works on."""

    def __init__(self, record: Record, exact: Arithmetic | None) -> None:
        self.record = record
        self.known = record.known
        self.arithmetic = DECIMALS
        self._exact = exact

    def __getitem__(self, name: str) -> Value:
        return self.record.values[name] if name in self.record.values else self.known[name]

    def read(self, *names: str, letters: bool = False) -> list[Matrix]:
        """The named arrays in one arithmetic: exact if all of them are, else decimal."""
        arrays = [self[name].array for name in names]
        exact = self._exact if all(map(is_exact, arrays)) else None
        if any(map(has_letters, arrays)) and not (letters and exact):
            raise Halt(NEEDS_NUMBERS)
        if exact is None:
            self.arithmetic = DECIMALS
            return [DECIMALS.convert(array) for array in arrays]
        self.arithmetic = exact
        for array in arrays:
            exact.require_workable(array)
        return arrays

    def read_decimals(self, name: str) -> Matrix:
        """A value in decimals, for a calculation that has no exact form."""
        if has_letters(self[name].array):
            raise Halt(NEEDS_NUMBERS)
        return DECIMALS.convert(self[name].array)

    def write(
        self,
        name: str,
        symbol: str,
        array: Matrix,
        *axes: Axis,
        origin: Callable[[int, int], Term] | None = None,
        noise: Any = None,
        any_length: bool = False,
    ) -> Value:
        """Record a result. `origin(i, j)` gives the arithmetic of a cell (a list has i = 0)."""
        if not hasattr(array, "shape") or isinstance(array, np.generic) or np.isscalar(array):
            array = np.asarray(array)
        if self._exact and is_exact(array):
            array = np.asarray(self._exact.tidy(array), dtype=object)
            if not any_length:
                self._exact.require_readable(array)
        if isinstance(array, np.ndarray):
            array = array.view()
            array.flags.writeable = False
        value = Value(name, symbol, array, axes or (UNNAMED,) * len(array.shape), origin, noise)
        self.record.values[name] = value
        return value

    def introduce(self, title: str, why: str, formula: str = "") -> None:
        self.record.title, self.record.why, self.record.formula = title, why, formula

    def show(self, *parts: Value | str) -> None:
        self.add(Equation(parts))

    def say(self, text: str, *numbers: Any) -> None:
        self.add(Sentence(text, numbers))

    def work_out(self, value: Value, i: int = 0, j: int = 0) -> None:
        """Show the arithmetic of one cell, or of the nearest one that exists."""
        rows, columns = value.grid_shape
        self.add(Worked(value, min(i, rows - 1), min(j, columns - 1)))

    def add(self, exhibit: Exhibit) -> None:
        self.record.exhibits.append(exhibit)

    def draw(self, kind: str, title: str, *values: Value, rate: float | None = None) -> None:
        self.add(Chart(kind, title, values, rate))

    def note(self, text: str) -> None:
        self.record.notes.append(text)

    def substep(self, title: str, *exhibits: Exhibit) -> None:
        """Detail that is shown on request: one round, or one row operation."""
        detail = Record("detail", title, known=self.known, style=self.record.style)
        detail.exhibits += exhibits
        self.record.substeps.append(detail)
