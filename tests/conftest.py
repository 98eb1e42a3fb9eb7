"""Fixtures for every test. None reads or writes the user's own knowledge base."""

import os
import subprocess
import sysconfig
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


@pytest.fixture(scope="session", autouse=True)
def session_home(tmp_path_factory):
    """Isolates the fixtures that outlive one test."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FOILSCORE_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("FOILSCORE_DEBUG", "1")  # a crash shows as one, and not as bad input
        yield


@pytest.fixture(autouse=True)
def home(session_home, tmp_path_factory, monkeypatch):
    """An empty FOILSCORE_HOME for each test. The models stay in the user's cache."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("FOILSCORE_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def shared_data():
    """The public data sets, which are not part of the repository."""
    folder = Path(os.environ.get("FOILSCORE_TEST_DATA") or ROOT.parent / "shared" / "data")
    if not folder.is_dir():
        pytest.skip(f"no data sets in {folder}; FOILSCORE_TEST_DATA names their folder")
    return folder


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"


@pytest.fixture(scope="session")
def scorer():
    """The default model on the core KB."""
    from scorer import Scorer

    return Scorer(kb="core")


@pytest.fixture(scope="session")
def judge(scorer):
    """What that scorer judges with, for tests of the parts."""
    return scorer._judge


@pytest.fixture(scope="session")
def run():
    """Runs an installed command, as in `run("score", path, status=2).stderr`."""

    def run(command, *arguments, status=0, stdin="", env=None, cwd=None):
        done = subprocess.run(
            [Path(sysconfig.get_path("scripts")) / command, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {name: str(value) for name, value in (env or {}).items()},
            cwd=cwd,
            timeout=600,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert status is None or done.returncode == status, done.stderr
        return done

    return run
