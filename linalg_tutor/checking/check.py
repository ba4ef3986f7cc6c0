"""Check a worksheet."""

import os
from dataclasses import replace
from typing import Any

import numpy as np

from ..core.checks import listing, one_of
from ..core.errors import TutorError
from .conventions import Conventions, shared_by
from .judge import judge
from .problem import Problem, nothing_to_check, read_problem
from .report import Report
from .tasks import WORKINGS

# Each option that pins a convention: its task, its field and its values.
PINS: dict[str, tuple[str, str, tuple[Any, ...]]] = {
    "scale": ("pca", "scale", (True, False)),
    "ddof": ("pca", "ddof", (0, 1)),
    "samples": ("pca", "samples", ("rows", "columns")),
    "full": ("svd", "full", (True, False)),
    "norm": ("power", "norm", ("max", "abs", "2", "none")),
    "log": ("ppmi", "base", ("2", "e", "10")),
    "alpha": ("ppmi", "alpha", ()),
}


def check(
    task: str,
    text: str,
    *,
    base: str | os.PathLike[str] = ".",
    scale: bool | None = None,
    ddof: int | None = None,
    samples: str | None = None,
    full: bool | None = None,
    norm: str | None = None,
    log: str | int | None = None,
    alpha: float | None = None,
) -> Report:
    """Judge the hand work in `text`. A file that it names is looked for in the folder `base`.

    Every valid convention is accepted, unless the other arguments pin one.
    """
    pins = read_pins(
        task, scale=scale, ddof=ddof, samples=samples, full=full, norm=norm, log=log, alpha=alpha
    )
    if not isinstance(text, str):
        raise TutorError(f"The worksheet must be text, not {type(text).__name__}. Read it first.")
    # A wrong line may lead to a division by zero or an overflow, and then it just fails to match.
    with np.errstate(all="ignore"):
        problem = read_problem(task, text, base)
        if len(problem.claims) == len(WORKINGS[task].givens(problem)):
            raise nothing_to_check(task)
        every = WORKINGS[task].choices(problem)
        findings, best = judge(problem, _pinned(problem, every, pins))
        # A choice is worth a mention if it was pinned, or if the sheet could have made another.
        fixed = shared_by(every)
        found = {
            name: x for name, x in shared_by(best).items() if name in pins or name not in fixed
        }
        if not (best[0].scale or problem.about("std")):
            found.pop("std_ddof", None)
        return Report(problem, findings, found)


def read_pins(task: str, **options: Any) -> dict[str, Any]:
    """The conventions that these options demand."""
    one_of("task", task, list(WORKINGS))
    pins = {}
    for option, value in options.items():
        if value is None:
            continue
        owner, name, allowed = PINS[option]
        if owner != task:
            own = [other for other, pin in PINS.items() if pin[0] == task]
            advice = f"{task} takes {listing(own)}." if own else "Leave it out."
            raise TutorError(f"{option} is a convention of {owner}, not of {task}. {advice}")
        pins[name] = str(value) if option in ("norm", "log") else value
        if allowed:
            one_of(option, pins[name], allowed)
        elif isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value <= 1:
            raise TutorError(f"{option} is {value!r}, but it must be above 0 and at most 1.")
    return pins | ({"std_ddof": pins["ddof"]} if "ddof" in pins else {})


def _pinned(problem: Problem, every: list[Conventions], pins: dict[str, Any]) -> list[Conventions]:
    if "samples" in pins and all(c.samples != pins["samples"] for c in every):
        reason = "the file has a header" if problem.headed else "of the shape of X"
        raise TutorError(f"The samples cannot be the {pins['samples']}, because {reason}.")
    return list(dict.fromkeys(replace(conventions, **pins) for conventions in every))
