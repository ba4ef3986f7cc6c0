"""Records as an outline: what is text, what is mathematics, and in what order.

The three writers draw this and decide nothing but how it looks.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...core.display import Displayable
from ...core.exhibits import Chart, Equation, Exhibit, Grid, Polynomial, Sentence, Worked
from ...core.reasons import Reason, explain
from ...core.spelling import Style
from ...core.step import Record
from ...core.trace import Trace, values_of
from ...core.value import Value, aside
from ..cells import caption, printable, shape_flow, spell_any, summary, window

ALONE, IN_COMPANY = 6, 4  # the rows and columns kept of a matrix too large to show whole
MOST_DETAILS_PRINTED = 40


@dataclass(frozen=True)
class Math:
    """Plain mathematics. With `words`, a run of letters such as "rate" is one word."""

    text: str
    words: bool = False


class Bars(str):
    """A histogram drawn in text. Its spaces are empty bins, so each must keep its width."""


Text = tuple[str | Math, ...]


def plain(text: Text) -> str:
    return "".join(piece.text if isinstance(piece, Math) else piece for piece in text)


@dataclass(frozen=True)
class Paragraph:
    role: str
    text: Text


@dataclass(frozen=True)
class Table:
    headings: list[str]
    rows: list[list[Text]]


@dataclass(frozen=True)
class Picture:
    name: str
    title: str
    png: bytes
    inches: float


class Matrix:
    """The part of a value that is shown, and the record that can explain its cells."""

    def __init__(
        self,
        value: Value,
        record: Record,
        marks: Collection[tuple[int, int]] = (),
        side: int = ALONE,
    ) -> None:
        self.value, self.record = value, record
        shown = window(value, record.style, side, side, min(marks, default=(0, 0)))
        self.rows, self.columns = shown.rows, shown.columns
        self.marked = {
            (self.rows.index(i), self.columns.index(j))
            for i, j in marks
            if i in self.rows and j in self.columns
        }
        self.cells = [row or [""] for row in shown.cells] or [[""]]
        self.row_labels, self.column_labels = shown.row_labels, shown.column_labels
        self.labelled = bool(shown.row_labels or shown.column_labels)
        self.symbol = printable(value.symbol)
        shape, sides = caption(value)
        self.shape, self.sides = shape, printable(sides)
        self.approximate = shown.approximate
        self.name = self.symbol + " ≈" * shown.approximate
        self.letters = sum(max(map(len, column)) + 2 for column in zip(*self.cells, strict=True))


@dataclass(frozen=True)
class Display:
    """Matrices with signs between them, and the range of the last if it was cut."""

    parts: tuple[Matrix | str, ...]
    summary: str

    @property
    def letters(self) -> int:
        """Roughly how wide it is."""
        return sum(len(p) + 2 if isinstance(p, str) else p.letters for p in self.parts)


Block = Paragraph | Table | Picture | Display


@dataclass(frozen=True)
class Section:
    heading: str
    blocks: list[Block]
    details: list["Section"]
    prints_details: bool = False


@dataclass(frozen=True)
class Document:
    title: str
    sections: list[Section]
    shapes: str  # how the shapes flow through a whole trace
    stepwise: bool  # a trace opens at its first step, and a report or a sheet opens whole

    @property
    def pictures(self) -> list[Picture]:
        return [b for section in self.sections for b in section.blocks if isinstance(b, Picture)]


def outline(shown: Displayable) -> Document:
    records = shown._screens()
    pictures = _pictures(records)
    sections, shapes = [], ""
    for number, record in enumerate(records, 1):
        place = f"Step {number} of {len(records)} · " if isinstance(shown, Trace) else ""
        sections.append(_section(record, place, pictures))
    if isinstance(shown, Trace):
        shapes = "Shapes: " + " → ".join(shape_flow(list(values_of(shown).values())))
    return Document(
        printable(shown._heading), sections, printable(shapes), isinstance(shown, Trace)
    )


def reason_text(reason: Reason, style: Style) -> Text:
    """`AAt[1,2] = 4·8 + 11·7 + 14·(-2) = 81`, then any remarks in words."""
    remarks = f"  ({reason.terms:,} terms)" * bool(reason.terms)
    remarks += f"  ({reason.remark})" * bool(reason.remark)
    arithmetic = str(reason).removesuffix(remarks)
    alone = reason.arithmetic == reason.shown and reason.shown != "0" and not reason.value.exact
    if not remarks and reason.arithmetic == reason.shown and reason.operands:
        remarks = "  (carried over unchanged)"
    sign = "≈" if alone and _is_rounded(reason.result, style) else "="
    return (f"{printable(reason.place)} {sign} ", Math(arithmetic), printable(remarks[1:]))


def _pictures(records: list[Record]) -> dict[int, Picture]:
    """By the identity of their Charts. Without a Chart, matplotlib is never imported."""
    if not any(isinstance(e, Chart) for record in records for e in record.exhibits):
        return {}
    from ..figures import named_figures
    from ..figures.style import as_png

    return {
        id(chart): Picture(name, printable(chart.title), as_png(figure), figure.get_figwidth())
        for name, (chart, figure) in named_figures(records).items()
    }


def _section(record: Record, place: str, pictures: Mapping[int, Picture]) -> Section:
    exhibits: list[Exhibit] = [
        Sentence(record.why, role="why"),
        Sentence(record.formula, role="formula"),
        *(exhibit for exhibit in record.exhibits if not isinstance(exhibit, Chart)),
        *(Sentence(note, role="note") for note in record.notes),
    ]
    blocks = [block for exhibit in exhibits for block in _blocks(exhibit, record)]
    blocks += [pictures[id(chart)] for chart in record.exhibits if id(chart) in pictures]
    details = [_section(detail, "", {}) for detail in record.substeps]
    # Row operations belong in a printed solution. Rounds that a table already lists do not.
    tabled = any(isinstance(exhibit, Grid) for exhibit in record.exhibits)
    prints_details = not tabled and len(details) <= MOST_DETAILS_PRINTED
    return Section(place + printable(record.title), blocks, details, prints_details)


def _blocks(exhibit: Exhibit, record: Record) -> Iterator[Block]:
    match exhibit:
        case Sentence(text, numbers, "formula") if text and not any(map(_is_text, numbers)):
            whole = plain(_sentence(exhibit, record.style))
            yield Paragraph("formula", (Math(whole, words=True),))
        case Sentence(text, _, role) if text:
            yield Paragraph(role, _sentence(exhibit, record.style))
        case Worked(value, i, j):
            reason = explain(record.known, value, i, j, record.style)
            yield Paragraph("worked", reason_text(reason, record.style))
        case Grid(headings, rows) if headings or rows:
            width = max(len(row or ()) for row in (headings, *rows))
            cells = [["⋮"] if row is None else list(row) for row in (headings, *rows)]
            cells = [row + [""] * (width - len(row)) for row in cells]
            body: list[list[Text]] = [
                [(_piece(x, record.style),) for x in row] for row in cells[1:]
            ]
            yield Table([printable(name) for name in cells[0]], body)
        case Equation(parts, marks) if parts:
            last, side = parts[-1], IN_COMPANY if len(parts) > 1 else ALONE
            yield Display(
                tuple(
                    printable(p)
                    if isinstance(p, str)
                    else Matrix(p, record, marks.get(p.name, ()), side)
                    for p in parts
                ),
                summary(last, record.style) if isinstance(last, Value) else "",
            )


def _sentence(sentence: Sentence, style: Style) -> Text:
    words = printable(sentence.text).split("{}", len(sentence.numbers))
    pieces: list[str | Math] = []
    for before, x in zip(words[:-1], sentence.numbers, strict=False):
        piece = _piece(x, style)
        decimal = isinstance(piece, Math) and not isinstance(x, Polynomial)
        if decimal and before.endswith("= ") and _is_rounded(x, style):
            before = before[:-2] + "≈ "
        pieces += [before, piece]
    return (*pieces, words[-1])


def _piece(x: Any, style: Style) -> str | Math:
    if not _is_text(x):
        return Math(spell_any(x, style))
    return Bars(x) if re.fullmatch("│[ ▁-█]+│", x) else printable(x)


def _is_text(x: Any) -> bool:
    return isinstance(x, str)


def _is_rounded(x: Any, style: Style) -> bool:
    numbers = np.asarray(x).ravel()
    return numbers.dtype.kind in "fc" and window(aside("", numbers), style).approximate
