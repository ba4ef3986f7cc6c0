"""Answer "why this entry?": look up a cell's operands, do the sum again and write it out."""

import math
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from .arithmetic import Array, to_decimals
from .spelling import PLAIN, Style, is_exact_number, spell
from .terms import Because, Dot, Entry, Line, Number, Operation, Term
from .value import Value

TERMS_IN_FULL = 6
TERMS_WHEN_CUT = 3
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "·": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "negative": operator.neg,
    "√": np.emath.sqrt,
    "log₂": lambda x: math.log2(x) if x > 0 else -math.inf,
    "max": max,
    "arccos": lambda x: math.acos(min(x, 1.0)),
    "abs": abs,
}
SUM, PRODUCT, ATOM = range(3)  # how tightly a piece of text holds together


@dataclass(frozen=True)
class Reason:
    """The arithmetic of one cell. `result` is what that arithmetic comes to."""

    value: Value
    row: int
    column: int
    arithmetic: str
    shown: str
    result: Any
    remark: str
    terms: int  # the length of the longest sum that was cut short, else 0
    operands: tuple[Entry | Line, ...]

    @property
    def place(self) -> str:
        return spell_place(self.value, self.row, self.column)

    def __str__(self) -> str:
        sign = "=" if self.value.exact or self.shown.lstrip("-").isdigit() else "≈"
        text = self.shown
        if self.arithmetic != self.shown:
            text = f"{self.arithmetic} {sign} {self.shown}"
        text += f"  ({self.terms:,} terms)" if self.terms else ""
        return f"{text}  ({self.remark})" if self.remark else text


def spell_place(value: Value, i: int, j: int) -> str:
    """`AAt[1,2]`, counted from 1. Side working goes by its symbol."""
    name = value.name
    if len(name) < 2 or "." in name:
        name = f"({value.symbol})" if " " in value.symbol and value.shape else value.symbol
    if len(value.shape) == 2:
        return f"{name}[{i + 1},{j + 1}]"
    return f"{name}[{j + 1}]" if value.shape else name


def explain(
    values: Mapping[str, Value], value: Value, i: int, j: int, style: Style = PLAIN
) -> Reason:
    writer = _Writer(values, style)
    cell = value.take([i], [j])[0, 0]
    term = value.origin(i, j) if value.origin else Because(Number(cell), "given")
    result, text, _ = writer.work_out(term)
    shown = spell(cell, style, value.noise_at(j))
    remark = "; ".join(writer.remarks)
    operands = tuple(dict.fromkeys(writer.operands))
    return Reason(value, i, j, text, shown, result, remark, writer.terms, operands)


def _plain(x: Any) -> Any:
    z = complex(x) if not getattr(x, "free_symbols", None) else x
    return z.real if isinstance(z, complex) and not z.imag else z


class _Writer:
    """Walks one term, and collects what it used on the way."""

    def __init__(self, values: Mapping[str, Value], style: Style) -> None:
        self.values, self.style = values, style
        self.operands: list[Entry | Line] = []
        self.remarks: list[str] = []
        self.terms = 0

    def work_out(self, term: Term) -> tuple[Any, str, int]:
        """The term's number, its text, and how tightly that text holds together."""
        match term:
            case Because(inner, reason, sources):
                self.remarks.append(reason)
                self.operands += sources
                return self.work_out(inner)
            case Number(x):
                return _plain(x), *self.number(x, 0.0)
            case Entry(name, i, j):
                self.operands.append(term)
                x = self.values[name].take([i], [j])[0, 0]
                return _plain(x), *self.number(x, self.values[name].noise_at(j))
            case Dot(lines):
                return self.dot(lines)
        assert isinstance(term, Operation)
        parts = [self.work_out(operand) for operand in term.operands]
        numbers = [number for number, _, _ in parts]
        if term.operator == "√" and is_exact_number(numbers[0]):
            return numbers[0] ** 0.5, *_join("√", parts)
        return FUNCTIONS[term.operator](*numbers), *_join(term.operator, parts)

    def number(self, x: Any, noise: float) -> tuple[str, int]:
        text = spell(x, self.style, noise)
        if text.startswith("-") or " " in text:
            return text, SUM
        compound = "/" in text or "√" in text[1:] or (is_exact_number(x) and not x.is_Atom)
        return text, PRODUCT if compound and not text.removeprefix("√").isdigit() else ATOM

    def dot(self, lines: tuple[Line, ...]) -> tuple[Any, str, int]:
        self.operands += lines
        lists = [self.line(line) for line in lines]
        count = min(map(len, lists))
        shown = count if count <= TERMS_IN_FULL else TERMS_WHEN_CUT
        texts = []
        for position in range(shown):
            noises = [
                self.values[line.name].noise_at(position if line.column is None else line.column)
                for line in lines
            ]
            factors = [
                _wrap(*self.number(numbers[position], noise), ATOM if len(lines) > 1 else PRODUCT)
                for numbers, noise in zip(lists, noises, strict=True)
            ]
            squared = len(lines) == 2 and lines[0] == lines[1]
            texts.append(f"{_squarable(factors[0])}²" if squared else "·".join(factors))
        if shown < count:
            texts.append("…")
            self.terms = max(self.terms, count)
        if not any(getattr(x, "free_symbols", None) for xs in lists for x in xs[:144]):
            lists = [to_decimals(numbers) * np.float64(1) for numbers in lists]
        total = np.prod([numbers[:count] for numbers in lists], axis=0).sum()
        return total, " + ".join(texts), SUM if count > 1 else PRODUCT

    def line(self, line: Line) -> Array:
        value = self.values[line.name]
        rows, columns = value.grid_shape
        if line.row is not None:
            return value.take([line.row], range(columns))[0]
        return value.take(range(rows), [line.column or 0])[:, 0]


def _squarable(text: str) -> str:
    return f"({text})" if text.startswith("√") else text


def _wrap(text: str, tightness: int, needed: int) -> str:
    return text if tightness >= needed else f"({text})"


def _join(name: str, parts: list[tuple[Any, str, int]]) -> tuple[str, int]:
    def part(index: int, needed: int) -> str:
        return _wrap(*parts[index][1:], needed)

    match name:
        case "+" | "-":
            return f"{part(0, SUM)} {name} {part(1, PRODUCT)}", SUM
        case "·":
            return f"{part(0, ATOM)}·{part(1, ATOM)}", PRODUCT
        case "/":
            top = part(0, ATOM if re.fullmatch(r"[^ ·]*/[^ ·]*", parts[0][1]) else PRODUCT)
            return f"{top} / {part(1, ATOM)}", PRODUCT
        case "^":
            return f"{_squarable(part(0, ATOM))}^{part(1, ATOM)}", PRODUCT
        case "negative":
            return f"-{part(0, ATOM)}", SUM
        case "√":
            return f"√{_squarable(part(0, ATOM))}", ATOM
    return f"{name}({', '.join(text for _, text, _ in parts)})", ATOM
