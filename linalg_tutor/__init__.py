"""Learn PCA and SVD by stepping through them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

# Each name is imported when first used, so that the command line starts without numpy.
_HOMES = {
    "svd": "algorithms.svd",
    "pca": "algorithms.pca",
    "eigen": "algorithms.eigen",
    "power": "algorithms.power",
    "ppmi": "algorithms.ppmi",
    "similarity": "algorithms.similarity",
    "check": "checking.check",
    "Report": "checking.report",
    "Mistake": "checking.report",
    "Line": "checking.report",
    "Result": "embeddings.cosines",
    "Explanation": "core.why",
    "Reducer": "embeddings.reducer",
    "compare": "embeddings.comparison",
    "Comparison": "embeddings.comparison",
    "load": "inputs.sources",
    "Table": "inputs.table",
    "Trace": "core.trace",
    "TutorError": "core.errors",
}
__all__ = [
    "Table",
    "Trace",
    "TutorError",
    "Comparison",
    "Explanation",
    "Line",
    "Mistake",
    "Result",
    "Reducer",
    "Report",
    "check",
    "compare",
    "eigen",
    "load",
    "pca",
    "power",
    "ppmi",
    "similarity",
    "svd",
]

if TYPE_CHECKING:
    from .algorithms.eigen import eigen
    from .algorithms.pca import pca
    from .algorithms.power import power
    from .algorithms.ppmi import ppmi
    from .algorithms.similarity import similarity
    from .algorithms.svd import svd
    from .checking.check import check
    from .checking.report import Line, Mistake, Report
    from .core.errors import TutorError
    from .core.trace import Trace
    from .core.why import Explanation
    from .embeddings.comparison import Comparison, compare
    from .embeddings.cosines import Result
    from .embeddings.reducer import Reducer
    from .inputs.sources import load
    from .inputs.table import Table


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return list(__all__)
