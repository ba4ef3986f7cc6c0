"""Standard output, as a place to put lines."""

from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from ...core import progress
from ...core.display import Displayable
from .pen import Pen
from .screens import all_lines


class Terminal:
    def __init__(self, digits: int | None = None) -> None:
        self.console = Console(highlight=False, markup=False, emoji=False)
        self.digits = digits

    @property
    def pen(self) -> Pen:
        """Asked for each time, since the window may have been resized."""
        return Pen(max(self.console.width, 30), self.console.encoding, self.digits)

    def put(self, lines: Iterable[Text]) -> None:
        lines = list(lines)
        progress.clear()
        for line in lines:
            line.rstrip()
        self.console.print(Text("\n").join(lines), soft_wrap=True)

    def show(self, shown: Displayable) -> None:
        self.put(all_lines(shown, self.pen))

    def say(self, text: str, style: str = "") -> None:
        """Paragraphs, wrapped. Each keeps its indent."""
        pen = self.pen
        self.put(
            line
            for paragraph in text.split("\n")
            for line in pen.wrap(
                paragraph.lstrip(), style, len(paragraph) - len(paragraph.lstrip())
            )
        )
