"""Argument checks that state the value and the allowed range."""

import numbers
from collections.abc import Collection
from typing import Any

from .errors import TutorError


def whole_number(name: str, value: Any, low: int, high: int, reason: str = "") -> int:
    """`value` as an int, if it lies in low..high."""
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise TutorError(f"{name} must be a whole number, not {value!r}.")
    if not low <= int(value) <= high:
        allowed = f"from {low:,} to {high:,}" if low < high else f"{low}"
        raise TutorError(f"{name} is {value}, but it must be {allowed}{reason}.")
    return int(value)


def one_of(name: str, value: Any, choices: Collection[Any]) -> None:
    if not any(value == choice for choice in choices):
        raise TutorError(f"{name} is {value!r}, but it must be one of: {listing(choices, 'or')}.")


def listing(items: Collection[Any], last: str = "and", most: int = 12) -> str:
    """'a, b and c', cut short when there are many."""
    words = [str(item) for item in list(items)[:most]]
    if len(items) > most:
        words.append(f"{len(items) - most:,} more")
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def byte_size(count: float) -> str:
    for unit, size in (("TB", 1e12), ("GB", 1e9), ("MB", 1e6), ("kB", 1e3)):
        if count >= size:
            return f"{count / size:,.1f} {unit}"
    return plural(int(count), "byte")
