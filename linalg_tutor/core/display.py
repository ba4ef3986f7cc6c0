"""Display hooks. They are the one place where a lower layer calls up into `views`."""

import os
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .step import Record


def _hooks() -> ModuleType:
    from ..views import hooks

    return hooks


class Displayable:
    """Anything that can be shown. It gives its screens as Records, and the views do the rest."""

    _heading = ""

    def _screens(self) -> "list[Record]":
        raise NotImplementedError

    def show(self, *, step: bool = False, digits: int | None = None) -> None:
        """Print it, or with `step` go through it one screen at a time."""
        _hooks().show(self, step=step, digits=digits)

    def export(self, path: str | os.PathLike[str]) -> None:
        """Write it as .html, .tex or .md."""
        _hooks().export(self, path)

    def figures(self) -> dict[str, Any]:
        """Its matplotlib figures, by name."""
        return _hooks().figures(self)

    def __rich_console__(self, console: Any, options: Any) -> Any:
        return _hooks().for_rich(self, options)

    def _repr_html_(self) -> str:
        return _hooks().as_html(self)

    def __str__(self) -> str:
        return _hooks().as_text(self)
