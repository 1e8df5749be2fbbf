#!/usr/bin/env python3
"""Times wide data beside HiGHS, and many points, through submit.sh. Prints the tables of docs/performance.md."""

import argparse
import json
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from product import ROOT, SUBMIT, Run, archive, measure

Matrix: TypeAlias = NDArray[np.float64]
HIGHS_SECONDS = 2


def gaussian(size: int, dimension: int) -> Matrix:
    return np.random.default_rng([size, dimension]).normal(size=(size, dimension))


def correlated(size: int, dimension: int) -> Matrix:
    """Off the origin, and 100,000 times as long in one direction as in another."""
    rotation = np.linalg.qr(gaussian(dimension, dimension))[0]
    return 1 + gaussian(size, dimension) * np.logspace(0, -5, dimension) @ rotation


def rounded(matrix: Matrix, width: type[np.float16] | type[np.float32]) -> Matrix:
    return matrix.astype(width).astype(np.float64)


FEATURES: dict[str, Callable[[int, int], Matrix]] = {
    "Gaussian": gaussian,
    "correlated": correlated,
    "badly scaled": lambda size, dimension: gaussian(size, dimension) * np.logspace(-6, 6, dimension),
    "0/1": lambda size, dimension: 1.0 * (gaussian(size, dimension) > 0),
    "sparse 0/1": lambda size, dimension: 1.0 * (gaussian(size, dimension) > 1.7),
    "rank 20 but for rounding": lambda size, dimension: gaussian(size, 20) @ gaussian(20, dimension),
    "rank 10 in float32": lambda size, dimension: rounded(gaussian(size, 10) @ gaussian(10, dimension), np.float32),
    "float16": lambda size, dimension: rounded(gaussian(size, dimension), np.float16),
}


@dataclass(frozen=True)
class Case:
    """Some points, and how many random labelings of them to decide, where 0 stands for all."""

    size: int
    dimension: int
    labelings: int
    features: str = "Gaussian"
    kind: str = "halfspace"

    def __str__(self) -> str:
        return f"`{self.kind}`, {self.size:,} × {self.dimension:,}, {self.features}"

    def save(self, folder: Path) -> Path:
        path = folder / "points.csv"
        digits = "%d" if "0/1" in self.features else "%.18e"
        np.savetxt(path, FEATURES[self.features](self.size, self.dimension), digits, ",")
        return path


WIDE = [
    Case(128, 64, 5000),
    Case(200, 64, 5000),
    Case(400, 200, 1500),
    Case(1000, 500, 300),
    Case(128, 64, 3000, "correlated"),
    Case(128, 64, 3000, "badly scaled"),
    Case(128, 64, 3000, "0/1"),
    Case(128, 64, 3000, "sparse 0/1"),
    Case(128, 64, 3000, "rank 20 but for rounding"),
    Case(128, 64, 3000, "rank 10 in float32"),
    Case(128, 64, 3000, "float16"),
    Case(128, 64, 3000, kind="ball"),
    Case(132, 10, 3000, kind="polynomial degree=2"),
]
MANY = [Case(1000, 2, 0), Case(2000, 1, 0, kind="intervals k=1"), Case(100, 2, 0, kind="box")]
WHOLE = [
    ("explain", Case(4, 2, 1)),
    ("explain", Case(200, 64, 1)),
    ("count", Case(4, 2, 0)),
    ("count", Case(40, 768, 0)),
    ("vcdim", Case(200, 768, 0)),
]
# Reading this many numbers takes a time that shows, so such a file gets a start-up of its own.
LARGE = 50_000


def submit(command: str, kind: str, points: Path, *more: str) -> Run:
    """On one core, and with a results folder of its own."""
    words = [command, *kind.split(), "--points", points, *more]
    with tempfile.TemporaryDirectory() as folder:
        if command != "explain":
            words = ["--master", "local[1]", *words, "--json", "--results", Path(folder) / "results"]
        run: Run = measure(SUBMIT, *words)
        return run


def decided(run: Run) -> int:
    row = run.row()
    if row["undecided"] or row["rejected"]:
        raise SystemExit(f"not all was decided: {run.out}")
    return int(row["realized"])


def wide(cases: list[Case], folder: Path, small: Run) -> None:
    print(
        "| Class, points and features | Labelings | ms each | CPU ms | MB | HiGHS ms | CPU ms | MB | Ratio | By CPU |"
    )
    print("|---|" + "--:|" * 9)
    starts = []
    for case in cases:
        points, start = case.save(folder), small
        if case.size * case.dimension > LARGE:
            start = submit("count", case.kind, points, "--sample", "1")
            starts.append(f"{start.seconds:.0f} s at {case.size:,} × {case.dimension:,}")
        run = submit("count", case.kind, points, "--sample", str(case.labelings + 1))
        decided(run)
        # Start-up varies, so no run is credited with less than its tasks say that they took.
        least = run.row()["seconds"] - start.row()["seconds"]
        wall = max(least, run.seconds - start.seconds) / case.labelings
        cpu = (run.cpu - start.cpu) / case.labelings
        other = measure(sys.executable, ROOT / "dev/bench/baselines/highs.py", case.kind, points, HIGHS_SECONDS)
        highs = json.loads(other.out)
        print(
            f"| {case} | {case.labelings:,} | {1e3 * wall:,.1f} | {1e3 * cpu:,.1f} | {run.megabytes:,.0f}"
            f" | {1e3 * highs['wall']:,.1f} | {1e3 * highs['cpu']:,.1f} | {other.megabytes:,.0f}"
            f" | {highs['wall'] / wall:.2f} | {highs['cpu'] / cpu:.2f} |",
            flush=True,
        )
    print(f"\nThe start-up taken off: {', '.join([f'{small.seconds:.0f} s on a small file', *starts])}.\n")


def many(cases: list[Case], folder: Path, start: Run) -> None:
    print("| Class, points and features | Realized | Seconds | Realized/s | Per CPU second | MB |\n|---|" + "--:|" * 5)
    for case in cases:
        run = submit("count", case.kind, case.save(folder))
        realized = decided(run)
        seconds = max(run.row()["seconds"], run.seconds - start.seconds)
        print(
            f"| {case} | {realized:,} | {seconds:.1f} | {round(realized / seconds, -3):,.0f}"
            f" | {round(realized / (run.cpu - start.cpu), -3):,.0f} | {run.megabytes:,.0f} |",
            flush=True,
        )
    print()


def whole(commands: list[tuple[str, Case]], folder: Path) -> None:
    print("| Command, start-up included | Seconds | CPU seconds | MB |\n|---|--:|--:|--:|")
    for command, case in commands:
        labels = "".join(map(str, np.random.default_rng(1).integers(2, size=case.size)))
        run = submit(command, case.kind, case.save(folder), *(["--labeling", labels] if case.labelings else []))
        print(f"| `{command}` of {case} | {run.seconds:.1f} | {run.cpu:.1f} | {run.megabytes:,.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="run only the rows whose first cell has this text")
    only = parser.parse_args().only
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        archive("count halfspace --points cube:2", "vcdim halfspace --points cube:3")
        points = WIDE[0].save(folder)
        start = min((submit("count", "halfspace", points, "--sample", "1") for _ in "12"), key=lambda run: run.cpu)
        wide([case for case in WIDE if only in str(case)], folder, start)
        many([case for case in MANY if only in str(case)], folder, start)
        whole([(command, case) for command, case in WHOLE if only in f"`{command}` of {case}"], folder)


if __name__ == "__main__":
    main()
