"""A KB of format 1. That its scores stay the same is tested in tests/released."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest
from dumps import files

from kb.errors import FoilscoreError
from kb.folder import locked
from kb.store import KnowledgeBase

RELEASED = Path(__file__).parents[1] / "released" / "0.1.0" / "kb"
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and permissions")


@pytest.fixture
def old(home):
    """As the default KB."""
    return shutil.copytree(RELEASED, home / "kb")


def assert_whole(kb, version):
    assert (kb.manifest["version"], kb.signature) == (version, "kb-021a9371")
    kb.verify()
    for direction, read in {"in": kb.in_links, "out": kb.out_links}.items():
        starts, links = (
            np.load(next(RELEASED.glob(f"*/{direction}_{part}.npy")))
            for part in ("starts", "links")
        )
        expected = [row.tolist() for row in np.split(links, starts[1:-1])]
        assert [read(entity).tolist() for entity in range(kb.size)] == expected


@pytest.mark.parametrize("at_once", [1, 7, 1000])
def test_opening_moves_the_links_into_the_database(old, monkeypatch, at_once):
    monkeypatch.setattr("kb.migration._LINKS_AT_ONCE", at_once)
    assert_whole(KnowledgeBase.open(), 2)
    (data,) = (path for path in old.iterdir() if path.is_dir())
    assert not list(data.glob("*_links.npy"))
    with closing(sqlite3.connect(data / "kb.sqlite")) as db:
        assert db.execute("select count(*) from backlinks").fetchone() == (78,)


@posix
@pytest.mark.parametrize(
    "step", ["shutil.copyfile", "kb.migration.insert_lists", "pathlib.Path.replace", "os.fsync"]
)
def test_a_kill_after_any_step_loses_nothing(old, step):
    code = f"""import os, pathlib, shutil, kb.migration, kb.store
step = {step}
{step} = lambda *arguments: (step(*arguments), os.kill(os.getpid(), 9))
kb.store.KnowledgeBase.open()"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == -9
    with locked(old):
        assert_whole(KnowledgeBase.open(), 1)
    assert_whole(KnowledgeBase.open(), 2)
    assert len([path for path in old.iterdir() if path.is_dir()]) == 1


@posix
def test_a_read_only_folder_is_read_as_it_is(old):
    KnowledgeBase.open()  # imports what an unprivileged user may be unable to
    user = os.geteuid()
    with TemporaryDirectory() as scratch:
        copy = shutil.copytree(RELEASED, Path(scratch) / "kb")
        for path in [Path(scratch), copy, *copy.rglob("*")]:
            path.chmod(0o555)
        os.seteuid(user or 65534)  # root may write anywhere
        try:
            assert_whole(KnowledgeBase.open(copy), 1)
        finally:
            os.seteuid(user)
        assert files(copy) == files(RELEASED)


def test_a_full_disk_leaves_it_as_it_is(old, monkeypatch):
    usage = shutil.disk_usage(old)._replace(free=1000)
    monkeypatch.setattr("shutil.disk_usage", lambda path: usage)
    assert_whole(KnowledgeBase.open(), 1)


def test_damage_is_not_given_fresh_checksums(old):
    (path,) = old.glob("*/in_links.npy")
    path.write_bytes(path.read_bytes()[:-4] + bytes(4))
    with pytest.raises(FoilscoreError, match=r"in_links\.npy does not match"):
        KnowledgeBase.open()
