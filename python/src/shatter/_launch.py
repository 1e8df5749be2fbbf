"""The `shatter` command. Like submit.sh, it finds Java and Spark, and shatter.cli.Launcher says what to start."""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from shatter._errors import BAD_INPUT, ENVIRONMENT, Failure

HOME = Path(__file__).resolve().parent / "home"
LOG_SETTINGS = HOME / "jobs/conf/log4j2.properties"

# The launcher passes its own share of the memory on to the command.
_FLAGS = [
    "-XX:MaxRAMPercentage=50",
    "-XX:InitialRAMPercentage=0",
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
]


def jar() -> str:
    """The path of Shatter's jar, for `spark.jars` or `--jars`."""
    return str(HOME / "jobs/target/shatter.jar")


def _spark_home() -> Path:
    """The one that PySpark takes."""
    if os.environ.get("SPARK_HOME"):
        return Path(os.environ["SPARK_HOME"])
    package = find_spec("pyspark")
    if package is None or package.origin is None:
        raise Failure("PySpark is not installed, and SPARK_HOME is not set")
    return Path(package.origin).parent


def _environment() -> dict[str, str]:
    spark = _spark_home()
    environment = {
        **os.environ,
        "SPARK_HOME": str(spark),
        "SHATTER_HOME": str(HOME),
        "SHATTER_PROGRAM": "shatter",
        "SHATTER_SUBMIT": str(spark / "bin/spark-submit"),
        "SHATTER_SPARK_JARS": str(spark / "jars"),
        "SHATTER_TERMINAL": "true" if os.isatty(2) else "false",
    }
    # Java reads its arguments and file names in the locale's encoding. Python has mended all but LC_ALL.
    if sys.platform != "darwin" and environment.get("LC_ALL") in ("C", "POSIX"):
        environment["LC_ALL"] = "C.UTF-8"
    return environment


def _ask_launcher(words: list[str], environment: dict[str, str]) -> list[str]:
    """The command that starts these words."""
    java = str(Path(environment["JAVA_HOME"], "bin/java")) if environment.get("JAVA_HOME") else "java"
    if not shutil.which(java):
        raise Failure(f"Java 17 or later is needed, and {java} was not found")
    jars = Path(environment["SHATTER_SPARK_JARS"])
    launcher = next(jars.glob("spark-launcher_*.jar"), None)
    if launcher is None:
        raise Failure(f"there is no Spark in {jars.parent}; set SPARK_HOME to one, or unset it")
    asked = subprocess.run(
        [java, *_FLAGS, "-cp", f"{jar()}{os.pathsep}{launcher}", "shatter.cli.Launcher", *words],
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    said = asked.stderr.decode(errors="replace").strip()
    if asked.returncode in (BAD_INPUT, ENVIRONMENT):
        raise (ValueError if asked.returncode == BAD_INPUT else Failure)(said.rpartition("shatter: ")[2])
    if asked.returncode:
        raise Failure(f"Java failed, and version 17 or later is needed: {said}")
    # Each word stands between two NULs, so that whatever the JVM itself prints falls outside.
    return [os.fsdecode(word) for word in asked.stdout.split(b"\0")[1:-1]]


def driver_memory() -> str:
    """The heap that the command line would get: what the user has set, or else half of the machine."""
    return next(word for word in _ask_launcher(["list"], _environment()) if word.startswith("-Xmx"))[len("-Xmx") :]


def main() -> int:
    words = sys.argv[1:]
    try:
        environment = _environment()
        command = [*_ask_launcher(words, environment), *words]
    except (ValueError, Failure) as failure:
        print(f"shatter: {failure}", file=sys.stderr)
        return BAD_INPUT if isinstance(failure, ValueError) else ENVIRONMENT
    os.execvpe(command[0], command, environment)
