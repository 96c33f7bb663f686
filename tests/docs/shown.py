"""Finds the output that a page shows, compares it with real output, and rewrites it.

In shown output, a line of `...` stands for any number of lines, and `...` within a line for any
text on that line. A run of spaces matches any other, since the width of a column may vary.
"""

import difflib
import re
from dataclasses import dataclass
from typing import Literal

ANY = "..."
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)
# A command may go on after a backslash. Its output ends at the next prompt.
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.M)


@dataclass
class Step:
    """One thing that a page tells its reader to do."""

    kind: Literal["console", "python", "diff"]
    text: str
    line: int
    output: slice | None = None  # Where the page shows what it prints.


def steps_of(page: str) -> list[Step]:
    steps: list[Step] = []
    previous = None
    for block in BLOCK.finditer(page):
        language, line = block[1], page.count("\n", 0, block.start()) + 1
        if language == "console":
            assert block[2].startswith("$ "), f"line {line}: a console block starts with a command"
            for command in COMMAND.finditer(page, *block.span(2)):
                line = page.count("\n", 0, command.start()) + 1
                steps.append(Step("console", command[1], line, slice(*command.span(2))))
        elif language in ("python", "diff"):
            steps.append(Step(language, block[2], line))
        elif language == "text" and previous and previous[1] == "python":
            if page[previous.end() : block.start()].isspace():
                steps[-1].output = slice(*block.span(2))
        else:
            assert not block[2].startswith("$ "), f"line {line}: mark the block as console"
        previous = block
    return steps


def is_gap(line: str) -> bool:
    return line.strip() == ANY


def line_matches(shown: str, real: str) -> bool:
    shown, real = (re.sub(" +", " ", line.rstrip()) for line in (shown, real))
    return re.fullmatch(".*".join(map(re.escape, shown.split(ANY))), real) is not None


def matches(shown: str, real: str) -> bool:
    lines = real.splitlines()
    ends = {0}  # How many real lines the shown lines so far can account for.
    for line in shown.splitlines():
        if ends and is_gap(line):
            ends = set(range(min(ends), len(lines) + 1))
        else:
            ends = {n + 1 for n in ends if n < len(lines) and line_matches(line, lines[n])}
    return len(lines) in ends


def nearest(shown: str, lines: list[str]) -> str:
    if is_gap(shown) or any(line_matches(shown, line) for line in lines):
        return shown
    return next(iter(difflib.get_close_matches(shown, lines, n=1)), shown)


def refreshed(shown: str, real: str) -> str:
    """Output that matches the real one, and keeps what it can of the shown one's `...`."""
    old, lines = shown.splitlines(), real.splitlines()
    # Most often a figure has changed, and it is enough to mend single lines.
    mended = "".join(nearest(line, lines) + "\n" for line in old)
    if matches(mended, real):
        return mended
    patterns = [line for line in old if not is_gap(line)]
    new = [next((p for p in patterns if line_matches(p, x)), x) for x in lines]
    kept = []
    for _, i, j, k, m in difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        kept += old[i:j] if i < j and all(map(is_gap, old[i:j])) else new[k:m]
    return "".join(line.rstrip() + "\n" for line in kept)
