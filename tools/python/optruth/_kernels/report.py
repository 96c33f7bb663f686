"""What check_kernel found, as a value, as text, and as HTML for a notebook."""

from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any, Literal

Verdict = Literal["pass", "fail", "undecided"]
Table = list[list[str]]


@dataclass
class Trial:
    """One kind of data. `excess` is the error over what was allowed, so a pass has at most 1."""

    data: str
    verdict: Verdict | Literal["skipped"]
    excess: float | None = None
    remark: str = ""


@dataclass
class WrongElement:
    index: tuple[int, ...]
    exact: Any
    actual: Any
    allowed: float | None = None  # The error. None where the result must be a legal one.


@dataclass
class Failure:
    data: str
    summary: str
    result: int | None = None
    wrong_count: int = 0
    elements: list[WrongElement] = field(default_factory=list)  # The worst few.
    causes: list[str] = field(default_factory=list)
    hint: str = ""  # What the kind of data suggests, where no cause explains the values.
    inputs: list[Any] = field(default_factory=list)  # As NumPy arrays.
    file: Path | None = None
    replay: str = ""


@dataclass(repr=False)
class KernelReport:
    kernel: str
    profile: str
    trials: list[Trial] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    failure: Failure | None = None
    doubts: list[str] = field(default_factory=list)  # Why it is undecided.
    is_deterministic: bool = True

    @property
    def verdict(self) -> Verdict:
        return "fail" if self.failure else "undecided" if self.doubts else "pass"

    def _parts(self) -> list[str | Table]:
        parts: list[str | Table] = []
        if failure := self.failure:
            parts.append(f"{self.kernel} fails on {failure.data}: {failure.summary}")
            if failure.elements:
                parts.append(
                    [["at", "exact", "actual", "error", "allowed"]]
                    + [_cells(each) for each in failure.elements]
                )
            parts += [f"Likely cause: {cause}" for cause in failure.causes]
            parts += [f"Hint: {failure.hint}"] if failure.hint else []
            if len(self.trials) > 1:
                parts.append("If the kernel may count on something about an input, pin=[...] it.")
            parts += [f"To replay: {failure.replay}"] if failure.replay else []
        elif self.doubts:
            parts.append(f"{self.kernel} is undecided: {'; '.join(self.doubts)}.")
        else:
            parts.append(f"{self.kernel} passes under the profile {self.profile}.")
        trials = [
            [x.data, x.verdict, "" if x.excess is None else f"{x.excess:.2g}", x.remark]
            for x in self.trials
        ]
        return [*parts, [["data", "verdict", "error / allowed", ""], *trials], *self.notes]

    def __str__(self) -> str:
        return "\n".join(part if isinstance(part, str) else _text(part) for part in self._parts())

    __repr__ = __str__

    def _repr_html_(self) -> str:
        colour = {"pass": "#2e8540", "fail": "#d83933", "undecided": "#c58b00"}[self.verdict]
        parts = [f"<p>{escape(x)}</p>" if isinstance(x, str) else _html(x) for x in self._parts()]
        style = f"border-left: 4px solid {colour}; padding-left: 1em"
        return f'<div style="{style}"><strong>{parts[0]}</strong>{"".join(parts[1:])}</div>'


class KernelFailure(AssertionError):
    """What check_kernel raises for a wrong kernel."""

    def __init__(self, report: KernelReport) -> None:
        super().__init__(report)
        self.report = report


def _cells(element: WrongElement) -> list[str]:
    values = [
        f"{x:.9g}" if isinstance(x, float) else str(x) for x in (element.exact, element.actual)
    ]
    if element.allowed is None:
        return [str(list(element.index)), *values, "", "none"]
    error = abs(element.actual - element.exact)
    return [str(list(element.index)), *values, f"{error:.3g}", f"{element.allowed:.3g}"]


def _text(table: Table) -> str:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = ("  " + "  ".join(map(str.ljust, row, widths)) for row in table)
    return "\n".join(line.rstrip() for line in lines)


def _html(table: Table) -> str:
    def row(cells: list[str], tag: str) -> str:
        opened = f'<{tag} style="text-align: left; padding-right: 1.5em">'
        return f"<tr>{''.join(f'{opened}{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    return f"<table>{row(table[0], 'th')}{''.join(row(cells, 'td') for cells in table[1:])}</table>"
