"""The tables and the charts."""

import statistics
from pathlib import Path

import matplotlib
from forms import BAG, CSR, FRAMEWORKS, MOVE, NUMBA, OPTRUTH, PYTORCH, STORED_ZEROS
from matplotlib.figure import Figure
from measure import Row

# A workload's time is mostly that of the call from Python below this.
SHORT_MILLISECONDS = 0.005
LEVEL = 0.95
WORST_ROWS = 10
LARGE_COLUMNS = [OPTRUTH, *FRAMEWORKS, MOVE]
GRAPH_COLUMNS = [OPTRUTH, STORED_ZEROS, BAG, CSR, NUMBA, PYTORCH]


def _table_line(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def _header(*cells: str) -> str:
    return _table_line(*cells) + "\n" + _table_line(*["---"] * len(cells))


def header(systems: list[str] | None) -> str:
    """With a column of milliseconds for each system, or else just for the fastest peer."""
    return _header("workload", *(systems or ["optruth, µs", "fastest peer, µs"]), "speed-up")


def _number(time: float) -> str:
    return f"{time:,.0f}" if time >= 100 else f"{time:.1f}" if time >= 1 else f"{time:.2f}"


def _cell(row: Row, system: str) -> str:
    if system not in row.milliseconds:
        return "-"
    text = _number(row.milliseconds[system])
    return f"**{text}**" if system == row.fastest_peer else text


def table_line(row: Row, systems: list[str] | None) -> str:
    peer = row.fastest_peer
    ours, theirs = (_number(1e3 * row.milliseconds[system]) for system in (OPTRUTH, peer))
    cells = [_cell(row, system) for system in systems] if systems else [ours, f"{theirs} ({peer})"]
    return _table_line(row.name, *cells, f"{row.speedup:.2f}")


def summary(rows: list[Row]) -> str:
    speedups = [row.speedup for row in rows]
    mean = statistics.geometric_mean(speedups)
    return f"Geometric mean {mean:.2f}x the fastest peer of each row; lowest {min(speedups):.2f}x."


def spread(families: dict[str, list[Row]]) -> list[str]:
    """A sweep's figures, for each family and for all, and its worst rows."""
    rows = [row for family in families.values() for row in family]
    lines = [
        _header(
            "family",
            "draws",
            "geometric mean",
            "lowest",
            "median",
            "highest",
            f"at {LEVEL} or more",
        )
    ]
    for name, family in (families | {"**all**": rows}).items():
        speedups = [row.speedup for row in family]
        figures = (
            statistics.geometric_mean(speedups),
            min(speedups),
            statistics.median(speedups),
            max(speedups),
        )
        level = sum(speedup >= LEVEL for speedup in speedups) / len(speedups)
        lines.append(
            _table_line(name, str(len(family)), *(f"{x:.2f}" for x in figures), f"{level:.1%}")
        )
    longer = [row.speedup for row in rows if row.milliseconds[OPTRUTH] > SHORT_MILLISECONDS]
    if longer:
        lines += ["", f"The lowest of the {len(longer)} that take over 5 µs is {min(longer):.2f}."]
    worst = sorted(rows, key=lambda row: row.speedup)[:WORST_ROWS]
    return [*lines, "", header(None), *(table_line(row, None) for row in worst)]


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
    _save(figure, summary(rows), path)


def write_sweep_chart(families: dict[str, list[Row]], path: Path) -> None:
    figure = Figure(figsize=(9, 5), layout="constrained")
    axes = figure.subplots()
    for (name, rows), marker in zip(families.items(), "os^vD<>PX", strict=False):
        times = [1e3 * row.milliseconds[row.fastest_peer] for row in rows]
        axes.scatter(times, [row.speedup for row in rows], 18, label=name, marker=marker)
    axes.axhline(1, color="black", linewidth=0.8)
    axes.set(
        xscale="log",
        xlabel="the fastest peer's time, in µs",
        ylabel="the fastest peer's time over optruth's",
    )
    axes.set_yscale("log", base=2)
    axes.yaxis.set_major_formatter("{x:g}")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside right center", frameon=False)
    _save(figure, summary([row for rows in families.values() for row in rows]), path)


def _save(figure: Figure, title: str, path: Path) -> None:
    figure.suptitle(title)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "optruth"}):
        figure.savefig(path, metadata={"Date": None})
