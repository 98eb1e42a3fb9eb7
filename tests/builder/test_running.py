"""Workers, clusters, interruptions and the output folder."""

import bz2
import os
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest
from dumps import dump, files, many_pages, page

from builder import build
from kb.errors import FoilscoreError
from kb.folder import locked
from kb.store import KnowledgeBase

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals")
KB_BUILD = [sys.executable, "-c", "from builder.cli import main; main()"]


@pytest.fixture(scope="module")
def parts(tmp_path_factory):
    folder, pages = tmp_path_factory.mktemp("parts"), list(many_pages(2400, words=200))
    for part in range(24):
        (folder / f"wiki{part}.xml").write_bytes(dump(*pages[part * 110 : (part + 1) * 110]))
    return folder


@pytest.fixture(scope="module")
def expected(parts, tmp_path_factory):
    out = tmp_path_factory.mktemp("expected")
    assert build(parts, out=out, workers=1).kept == {"articles": 2400, "redirects": 240}
    return files(out)


@pytest.fixture
def out(examples, tmp_path):
    """Holds an earlier KB."""
    build(examples / "tiny-wiki.xml", out=tmp_path / "kb")
    return tmp_path / "kb"


def assert_earlier_kb_is_whole(out):
    kb = KnowledgeBase.open(out)
    kb.verify()
    assert kb.entity("Kimchi") is not None


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def shards_done(out):
    return len(list(out.glob(".kb-build/shards/*.json")))


@contextmanager
def midway(parts, out):
    """A build that has finished some shards, and its worker."""
    command = [*KB_BUILD, "--dump", parts, "--out", out, "--workers", "2", "--quiet"]
    with psutil.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as main:
        wait_until(lambda: shards_done(out) >= 2)
        (worker,) = (child for child in main.children() if "popen_loky" in str(child.cmdline()))
        yield main, worker


def test_the_kb_is_the_same_for_any_workers_and_memory(parts, expected, tmp_path):
    build(parts, out=tmp_path, workers=3, memory=1_300_000_000)
    assert files(tmp_path) == expected


def test_the_kb_is_the_same_however_it_is_cut_and_merged(expected, tmp_path, monkeypatch):
    monkeypatch.setattr("builder.merge.job._SHARES", 1800)
    (tmp_path / "one.bz2").write_bytes(bz2.compress(dump(*many_pages(2400, words=200)), 1))
    build(tmp_path / "one.bz2", out=tmp_path / "kb", memory=300_000_000)
    found = files(tmp_path / "kb")
    assert [p.name for p in expected if found.get(p) != expected[p]] == ["manifest.json"]


def test_a_script_needs_no_main_guard_under_spawn(parts, expected, tmp_path):
    (tmp_path / "script.py").write_text(
        "import multiprocessing, sys, builder\n"
        "multiprocessing.set_start_method('spawn')\n"
        "builder.build(sys.argv[1], out=sys.argv[2], workers=2)"
    )
    subprocess.run([sys.executable, tmp_path / "script.py", parts, tmp_path / "kb"], check=True)
    assert files(tmp_path / "kb") == expected


@posix
@pytest.mark.parametrize(
    ("blow", "status", "message"),
    [
        (lambda main, worker: main.kill(), -9, ""),
        (lambda main, worker: os.killpg(main.pid, signal.SIGINT), 130, "Interrupted"),
        (lambda main, worker: worker.kill(), 2, "A worker died"),
    ],
    ids=["kill -9", "Ctrl-C", "dead worker"],
)
def test_a_stopped_build_loses_nothing_and_resumes(parts, expected, out, blow, status, message):
    with midway(parts, out) as (main, worker):
        blow(main, worker)
        errors = main.communicate(timeout=120)[1]  # ends only once the worker has gone too
    assert (main.returncode, message in errors, "Traceback" in errors) == (status, True, False), (
        errors
    )
    assert_earlier_kb_is_whole(out)
    assert build(parts, out=out, workers=1).resumed_shards >= 2
    assert files(out) == expected


