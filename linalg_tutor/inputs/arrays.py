"""Read numpy's .npy and .npz files. Nothing is ever unpickled."""

import json
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from ..core.arithmetic import Array
from ..core.checks import listing
from ..core.errors import TutorError
from ..core.rows import InMemory, Rows
from ..core.spelling import spell_shape
from .entries import quote
from .given import as_numbers
from .table import Choices, Source
from .text import read_text, reading

LABELS_FORMAT = 1
PICKLED = (
    "It holds pickled Python objects, which could run code when opened, so they are not read. "
    "Save the numbers as a plain array."
)


class FileRows(Rows):
    """Rows stored one after another in a file. Only the block in hand is in memory."""

    def __init__(
        self,
        path: Path,
        offset: int,
        shape: tuple[int, int],
        stored: np.dtype[Any],
        widen: Callable[[Array], Array] | None = None,
    ) -> None:
        self.path, self.offset, self.shape = path.absolute(), offset, shape
        self.stored, self.widen = stored, widen
        self.dtype = np.dtype(np.float32) if widen else stored.newbyteorder("=")
        if path.stat().st_size < offset + shape[0] * shape[1] * stored.itemsize:
            raise TutorError(
                f"It is cut short: it should hold {spell_shape(shape)} numbers. "
                "Download or save it again."
            )

    def read(self, start: int, stop: int) -> Array:
        width = self.shape[1]
        offset = self.offset + int(start) * width * self.stored.itemsize
        with reading(self.path):
            flat = np.fromfile(self.path, self.stored, (stop - start) * width, offset=offset)
        block = flat.reshape(stop - start, width)
        return self.widen(block) if self.widen else block.astype(self.dtype, copy=False)


def read_npy(path: Path, choices: Choices) -> Source:
    try:
        mapped = np.load(path, mmap_mode="r", allow_pickle=False)
    except (ValueError, EOFError, SyntaxError) as error:
        if "objects" in str(error):
            raise TutorError(PICKLED) from None
        raise TutorError("It is cut short or damaged. Download or save it again.") from None
    array = as_numbers(mapped)
    rows: Rows = InMemory(array)
    if array.flags.c_contiguous and array.dtype == mapped.dtype:
        rows = FileRows(path, mapped.offset, array.shape, array.dtype)
    return Source(rows, _labels_beside(path, len(array)))


def labels_path(path: Path) -> Path:
    """Where the labels of a .npy file are kept."""
    return path.with_suffix(".labels.json")


def _labels_beside(path: Path, count: int) -> list[str] | None:
    beside = labels_path(path)
    if not beside.exists():
        return None
    try:
        stored = json.loads(read_text(beside, 2**31))
        version, labels = stored["format"], [str(label) for label in stored["labels"]]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise TutorError(f"Its labels in {beside} are damaged. Move that file away.") from None
    if version != LABELS_FORMAT:
        raise TutorError(f"Its labels in {beside} need a newer linalg-tutor (format {version}).")
    if len(labels) != count:
        raise TutorError(f"It has {count:,} rows, but {beside} has {len(labels):,} labels.")
    return labels


def load_npz(path: Path) -> dict[str, Any]:
    """Every array in an archive. One that is pickled is None."""

    def member(archive: Any, name: str) -> Any:
        try:
            return np.asarray(archive[name])
        except ValueError as error:
            if "pickle" in str(error):
                return None
            raise

    try:
        with open(path, "rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as archive:
            return {name: member(archive, name) for name in archive.files}
    except (zipfile.BadZipFile, ValueError, EOFError, SyntaxError):
        raise TutorError("It is cut short or damaged. Download or save it again.") from None


def choose_tensor(shapes: dict[str, tuple[int, ...]], wanted: str | None) -> str:
    """The matrix that --tensor names, or the only one there is."""
    matrices = {name: shape for name, shape in shapes.items() if len(shape) == 2}
    if wanted in matrices or (wanted is None and len(matrices) == 1):
        return wanted or next(iter(matrices))
    if not matrices:
        raise TutorError("It holds no two-dimensional array of numbers.")
    largest_first = sorted(matrices.items(), key=lambda pair: -pair[1][0] * pair[1][1])
    offered = listing([f"{name} ({spell_shape(shape)})" for name, shape in largest_first], most=6)
    problem = f"It has no matrix {quote(wanted)}" if wanted else "It holds several matrices"
    raise TutorError(f"{problem}. Choose one with --tensor: {offered}.")


def read_npz(path: Path, choices: Choices) -> Source:
    arrays = load_npz(path)
    pickled = [name for name, array in arrays.items() if array is None]
    plain = {name: array for name, array in arrays.items() if array is not None}
    shapes = {name: array.shape for name, array in plain.items() if array.dtype.kind not in "US"}
    if pickled and not any(len(shape) == 2 for shape in shapes.values()):
        raise TutorError(PICKLED)
    name = choose_tensor(shapes, choices.tensor)
    vectors = as_numbers(plain[name])
    lists = [key for key, array in plain.items() if array.shape == (len(vectors),)]
    words = [key for key in lists if key == "labels"] + [key for key in lists if key not in shapes]
    label = next(iter(words), None) if choices.labels is None else choices.labels
    if label is not None and label not in lists and label.lower() != "none":
        raise TutorError(f"--labels names no list of {len(vectors):,} labels: {quote(label)}.")
    labels = None
    if label in lists:
        raw = plain[label].tolist()
        labels = [x.decode(errors="replace") if isinstance(x, bytes) else str(x) for x in raw]
    notes = [f"Left out, as it is pickled: {listing(pickled)}."] if pickled else []
    if unused := [key for key in plain if key not in (name, label, "format", "credit")]:
        notes.append(f"Left out: {listing(unused)}.")
    if "credit" in plain:
        notes.append(str(plain["credit"]))
    return Source(InMemory(vectors), labels, notes=tuple(notes))
