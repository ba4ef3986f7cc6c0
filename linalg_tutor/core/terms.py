"""The arithmetic behind one cell, kept as a small formula over other cells.

A step writes `dot(row("A", i), row("A", j))`. Nothing is looked up until someone asks why.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from typing import Any


class Term:
    def __add__(self, other: Any) -> "Term":
        return Operation("+", (self, term(other)))

    def __sub__(self, other: Any) -> "Term":
        return Operation("-", (self, term(other)))

    def __mul__(self, other: Any) -> "Term":
        return Operation("·", (self, term(other)))

    def __truediv__(self, other: Any) -> "Term":
        return Operation("/", (self, term(other)))

    def __neg__(self) -> "Term":
        return Operation("negative", (self,))

    def because(self, reason: str, *sources: "Line") -> "Term":
        return Because(self, reason, sources)


@dataclass(frozen=True)
class Number(Term):
    value: Any


@dataclass(frozen=True)
class Entry(Term):
    name: str
    row: int
    column: int


@dataclass(frozen=True)
class Line:
    """One whole row or column of a value."""

    name: str
    row: int | None = None
    column: int | None = None


@dataclass(frozen=True)
class Dot(Term):
    """Multiply the lines entry by entry, and add up. One line alone is a plain sum."""

    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Operation(Term):
    operator: str
    operands: tuple[Term, ...]


@dataclass(frozen=True)
class Because(Term):
    """A remark on a term, and any lines that it rests on without naming them."""

    inner: Term
    reason: str
    sources: tuple[Line, ...] = ()


def term(x: Any) -> Term:
    return x if isinstance(x, Term) else Number(x)


def entry(name: str, i: int, j: int) -> Term:
    return Entry(name, int(i), int(j))


def item(name: str, j: int) -> Term:
    """Entry j of a list."""
    return Entry(name, 0, int(j))


def row(name: str, i: int = 0) -> Line:
    return Line(name, row=int(i))


def column(name: str, j: int) -> Line:
    return Line(name, column=int(j))


def dot(*lines: Line) -> Term:
    return Dot(lines)


def length(line: Line) -> Term:
    return root(dot(line, line))


def root(x: Any) -> Term:
    return Operation("√", (term(x),))


def apply(function: str, *operands: Any) -> Term:
    """A named function, one of those in `reasons.FUNCTIONS`."""
    return Operation(function, tuple(term(x) for x in operands))


def total(terms: Iterable[Term]) -> Term:
    return reduce(Term.__add__, terms)


def given(value: Any, reason: str, *sources: Line) -> Term:
    """A number that no short sum produced: it was chosen, counted or solved for."""
    return Because(Number(value), reason, sources)
