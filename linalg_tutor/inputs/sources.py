"""Open a file or an example by name."""

import os
import re
from pathlib import Path
from typing import Any

from ..core.errors import TutorError
from .arrays import read_npy, read_npz
from .table import Choices, Source, Table
from .tables import read_delimited
from .text import read_text, reading

EXAMPLES = Path(__file__).parent.parent / "data"
LARGEST_TEXT = 2_000_000_000


def load(source: str | os.PathLike[str], **choices: Any) -> Table:
    """Read a file, `example:words` or `hf:MODEL` into memory."""
    return open_source(source, Choices(**choices)).table()


def open_source(source: str | os.PathLike[str], choices: Choices) -> Source:
    name = os.fspath(source)
    if name == "example:words":
        return read_npz(EXAMPLES / "words.npz", choices)
    path = Path(name)
    with reading(path):
        path.stat()
        try:
            if path.suffix == ".npy":
                return read_npy(path, choices)
            return Source.of(read_delimited(read_text(path, LARGEST_TEXT), choices), typed=True)
        except TutorError as error:
            raise TutorError(f"{path}: {error}") from None


def from_argument(text: str, choices: Choices) -> Any:
    """A command-line argument as a Source, or as the text of a typed matrix."""
    if text == "-":
        return _typed_or_table(read_text("-", LARGEST_TEXT), choices)
    if names_source(text):
        return open_source(text, choices)
    return text


def names_source(text: str) -> bool:
    if re.match(r"(example|hf):", text) or os.path.lexists(text):
        return True
    return bool(
        re.fullmatch(r"[^\[\]{};,\n]{1,300}\.[A-Za-z][A-Za-z0-9]{1,10}", text)
        or re.fullmatch(r"(?!sqrt|root)[.~/\\]*[A-Za-z_][-\w./\\:]{2,}", text)
    )


def _typed_or_table(text: str, choices: Choices) -> Any:
    """Text with brackets first is a typed matrix. Rows of cells are a table."""
    if looks_typed(text):
        return text
    return Source.of(read_delimited(text, choices), typed=True)


def looks_typed(text: str) -> bool:
    body = re.sub(r"(?m)^\s*#.*", "", text[:5000]).strip()
    bracketed = re.match(r"(\w+\s*=|[^\n,;\t\"']{0,30}?(\[|\{|\\begin)|[(⎡])", body)
    one_line = "\n" not in body and not re.search(r"[A-Za-z]{3}", body.replace("sqrt", ""))
    return bool(body and (bracketed or one_line))
