"""The first step of every trace."""

from dataclasses import dataclass

from ..core.arithmetic import Matrix
from ..core.step import Step, Work
from ..core.value import Axis


@dataclass(frozen=True)
class Read(Step):
    """Echo the input, so that a slip in typing it is seen at once."""

    name: str
    array: Matrix
    axes: tuple[Axis, Axis]
    why: str
    notes: tuple[str, ...] = ()
    title: str = ""

    def run(self, work: Work) -> None:
        work.introduce(self.title or f"Read {self.name}", self.why)
        work.show(
            work.write(self.name, self.name, self.array, *self.axes, noise=0.0, any_length=True)
        )
        for note in self.notes:
            work.note(note)
