"""Go through a trace one screen at a time."""

import re
from dataclasses import dataclass, replace

from rich.text import Text

from ..core.display import Displayable
from ..core.errors import TutorError
from ..core.exhibits import Chart
from ..core.step import Record
from ..core.trace import Trace
from ..core.why import why
from .prompts import ask
from .terminal.console import Terminal
from .terminal.screens import exhibit_lines, flow_lines, place_of, screen_lines

HOTKEYS = {
    "n": "next", " ": "next", "right": "next", "b": "back", "left": "back", "s": "sub", "u": "up",
    "p": "picture", "l": "list", "h": "help", "?": "help", "q": "quit",
}  # fmt: skip
ALIASES = {"": "next", "w": "why", "g": "jump", "j": "jump", "go": "jump", "goto": "jump"}
ALIASES |= {"o": "sub", "open": "sub", "exit": "quit"}
HELP = """\
n, Enter, →    the next step
b, ←           the step before
5              jump to step 5
l              list the steps
s              open this step's sub-steps: each round, or each row operation
u              go up from the sub-steps
p              show this step's picture
why A 1 2      the arithmetic behind row 1, column 2 of A, back to the input
q              quit"""


@dataclass
class Stepper:
    shown: Displayable
    terminal: Terminal
    index: int = 0
    detail: int | None = None  # the sub-step that is open
    picture_waits: bool = False

    @property
    def step(self) -> Record:
        return self.shown._screens()[self.index]

    def draw(self) -> None:
        pen, step, place = self.terminal.pen, self.step, place_of(self.shown, self.index)
        if self.detail is not None:
            place = f"{place}, part {self.detail + 1} of {len(step.substeps)}".lstrip(", ")
            step = step.substeps[self.detail]
        lines = screen_lines(step, pen, place)
        self.picture_waits = False
        if len(lines) > self.terminal.console.height - 2:
            shorter = screen_lines(step, pen, place, pictures=False)
            lines, self.picture_waits = shorter, len(shorter) < len(lines)
        if isinstance(self.shown, Trace) and not self.index and self.detail is None:
            lines += [Text(), *flow_lines(self.shown, pen)]
        self.terminal.put([Text(), *lines])

    def keys(self) -> str:
        keys = ["n next", "b back"]
        keys += ["u up"] if self.detail is not None else ["s sub-steps"] * bool(self.step.substeps)
        keys += ["p picture"] if self.picture_waits else ["3 jump"]
        return " | ".join([*keys, "why NAME 1 2", "h help", "q quit"])

    def obey(self, command: str, rest: str) -> None:
        match command:
            case "next" | "back":
                self.move(1 if command == "next" else -1)
            case "jump":
                self.jump(rest)
            case "sub" if not self.step.substeps:
                self.terminal.say("This step has no sub-steps.")
            case "sub" | "up":
                self.detail = 0 if command == "sub" else None
                self.draw()
            case "picture":
                charts = [e for e in self.step.exhibits if isinstance(e, Chart)]
                lines = [x for c in charts for x in exhibit_lines(c, self.step, self.terminal.pen)]
                self.terminal.put(lines or [Text("This step has no picture.")])
            case "list":
                titles = enumerate((step.title for step in self.shown._screens()), 1)
                self.terminal.say("\n".join(f"{n:>3}  {title}" for n, title in titles))
            case "why":
                style, digits = self.step.style, self.terminal.digits
                style = style if digits is None else replace(style, digits=digits)
                self.terminal.show(why(self.step.known, rest, style))
            case "help":
                names = ", ".join(name for name in self.step.known if "." not in name)
                self.terminal.say(f"{HELP}\nThe names for why: {names}")
            case _:
                self.terminal.say(f'There is no command "{command[:30]}". h lists them.')

    def move(self, by: int) -> None:
        """Past either end of the sub-steps, the way leads out of them."""
        if self.detail is not None:
            self.detail += by
            if not 0 <= self.detail < len(self.step.substeps):
                self.detail = None
                self.index = min(self.index + max(by, 0), len(self.shown._screens()) - 1)
        elif 0 <= self.index + by < len(self.shown._screens()):
            self.index += by
        else:
            self.terminal.say(
                "That was the last step. q quits." if by > 0 else "This is the first step."
            )
            return
        self.draw()

    def jump(self, number: str) -> None:
        count = len(self.shown._screens())
        if not re.fullmatch("[0-9]{1,6}", number) or not 1 <= int(number) <= count:
            raise TutorError(f"Give a step from 1 to {count}.")
        self.index, self.detail = int(number) - 1, None
        self.draw()


def step_through(shown: Displayable, terminal: Terminal) -> None:
    stepper = Stepper(shown, terminal)
    stepper.draw()
    command = ""
    while (line := ask("> ", stepper.keys(), HOTKEYS)) is not None:
        if len(line) > 1 and line == command[1:]:
            continue  # someone typed "next" in full, and its n has acted already
        word, _, rest = ("jump " + line if line.isdigit() else line).partition(" ")
        command = (HOTKEYS | ALIASES).get(word.lower(), word.lower())
        if command == "quit":
            return
        try:
            stepper.obey(command, rest.strip())
        except TutorError as error:
            terminal.say(str(error), "yellow")
