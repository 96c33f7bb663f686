"""The table and the chart."""

import statistics
from pathlib import Path

import matplotlib
from forms import MOVE, OPTRUTH, PEERS
from matplotlib.figure import Figure
from measure import Row

SYSTEMS = [OPTRUTH, *PEERS, MOVE]
HEADER = f"| workload | {' | '.join(SYSTEMS)} | speed-up |\n|{' --- |' * (len(SYSTEMS) + 2)}"


def _cell(row: Row, system: str) -> str:
    if system not in row.milliseconds:
        return "-"
    time = row.milliseconds[system]
    text = f"{time:.0f}" if time >= 100 else f"{time:.1f}" if time >= 1 else f"{time:.2f}"
    return f"**{text}**" if system == row.fastest_peer else text


def table_line(row: Row) -> str:
    cells = " | ".join(_cell(row, system) for system in SYSTEMS)
    return f"| {row.name} | {cells} | {row.speedup:.2f} |"


def summary(rows: list[Row]) -> str:
    speedups = [row.speedup for row in rows]
    mean = statistics.geometric_mean(speedups)
    return f"Geometric mean {mean:.2f}x the fastest peer of each row; lowest {min(speedups):.2f}x."


def notes(rows: list[Row]) -> list[str]:
    return [
        f"- {row.name}: "
        + "; ".join(
            [
                f"fastest is {row.fastest_peer}'s {row.forms[row.fastest_peer]}",
                *sorted(set(row.left_out)),
            ]
        )
        for row in rows
    ]


def write_chart(rows: list[Row], path: Path) -> None:
    figure = Figure(figsize=(9, 1.3 + 0.27 * len(rows)), layout="constrained")
    axes = figure.subplots()
    speedups = [row.speedup for row in rows]
    bars = axes.barh([row.name for row in rows], speedups, color="#3b6ea5")
    axes.bar_label(bars, [f"{row.speedup:.2f}x {row.fastest_peer}" for row in rows], padding=3)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set(xlim=(0, 1.35 * max(speedups)), ylim=(len(rows) - 0.4, -0.6))
    axes.set_xlabel("the fastest peer's time over optruth's")
    axes.spines[["top", "right"]].set_visible(False)
    figure.suptitle(summary(rows))
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "optruth"}):
        figure.savefig(path, metadata={"Date": None})
