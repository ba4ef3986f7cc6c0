"""Name a mistake. Each rule is one function: it returns a Diagnosis, or None if it does not apply.

The first rule in RULES that applies wins. A rule must prove its cause, usually by showing that the
line fits once one requirement is lifted, and its words never give the right value away.
"""

from collections.abc import Callable

from ..trial import Trial
from .diagnosis import Diagnosis
from .method import (
    bare_percentages,
    divided_by_variance,
    missing_root,
    not_centred,
    not_clipped,
    other_convention,
    stopped_short,
)
from .slips import common_factor, polynomial, slip, wrong_shape
from .vectors import not_eigenvector, not_orthonormal, out_of_order, transposed, unpaired

__all__ = ["Diagnosis", "diagnose"]

Rule = Callable[[Trial], Diagnosis | None]
UNEXPLAINED = Diagnosis(
    "other",
    "This follows neither from the input nor from your earlier lines. No usual slip explains it.",
    "Do this step again from the start.",
)
RULES: list[Rule] = [
    polynomial,
    unpaired,
    transposed,
    missing_root,
    out_of_order,
    not_orthonormal,
    not_centred,
    divided_by_variance,
    stopped_short,
    not_clipped,
    bare_percentages,
    other_convention,
    wrong_shape,
    not_eigenvector,
    common_factor,
    slip,
]


def diagnose(trial: Trial, thorough: bool = True) -> Diagnosis:
    """Unless `thorough`, skip the one slow rule, which tries every other convention."""
    rules = (rule for rule in RULES if thorough or rule is not other_convention)
    return next(filter(None, (rule(trial) for rule in rules)), UNEXPLAINED)
