"""Long loops report how far they are. Whoever runs them decides whether to draw it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, float, float], None]
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def report(task: str, done: float, total: float) -> None:
    if listener := _listener.get():
        listener(task, done, total)


def clear() -> None:
    """Something else is about to be drawn, so any progress bar must go."""
    report("", 0, 0)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
