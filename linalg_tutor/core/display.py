"""Display hooks. They are the one place where a lower layer calls up into `views`."""

from typing import Any


class Displayable:
    """Something that prints in a terminal."""

    def show(self, *, digits: int = 4) -> None:
        """Print it."""
        from ..views import hooks

        hooks.show(self, digits=digits)

    def __rich_console__(self, console: Any, options: Any) -> Any:
        from ..views import hooks

        return hooks.for_rich(self, options)

    def __str__(self) -> str:
        from ..views import hooks

        return hooks.as_text(self)
