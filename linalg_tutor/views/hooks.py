"""What `show`, `export`, `print`, rich and Jupyter call. Each view is imported when needed."""

import os
from typing import Any

from ..core.checks import whole_number
from ..core.display import Displayable

MOST_DIGITS = 15


def show(shown: Displayable, step: bool = False, digits: int | None = None) -> None:
    from .terminal.console import Terminal

    if digits is not None:
        digits = whole_number("digits", digits, 0, MOST_DIGITS)
    terminal = Terminal(digits)
    if step:
        from .stepper import step_through

        step_through(shown, terminal)
    else:
        terminal.show(shown)


def for_rich(shown: Displayable, options: Any) -> Any:
    from .terminal.pen import Pen
    from .terminal.screens import all_lines

    return all_lines(shown, Pen(options.max_width, options.encoding))


def as_text(shown: Displayable) -> str:
    from .terminal.pen import Pen
    from .terminal.screens import all_lines

    return "\n".join(line.plain.rstrip() for line in all_lines(shown, Pen()))


def as_html(shown: Displayable) -> str:
    from .export import as_html

    return as_html(shown)


def export(shown: Displayable, path: str | os.PathLike[str]) -> None:
    from .export import export

    export(shown, path)


def figures(shown: Displayable) -> dict[str, Any]:
    from .figures import figures_of

    return figures_of(shown)
