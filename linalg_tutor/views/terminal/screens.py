"""One Record as a screen of lines, and a whole trace as one screen after another."""

from collections.abc import Iterator
from dataclasses import replace

from rich.text import Text

from ...core.display import Displayable
from ...core.exhibits import Chart, Equation, Exhibit, Grid, Sentence, Worked
from ...core.reasons import explain
from ...core.step import Record
from ...core.trace import Trace, values_of
from ..cells import fill, shape_flow
from .matrices import equation_lines
from .pen import GLUE, Pen
from .pictures import chart_lines
from .tables import grid_lines

LOOKS = {"heading": "bold", "formula": "cyan", "note": "yellow", "good": "green", "bad": "bold red"}


def exhibit_lines(exhibit: Exhibit, record: Record, pen: Pen) -> list[Text]:
    style = record.style if pen.digits is None else replace(record.style, digits=pen.digits)
    match exhibit:
        case Equation():
            return equation_lines(exhibit, pen, style)
        case Grid():
            return grid_lines(exhibit, pen, style)
        case Chart():
            return chart_lines(exhibit, pen)
        case Worked(value, i, j):
            reason = explain(record.known, value, i, j, style)
            return pen.wrap(f"{reason.place} = {reason}", "", 2, 4)
        case Sentence(role=role):
            indent, hang = (0, 0) if role in ("heading", "why") else (2, 4 * (role == "formula"))
            return pen.wrap(fill(exhibit, style), LOOKS.get(role, ""), indent, hang)


def screen_lines(record: Record, pen: Pen, place: str = "", pictures: bool = True) -> list[Text]:
    title = f"{place} {'·' if pen.unicode else '-'} {record.title}" if place else record.title
    lines = pen.wrap(title, "bold magenta") if title else []
    lines += pen.wrap(record.why) if record.why else []
    lines += pen.wrap(record.formula, "cyan", 2, 4) if record.formula else []
    was_short = False
    for exhibit in record.exhibits:
        if isinstance(exhibit, Chart) and not pictures:
            continue
        if drawn := exhibit_lines(exhibit, record, pen):
            is_short = len(drawn) <= 2 or isinstance(exhibit, Sentence | Worked)
            leads_in = was_short and lines[-1].plain.endswith(":")
            is_heading = isinstance(exhibit, Sentence) and exhibit.role == "heading"
            tight = (was_short and is_short and not is_heading) or leads_in or not lines
            lines += [Text()] * (not tight) + drawn
            was_short = is_short
    for note in record.notes:
        lines += pen.wrap(f"Note: {note}", "yellow", 0, 2)
    return lines


def place_of(shown: Displayable, index: int) -> str:
    return f"Step {index + 1} of {len(shown.steps)}" if isinstance(shown, Trace) else ""


def flow_lines(trace: Trace, pen: Pen) -> list[Text]:
    flow = [part.replace(" ", GLUE) for part in shape_flow(list(values_of(trace).values()))]
    return pen.wrap(f"Shapes: {' → '.join(flow)}", "dim", 0, 8)


def all_lines(shown: Displayable, pen: Pen) -> Iterator[Text]:
    for index, record in enumerate(shown._screens()):
        if index:
            yield Text()
        yield from screen_lines(record, pen, place_of(shown, index))
    if isinstance(shown, Trace):
        yield Text()
        yield from flow_lines(shown, pen)
