"""What a worksheet claims, in one form for each quantity however it was written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..core.arithmetic import Array
from ..core.errors import TutorError
from .names import VECTORS
from .numbers import Rough, read_numbers, read_polynomial
from .worksheet import Written

LISTS = ("mean", "std", "eigenvalues", "sigma", "explained", "charpoly", "scales")
DECIMAL_COMMAS = r"[\[(]?-?\d+,(?!0\b)\d+([;\s]+-?\d+,\d+)+[\])]?"  # unlike "3,0; 0,2"


@dataclass(frozen=True, eq=False)
class Claim(Rough):
    """A list is one row, and vectors are columns. Lines such as u1 and u2 make one claim.

    `positions` say which entries or columns these are, and `sources` holds the line of each.
    """

    quantity: str
    name: str  # as reports give it
    positions: tuple[int, ...]
    sources: tuple[Written, ...]
    flipped: bool = False  # the student wrote the transpose of `value`
    numbered: bool = False
    round: int = 0  # of power iteration

    @property
    def shape(self) -> tuple[int, ...]:
        return self.value.shape

    @property
    def is_diagonal(self) -> bool:
        """Is this a list that was written as a matrix, such as Σ?"""
        return self.quantity in ("sigma", "eigenvalues") and len(self.value) > 1

    @property
    def is_leading(self) -> bool:
        return self.positions == tuple(range(len(self.positions)))

    @property
    def items(self) -> Rough:
        """The entries of a list, or the diagonal of its matrix."""
        if self.is_diagonal:
            return Rough(self.value.diagonal(), self.radius.diagonal())
        return Rough(self.value[0], self.radius[0])

    @property
    def places(self) -> list[int]:
        """The position of each of `items`."""
        return list(self.positions[: len(self.items.value)])

    def laid_out(self, items: Array) -> Array:
        """A list in the form that this one was written in."""
        if not self.is_diagonal:
            return items[None, :]
        matrix = np.zeros(self.shape, dtype=items.dtype)
        np.fill_diagonal(matrix, items)
        return matrix

    def holding(self, numbers: Rough) -> "Claim":
        """The same claim with other numbers in it."""
        count = numbers.value.shape[1]
        changed = replace(self, value=numbers.value, radius=numbers.radius)
        if count == self.shape[1]:
            return changed
        return replace(changed, positions=tuple(range(count)), sources=self.sources[:1] * count)

    def column(self, j: int) -> "Claim":
        alone: dict[str, Any] = {"positions": (self.positions[j],), "sources": (self.sources[j],)}
        return replace(self, value=self.value[:, [j]], radius=self.radius[:, [j]], **alone)

    def cell(self, i: int, j: int) -> tuple[int, int]:
        """Where an entry stands in the value that reports name, counted from 1."""
        if self.quantity == "iterates":
            return self.round + 1, j + 1
        return (j + 1, i + 1) if self.flipped else (i + 1, self.positions[j] + 1)


def read_claims(task: str, lines: list[Written]) -> list[Claim]:
    claims: list[Claim] = []
    seen: dict[tuple[str, int | None], int] = {}
    for written in lines:
        with written.located():
            claim = _claim(task, written, _numbers(written))
            key = claim.name, written.name.number
            if key in seen:
                raise TutorError(
                    f"Line {seen[key]} gives this already. Keep one of them, or number them, as "
                    "in lambda1 and lambda2."
                )
            seen[key] = written.line
        claims.append(claim)
    return list(_by_round(claims) if task == "power" else _gathered(claims))


def _numbers(written: Written) -> Rough:
    """The value of a line. In `σ1 = √360 = 18.97`, the forms must agree and the last counts."""
    quantity, texts = written.name.quantity, written.texts
    if quantity == "charpoly":
        forms = [read_polynomial(t) for t in (texts[:-1] if texts[1:][-1:] == ["0"] else texts)]
    else:
        flat = quantity in LISTS or written.name.number is not None
        forms = [read_numbers(text, flat, infinite=quantity == "ppmi") for text in texts]
    last = forms[-1]
    for form in forms[:-1]:
        slack = form.radius + 1e-12 * np.abs(form.value).max()
        if form.value.shape != last.value.shape or last.misses(form.value, slack).any():
            raise TutorError("The two sides of an = sign differ. Keep only the result you mean.")
    return last


def _claim(task: str, written: Written, numbers: Rough) -> Claim:
    name = written.name
    quantity, (rows, columns) = name.quantity, numbers.value.shape
    is_matrix = min(rows, columns) > 1
    if task == "pca" and name.key in ("sigma", "s") and is_matrix:
        quantity = "cov"  # Latin letters have no case here, so the shape tells Sigma from sigma
    if quantity in LISTS and is_matrix and re.fullmatch(DECIMAL_COMMAS, written.texts[-1]):
        raise TutorError("These commas could be decimal marks. Write decimals with a point: 1.5.")
    numbered = name.number is not None and quantity != "approximation"
    if numbered and (is_matrix or (quantity in LISTS and rows * columns > 1)):
        what = "one number" if quantity in LISTS else "one vector"
        raise TutorError(f"This name stands for {what}. Leave its number out to give them all.")

    flipped = False
    if numbered or (quantity in LISTS and not is_matrix):
        if (rows if quantity in (*LISTS, "iterates") else columns) > 1:
            numbers = numbers.T
    elif quantity in (*VECTORS, "projected"):
        # "(1, 1), (1, -1)" is two vectors, although it would be two rows of any other matrix.
        listed = name.key.endswith("vectors") and re.fullmatch(
            r"\([^\[\n]*\)\s*,\s*\([^\[]*\)", written.texts[-1]
        )
        flipped = rows == 1 or bool(listed) or (name.transposed and columns > 1)
        numbers = numbers.T if flipped else numbers

    reported = "Vt" if quantity == "V" and name.transposed else quantity
    reported = "Sigma" if quantity == "sigma" and is_matrix else reported
    count = numbers.value.shape[1]
    positions = tuple(range(count))
    if numbered and quantity != "iterates":
        positions = ((name.number or 0) - 1,)
    about = quantity, reported, positions, (written,) * count, flipped, numbered
    return Claim(numbers.value, numbers.radius, *about)


def _gathered(claims: list[Claim]) -> Iterator[Claim]:
    """Join u1, u2… into one claim, since each must be perpendicular to the others."""
    families: dict[object, list[Claim]] = {}
    for claim in claims:
        key = (claim.quantity, len(claim.value)) if claim.numbered else claim
        families.setdefault(key, []).append(claim)
    for family in families.values():
        family.sort(key=lambda claim: claim.positions)
        yield replace(
            family[0],
            value=np.hstack([claim.value for claim in family]),
            radius=np.hstack([claim.radius for claim in family]),
            positions=sum((claim.positions for claim in family), ()),
            sources=sum((claim.sources for claim in family), ()),
        )


def _by_round(claims: list[Claim]) -> Iterator[Claim]:
    """One claim for each iterate and each scale, since they take turns. Scale i makes xᵢ₊₁."""
    yield from _gathered([c for c in claims if c.quantity not in ("iterates", "scales")])
    numbers = {(c.quantity, c.sources[0].name.number): c for c in claims if c.numbered}
    for (quantity, number), claim in numbers.items():
        if quantity == "iterates":
            yield replace(claim, round=number or 0)
        elif quantity == "scales":  # books count them from μ₀ or from μ₁
            i = (number or 0) - (("scales", 0) not in numbers)
            yield replace(claim, round=i, positions=(i,))
    for claim in claims:
        if claim.quantity == "scales" and not claim.numbered:
            with claim.sources[0].located():
                if len(claim.value) > 1:
                    raise TutorError("The scales are one list, with a number for each round.")
            yield from (replace(claim.column(i), round=i) for i in claim.positions)
        elif claim.quantity == "iterates" and not claim.numbered:
            start = numbers.get(("iterates", 0))
            first = int(start is not None and not np.array_equal(start.value[0], claim.value[0]))
            for i in range(len(claim.value)):
                row = Rough(claim.value[[i]], claim.radius[[i]])
                yield replace(claim.holding(row), round=first + i)
