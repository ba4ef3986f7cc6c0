"""Refuse work that cannot fit in memory before it starts."""

from .checks import byte_size
from .errors import TutorError

ALWAYS_FITS = 200e6


def require_memory(needed: float, what: str, advice: str = "") -> None:
    if needed < ALWAYS_FITS:
        return
    import psutil

    free = psutil.virtual_memory().available
    if needed > free:
        raise TutorError(
            f"{what} needs about {byte_size(needed)} of memory, and {byte_size(free)} is free. "
            f"{advice}".strip()
        )
