"""All tests share the one JVM that the first call starts, and run in an empty folder."""

import os

import pytest

# These only save time.
BRIEF_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote"
os.environ["SPARK_SUBMIT_OPTS"] = BRIEF_JVM
os.environ["MPLBACKEND"] = "agg"


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    """The JVM's working folder."""
    import shatter

    folder = tmp_path_factory.mktemp("home")
    os.chdir(folder)
    shatter.session().conf.set("spark.sql.shuffle.partitions", "2")
    return folder


@pytest.fixture(autouse=True)
def folder(home, tmp_path, monkeypatch):
    """Python's working folder, which is another."""
    monkeypatch.chdir(tmp_path)
    yield tmp_path
    assert not list(home.iterdir())
