"""The one error that users see, and the two signals that steer a run."""

import importlib
from types import ModuleType


class TutorError(ValueError):
    """Bad input. The message says what is wrong, where, and what to do."""


class Untidy(Exception):
    """The exact numbers are no longer readable, so the step is run again in decimals."""


class Halt(Exception):
    """The mathematics cannot go on. The trace ends here, with this sentence."""


def require_extra(module: str, extra: str, purpose: str) -> ModuleType:
    """Import an optional dependency, or name the command that installs it."""
    try:
        return importlib.import_module(module)
    except ImportError:
        raise TutorError(
            f"{purpose} needs {module.split('.')[0]}. In the project folder, run: "
            f'pip install ".[{extra}]"'
        ) from None
