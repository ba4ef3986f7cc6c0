"""Read rows of text cells, from a CSV file or a spreadsheet, as vectors with labels."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import numpy as np

from ..core.arithmetic import Array
from ..core.checks import plural
from ..core.errors import TutorError
from .cells import decimal_mark, looks_numeric, read_list, read_number
from .entries import is_missing, quote
from .layout import Layout, is_header, kind_of, lay_out
from .table import Choices, Table

SAMPLE_CELLS = 20_000
FORMULA = r"'*(?:\s*[-=+@]|\t)"  # a spreadsheet runs such a cell unless an apostrophe is added
Numbered = tuple[int, list[str]]


def read_delimited(text: str, choices: Choices) -> Table:
    """CSV, TSV, or columns separated by semicolons, bars or spaces."""
    if hint := re.match(r'"?sep=(.)"?\n', text):  # Excel's way of naming the delimiter
        text, delimiter = text[hint.end() - 1 :], hint[1]
    else:
        delimiter = _delimiter(text[:1_000_000])
    return read_rows(_rows(text, delimiter), choices, delimiter)


def _rows(text: str, delimiter: str) -> Iterator[Numbered]:
    csv.field_size_limit(2**24)
    lines: Iterable[str] = io.StringIO(text)
    if delimiter == " ":
        lines = (line.replace("\t", " ").replace("\xa0", " ").strip() for line in lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t")
    try:
        for cells in reader:
            yield reader.line_num, cells
    except csv.Error:
        raise TutorError(f"Line {reader.line_num} has a quote that is never closed.") from None


def _delimiter(text: str) -> str:
    """The one that splits the rows most evenly into numbers. A comma may be a decimal mark."""

    def merit(delimiter: str) -> tuple[bool, float, bool]:
        rows = [cells for _, cells in islice(_rows(text, delimiter), 30) if any(cells)]
        if not rows:
            return False, 0, False
        width = max(Counter(map(len, rows)).items(), key=lambda pair: pair[::-1])[0]
        even = [cells for cells in rows if len(cells) == width]
        numeric = [any(kind_of(cell.strip()) in ("number", "list") for cell in row) for row in even]
        return width > 1 and any(numeric), round(len(even) / len(rows), 1), width == 1

    merits = {delimiter: merit(delimiter) for delimiter in "\t;|, "}
    for delimiter in "\t;|":
        if merits[delimiter][0]:
            return delimiter
    comma_inside_spaces = merits[" "][0] and re.search(r"\d,\d+ +-?\d+,\d", text)
    if merits[","][0] and not (comma_inside_spaces and merits[" "][1] >= merits[","][1]):
        return ","
    return " " if merits[" "][0] and '"[' not in text else ","


def read_rows(rows: Iterable[Numbered], choices: Choices, delimiter: str = "") -> Table:
    notes: list[str] = []
    filled = ((n, cells) for n, cells in rows if any(cell.strip() for cell in cells))
    sample = list(islice(filled, 5))
    if not sample:
        raise TutorError("It is empty.")
    sample += islice(filled, min(200, SAMPLE_CELLS // max(len(cells) for _, cells in sample)))
    _drop_titles(sample, notes)
    first, *body = ([cell.strip() for cell in cells] for _, cells in sample)
    if body and all(len(row) == len(first) + 1 and row[-1] for row in body):
        first = first if any(map(looks_numeric, first)) else ["", *first]  # R omits one heading
    header = None
    if is_header(first, body, notes) if choices.header is None else choices.header:
        header, sample = first, sample[1:]
    else:
        body = [first, *body]
    if not body:
        raise TutorError("It has headings, but no rows of numbers.")
    layout = lay_out(header, body, choices)
    numeric_cells = (row[j] for row in body for j in layout.numbers if j < len(row))
    mark = choices.decimal_mark or (decimal_mark(numeric_cells, delimiter) if delimiter else ".")
    if mark == "," and not choices.decimal_mark:
        notes.append("Commas in numbers were read as decimal marks.")
    vectors, labels = _read_body(chain(sample, filled), layout, len(first), mark, notes)
    columns = [header[j] for j in layout.numbers] if header and layout.numbers else None
    return Table(vectors, labels, columns, notes + layout.notes)


def _is_remark(cells: list[str], width: int) -> bool:
    """A title, comment or footnote: words with no data beside them."""
    used = [cell.strip() for cell in cells if cell.strip()]
    if used[0].startswith("#") and not all(map(looks_numeric, used[1:] or ["#"])):
        return len(cells) != width or len(used) == 1
    return (
        kind_of(used[0]) == "text"
        and 2 * len(used) <= width
        and (len(used) == 1 or not any(map(looks_numeric, used[2:] or ["#"])))
    )


def _drop_titles(sample: list[Numbered], notes: list[str]) -> None:
    widths = Counter(sum(1 for cell in cells if cell.strip()) for _, cells in sample)
    width = max(widths.items(), key=lambda pair: pair[::-1])[0]
    while len(sample) > 1:
        number, cells = sample[0]
        wordy = not any(kind_of(cell.strip()) in ("number", "list") for cell in sample[1][1])
        unnamed_index = width == 2 and len(cells) == 2 and not cells[0] and not wordy
        if unnamed_index or not (_is_remark(cells, width) or (wordy and len(cells) != width)):
            return
        notes.append(f"Line {number} was skipped as a title: {quote(' '.join(cells))}.")
        del sample[0]


def _read_body(
    rows: Iterable[Numbered], layout: Layout, width: int, mark: str, notes: list[str]
) -> tuple[Array, list[str] | None]:
    vectors: list[Array] = []
    labels: list[str] = []
    footer: list[Numbered] = []
    needed = max([layout.label or 0, layout.vector or 0, *layout.numbers]) + 1
    for number, cells in rows:
        if (
            layout.header
            and cells[0].strip() == layout.header[0]
            and ([cell.strip() for cell in cells] == layout.header)
        ):
            notes.append(f"Line {number} repeats the header, and was skipped.")
            continue
        if vectors and not cells[min(needed, len(cells)) - 1].strip() or len(cells) < needed:
            if vectors and _is_remark(cells, width) and (len(cells) < needed or width > 2):
                footer.append((number, cells))
                continue
        for line, row in [*footer, (number, cells)]:  # a remark with data after it is a fault
            if len(row) < needed or any(cell.strip() for cell in row[width:]):
                raise TutorError(
                    f"Line {line} has {plural(len(row), 'cell')}, but the first row has {width}."
                )
            vectors.append(_vector(row, line, layout, mark))
        if len(vectors[-1]) != len(vectors[0]):
            raise TutorError(
                f"Line {number} has {plural(len(vectors[-1]), 'number')}, "
                f"but the first row has {len(vectors[0])}."
            )
        if layout.label is not None:
            labels.append(re.sub(f"^'(?={FORMULA})", "", cells[layout.label]))
    notes += [f"Line {n} was skipped as a footnote: {quote(' '.join(c))}." for n, c in footer]
    if len(labels) > 2 and re.fullmatch(r"(?i)(grand )?totals?|sum", labels[-1].strip()):
        if np.allclose(np.sum(vectors[:-1], axis=0), vectors[-1], rtol=1e-3):
            notes.append(f"The last row, {quote(labels.pop())}, adds up the rest. It was left out.")
            vectors.pop()
    return np.array(vectors), labels if layout.label is not None else None


def _vector(cells: list[str], line: int, layout: Layout, mark: str) -> Array:
    if layout.vector is not None:
        try:
            vector = read_list(cells[layout.vector])
            if not np.isfinite(vector).all():
                raise TutorError("the list holds NaN or infinity")
        except TutorError as error:
            raise TutorError(
                f"Line {line}, column {layout.name(layout.vector)}: {error}."
            ) from None
        return vector
    texts = [cells[j] for j in layout.numbers]
    if mark == ".":
        try:
            vector = np.array(texts, dtype=float)
            if np.isfinite(vector).all():
                return vector
        except ValueError:
            pass  # a cell needs a closer look
    numbers = [read_number(text, mark) for text in texts]
    for j, text, number in zip(layout.numbers, texts, numbers, strict=True):
        if number is None or not np.isfinite(number):
            what = f"is {quote(text)}, which is not a number" if text.strip() else "is empty"
            advice = (
                "Fill it in or remove the row."
                if is_missing(text.strip())
                else (f"Correct it, or use --labels {j + 1} if this column holds the labels.")
            )
            raise TutorError(f"Line {line}, column {layout.name(j)} {what}. {advice}")
    return np.array(numbers, dtype=float)
