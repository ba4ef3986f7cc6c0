"""The choices that courses and libraries make differently, all of them valid."""

from dataclasses import dataclass, fields
from typing import Any


@dataclass(frozen=True)
class Conventions:
    """The defaults are the tutor's own."""

    samples: str = "rows"
    scale: bool = True
    ddof: int = 1
    std_ddof: int = 1
    first: str = "V"  # the side of the SVD from which the other is worked out
    full: bool | None = None
    norm: str = "max"
    base: str = "2"
    alpha: float = 1.0


WORDS: dict[str, dict[Any, str]] = {
    "samples": {"rows": "samples in rows", "columns": "samples in columns"},
    "scale": {True: "standardized", False: "centred but not scaled"},
    "ddof": {1: "covariance divided by n − 1", 0: "covariance divided by n"},
    "std_ddof": {1: "standard deviation with n − 1", 0: "standard deviation with n"},
    "full": {True: "full factors", False: "thin factors"},
    "norm": {
        "max": "scaled by the largest entry",
        "abs": "scaled by the size of the largest entry",
        "2": "scaled by the length",
        "none": "not scaled",
    },
    "base": {base: f"logarithms to base {base}" for base in ("2", "e", "10")},
    "alpha": {0.75: "contexts smoothed with α = 0.75"},
}


def shared_by(candidates: list[Conventions]) -> dict[str, Any]:
    """The choices on which all of these agree."""
    found = {f.name: {getattr(c, f.name) for c in candidates} for f in fields(Conventions)}
    return {name: values.pop() for name, values in found.items() if len(values) == 1}


def in_words(choices: dict[str, Any]) -> list[str]:
    return [WORDS[name][x] for name, x in choices.items() if x in WORDS.get(name, ())]
