"""A progress bar on standard error, when that is a terminal and the work is slow."""

import sys
import time
from typing import Any

PATIENCE = 0.3  # seconds before it appears


class ProgressBar:
    def __init__(self) -> None:
        self._bar: Any = None
        self._since: float | None = None

    def update(self, task: str, done: float, total: float) -> None:
        if not task:
            return self.close()
        self._since = self._since or time.monotonic()
        if self._bar is None:
            if time.monotonic() - self._since < PATIENCE or not sys.stderr.isatty():
                return None
            from rich import progress
            from rich.console import Console

            self._bar = progress.Progress(
                progress.TextColumn("{task.description}", markup=False),
                progress.BarColumn(),
                progress.TaskProgressColumn(),
                progress.TimeElapsedColumn(),
                console=Console(stderr=True),
                transient=True,
                redirect_stdout=False,
            )
            self._bar.start()
            self._bar.add_task(task)
        self._bar.update(0, completed=min(done, total * 0.999), total=total, description=task)
        return None

    def close(self) -> None:
        """Take it off the screen, so that results can be printed."""
        if self._bar is not None:
            self._bar.stop()
        self._bar = self._since = None


BAR = ProgressBar()
