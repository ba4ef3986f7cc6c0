"""What a rule returns."""

from dataclasses import dataclass

from ...core.arithmetic import Array


@dataclass(frozen=True, eq=False)
class Diagnosis:
    """`cause` may hold {cells} or {vectors}, which the report fills in from `cells`."""

    kind: str
    cause: str
    redo: str
    cells: Array | None = None  # when not those that miss the nearest valid answer
    spreads: bool = False  # the same cause in a later line is the same mistake
