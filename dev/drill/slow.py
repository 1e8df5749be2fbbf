#!/usr/bin/env python3
"""Runs what is too slow for the tests: the docs at full size, a crash at each step of the store, and the stated limits.

The limits are tried as on a laptop with 8 GB.
The parts theorem-7 and plane take five to fifteen CPU minutes each, and each of the others about a minute.
"""

import argparse
import json
import os
import random
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import tools

ROOT = tools.HERE.parents[1]
LAPTOP = {**os.environ, "JAVA_TOOL_OPTIONS": "-XX:MaxRAM=8g -XX:ActiveProcessorCount=8", "SPARK_LOCAL_IP": "127.0.0.1"}

# Only the site s0 has labels that no hyperplane gives.
TRIALS = """trials = spark.range(0, 400_000, 1, 4).selectExpr("concat('s', id % 4) site", "array({}) x").selectExpr(
    "*", "x[0] + x[1] + if(site = 's0', x[2] * x[3], 0) > 0 responded")""".format(
    ", ".join(f"randn({100 * j})" for j in range(20))
)


def run(folder: Path, *command: str | Path) -> str:
    return subprocess.run(command, cwd=folder, env=LAPTOP, stdout=subprocess.PIPE, text=True, check=True).stdout


def shows(folder: Path, line: str, key: str, value: str) -> bool:
    # Python refuses to read an integer as long as these counts.
    return bool(json.loads(run(folder, ROOT / "submit.sh", *line.split(), "--json"), parse_int=str)[key] == value)


def in_full(tests: str) -> Callable[[Path], bool]:
    only = [f"-Dtest={tests}", "-Dsurefire.failIfNoSpecifiedTests=false", "-Dshatter.fullSize=true"]
    return lambda folder: subprocess.run(["mvn", "-B", "-q", "-Dquick", *only, "test"], cwd=ROOT).returncode == 0


def wide(folder: Path) -> bool:
    """Random points that are fewer than their coordinates are independent, and so shattered."""
    draw = random.Random(1)
    rows = (",".join(repr(draw.gauss(0, 1)) for _ in range(2000)) + "\n" for _ in range(1000))
    (folder / "wide.csv").write_text("".join(rows))
    return shows(folder, "count halfspace --points wide.csv", "verdict", "shattered") and shows(
        folder, "vcdim halfspace --points wide.csv --results vcdim", "dimension", "1000"
    )


def proves(construction: str) -> Callable[[Path], bool]:
    return lambda folder: shows(folder, f"prove {construction}", "verdict", "shattered")


def groups(folder: Path) -> bool:
    """The script of the docs on four groups of 100,000 x 20, in a stock Spark with its own default of 1 GB."""
    tools.SPARK_3.fetch()
    script = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/sql.md").read_text())[0]
    script = re.sub(r'(?s)trials = spark.sql\(""".*?"""\)', TRIALS, script).replace("array(dose, age)", "x")
    (folder / "groups.py").write_text(script)
    home = tools.SPARK_3.spark_home()
    options = ["--jars", str(ROOT / "jobs/target/shatter.jar"), "--conf", "spark.sql.extensions=shatter.sql.Extensions"]
    said = run(folder, "env", f"SPARK_HOME={home}", home / "bin/spark-submit", *options, "groups.py")
    return said.count("realized") == 3 and shows(folder, "verify --partial s0.jsonl", "impossible", "1")


def plane(folder: Path) -> bool:
    """Three hidden thresholds in a heap of 1 GB, killed within each of the two long levels."""
    words = "--driver-memory 1g vcdim mlp hidden=3 activation=threshold --inputs 2 --json".split()
    command = [str(ROOT / "submit.sh"), *words]
    # Past 10,000 and 100,000 parents, by when some have been committed.
    for points, width in (9, 6), (10, 7):
        with subprocess.Popen(
            command, cwd=folder, env=LAPTOP, stderr=subprocess.PIPE, text=True, start_new_session=True
        ) as job:
            under_way = re.compile(f"[0-9,]{{{width},}} of the [0-9,]+ order types of {points} points")
            if not any(under_way.search(line) for line in job.stderr or ()):
                return False
            os.killpg(job.pid, signal.SIGKILL)
    last = subprocess.run(command, cwd=folder, env=LAPTOP, capture_output=True, text=True, check=True)
    row = json.loads(last.stdout)
    return (
        re.search("resuming .* with [1-9][0-9,]* of the 2,291,950 order types", last.stderr) is not None
        and (row["dimension"], row["exact"], row["evidence"]) == (10, True, "checked")
        and row["survivors"] == [1, 2, 3, 16, 135, 3306, 129_631, 2_291_950, 0]
        and "No damage found" in run(folder, ROOT / "submit.sh", "verify")
    )


PARTS = {
    "pages": in_full("DocsTest"),
    "crashes": in_full("StoreTest,UpgradeTest"),
    "wide": wide,
    "rbf": proves("rbf n=10 k=100"),
    "groups": groups,
    "plane": plane,
    "theorem-7": proves("linear-threshold-rnn nu=1000 kappa=63"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; the default is all")
    parts: list[str] = parser.parse_args().parts or list(PARTS)
    if not set(parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    run(ROOT, ROOT / "submit.sh", "--version")
    for part in parts:
        start = time.monotonic()
        with tempfile.TemporaryDirectory(prefix="shatter-slow-") as folder:
            if not PARTS[part](Path(folder)):
                sys.exit(f"{part} FAILED")
        print(f"{part} passed in {time.monotonic() - start:.0f} s", flush=True)


if __name__ == "__main__":
    main()
