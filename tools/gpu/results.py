"""Runs the commands of the GPU check, and keeps what they find in a few plainly named files."""

import os
import shutil
import signal
import subprocess
import tarfile
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]
TAIL_LINES = 25
# Of one command's output, the log keeps so many characters from each end.
LOGGED_ENDS = 20_000


@dataclass
class Outcome:
    status: int | None  # None if it ran out of time, or was never started.
    lines: list[str]
    seconds: float = 0

    @property
    def verdict(self) -> str:
        if self.status is None:
            return "OUT OF TIME" if self.seconds else "NOT RUN"
        return "passed" if self.status == 0 else "FAILED"

    @property
    def summary(self) -> str:
        lines = [line for line in self.lines if not line.startswith("Warning:")]
        return f"{lines[-1][:100] if lines else 'no output'} ({self.seconds:.0f} s)"


def run(command: Command, seconds: float, variables: Mapping[str, str] | None = None) -> Outcome:
    if shutil.which(command[0]) is None:
        return Outcome(None, [f"{command[0]} was not found"])
    if seconds <= 0:
        return Outcome(None, ["the stage had no time left"])
    start = time.monotonic()
    with (
        tempfile.TemporaryFile("w+", errors="replace") as sink,
        subprocess.Popen(
            command,
            stdout=sink,
            stderr=subprocess.STDOUT,
            start_new_session=True,
            env={**os.environ, **(variables or {})},
        ) as process,
    ):
        try:
            status = process.wait(seconds)
        except subprocess.TimeoutExpired:
            status = None
            # optruth then reports the cases that it has run.
            os.killpg(process.pid, signal.SIGTERM)
            time.sleep(3)
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
        sink.seek(0)
        return Outcome(status, sink.read().strip().splitlines(), time.monotonic() - start)


class Results:
    """Each file is complete after every step, and a later run in the same folder adds to it."""

    def __init__(self, out: Path, scratch: Path) -> None:
        self.out, self.scratch, self.findings = out, scratch, scratch / "findings"
        self.has_failed = False
        self._lock = threading.Lock()
        self._archive = out / "findings.tar.gz"
        out.mkdir(parents=True, exist_ok=True)
        self.findings.mkdir()
        if self._archive.exists():
            subprocess.run(["tar", "-xzf", self._archive, "-C", scratch], check=True)
        if not (out / "table.md").exists():
            self._append("table.md", "| what | result | status |\n| --- | --- | --- |\n")

    def _append(self, name: str, text: str) -> None:
        with self._lock, (self.out / name).open("a", encoding="utf-8") as file:
            file.write(text)

    def add_row(self, what: str, result: str, status: str) -> None:
        """A status in capitals fails the check."""
        self.has_failed |= status.isupper()
        line = (
            "| " + " | ".join(cell.replace("|", "\\|") for cell in (what, result, status)) + " |\n"
        )
        self._append("table.md", line)
        print(line, end="", flush=True)

    def log(self, what: str, outcome: Outcome) -> None:
        text = "\n".join(outcome.lines)
        if len(text) > 2 * LOGGED_ENDS:
            text = f"{text[:LOGGED_ENDS]}\n[the middle is left out]\n{text[-LOGGED_ENDS:]}"
        self._append("log.txt", f"==== {what}\n{text}\n")

    def add(self, what: str, outcome: Outcome, status: str | None = None) -> None:
        status = status or outcome.verdict
        self.log(what, outcome)
        if status.isupper():
            print("".join(f"    {line[:200]}\n" for line in outcome.lines[-TAIL_LINES:]), end="")
        self.add_row(what, outcome.summary, status)

    def pack_findings(self) -> None:
        with tarfile.open(self._archive, "w:gz") as archive:
            archive.add(self.findings, "findings")