@posix
@pytest.mark.parametrize("limit", [50_000, 800_000], ids=["in a shard", "in the merge"])
def test_a_disk_that_takes_no_more(parts, out, limit):
    code = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({limit}, {limit})); "
    command = [*KB_BUILD[:2], code + KB_BUILD[2], "--dump", parts, "--out", out, "--workers", "1"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2
    assert "free some space" in done.stderr
    assert_earlier_kb_is_whole(out)


def test_only_a_mended_part_is_read_again(out, tmp_path):
    paths = tmp_path / "1.xml", tmp_path / "2.xml"
    paths[0].write_bytes(dump(page("A", "a")))
    paths[1].write_bytes(dump(page("B", "b" * 70_000), "<page></broken>"))
    with pytest.raises(FoilscoreError, match=r"2\.xml is truncated or corrupt"):
        build(paths, out=out, workers=1)
    assert_earlier_kb_is_whole(out)
    paths[1].write_bytes(dump(page("B", "b")))
    assert build(paths, out=out, workers=1).resumed_shards == 1


def test_a_dask_cluster_that_loses_a_worker(parts, expected, tmp_path):
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with (
        distributed.LocalCluster(n_workers=2, **options) as cluster,
        ThreadPoolExecutor() as threads,
    ):
        building = threads.submit(build, parts, out=tmp_path, scheduler=cluster.scheduler_address)
        wait_until(lambda: shards_done(tmp_path) >= 2 or building.done())
        psutil.Process(cluster.workers[0].pid).kill()
        assert not building.done()
        building.result()
    assert files(tmp_path) == expected


def test_two_builds_do_not_share_a_folder(parts, out):
    with locked(out), pytest.raises(FoilscoreError, match="Another kb-build"):
        build(parts, out=out)


@pytest.mark.parametrize("name", ["thesis.txt", "manifest.json"])
def test_a_folder_of_other_things_is_left_alone(parts, tmp_path, name):
    (tmp_path / name).write_text("{}")
    with pytest.raises(FoilscoreError, match="not a knowledge base"):
        build(parts, out=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_an_open_kb_outlives_a_rebuild(out, tmp_path):
    kb = KnowledgeBase.open(out)
    (tmp_path / "new.xml").write_bytes(dump(page("Rome", "[[Italy]]")))
    build(tmp_path / "new.xml", out=out)
    assert kb.title(kb.out_links(kb.entity("Gimchi"))[0])
    assert KnowledgeBase.open(out).size == 2


def test_the_command_shows_progress_and_an_account(run, examples, home):
    done = run("kb-build", "--dump", examples / "tiny-wiki.xml", "--memory", "1 GiB")
    assert "Read 26 pages" in done.stdout
    assert "1  pages outside the article namespace" in done.stdout
    assert "ETA" in done.stderr
    assert KnowledgeBase.open(home / "kb").size == 28


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ([], "Nothing to build from"),
        (["--dump", "absent.xml"], "does not exist"),
        (["--memory", "lots"], "like 4GB"),
        (["--dump", "tiny-wiki.xml", "--memory", "5MB"], "300 MB"),
        (["--dump", "tiny-wiki.xml", "--workers", "0"], "1 or more"),
    ],
)
def test_bad_usage(run, examples, flags, message):
    assert message in run("kb-build", *flags, status=2, cwd=examples).stderr


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_budget_holds_on_pages_of_nothing_but_markup(tmp_path):
    texts = ["[[a " * 475_000, "[[a " * 2_250_000, "{" * 999_000, ("[[a|" * 42 + "]]" * 42) * 4700]
    (tmp_path / "dump.xml").write_bytes(dump(*map(page, "ABCD", texts)))
    code = "import builder; print(builder.build('dump.xml', out='kb', memory=300_000_000))"
    code += "; print(open('/proc/self/status').read())"
    shown = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert "1  pages with over 1,000,000 characters of markup" in shown
    assert int(re.search(r"VmHWM:\s*(\d+) kB", shown)[1]) * 1024 < 300_000_000
