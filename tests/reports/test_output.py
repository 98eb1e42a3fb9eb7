import json
import os
import stat
import tracemalloc
from collections import deque

import made_up_reports as made_up
import pytest

from kb.errors import FoilscoreError
from scorer.reports import render, save
from scorer.runtime.output import check_destination, write_whole

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and devices")


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.HTML", "<!doctype"), ("a.json", "{"), ("a.csv", "\ufeffquestion"), ("a.txt", "2 of 4")],
)
def test_the_ending_picks_the_format(tmp_path, name, start):
    save(made_up.small(), tmp_path / name)
    assert (tmp_path / name).read_text(encoding="utf-8").startswith(start)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_an_unknown_ending_needs_a_format(tmp_path):
    with pytest.raises(FoilscoreError, match="--format"):
        save(made_up.small(), tmp_path / "a.xlsx")
    save(made_up.small(), tmp_path / "a.out", "json")
    assert len(json.loads((tmp_path / "a.out").read_bytes())["questions"]) == 4


@pytest.mark.parametrize(
    ("fault", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(28, "No space"), FoilscoreError)],
)
def test_a_write_cut_short_leaves_the_old_file_and_nothing_else(tmp_path, fault, raised):
    def pieces():
        yield "half" * 100_000
        raise fault

    (tmp_path / "a.txt").write_text("old")
    with pytest.raises(raised):
        write_whole(tmp_path / "a.txt", pieces())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_bytes_are_written_as_they_are(tmp_path):
    write_whole(tmp_path / "ranker.npz", b"\xff\r\n\0")
    assert (tmp_path / "ranker.npz").read_bytes() == b"\xff\r\n\0"


@posix_only
def test_a_private_file_stays_private_and_a_link_stays_a_link(tmp_path):
    real, link = tmp_path / "real.txt", tmp_path / "link.txt"
    real.touch(0o600)
    link.symlink_to(real)
    write_whole(link, ["new"])
    assert link.is_symlink()
    assert (real.read_text(), stat.S_IMODE(real.stat().st_mode)) == ("new", 0o600)


@posix_only
def test_a_named_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write_whole(pipe, ["new"])
        assert reader.read() == "new"
    assert pipe.is_fifo()


@posix_only
def test_an_input_is_known_under_any_name(tmp_path):
    (folder := tmp_path / "package").mkdir()
    (bank := folder / "bank.json").write_text("[]")
    (tmp_path / "soft.json").symlink_to(bank)
    (tmp_path / "hard.json").hardlink_to(bank)
    for output, source in [
        (folder / ".." / "package" / "bank.json", bank),
        (tmp_path / "soft.json", bank),
        (tmp_path / "hard.json", bank),
        (bank, folder),
        (bank, str(folder)),
    ]:
        with pytest.raises(FoilscoreError, match="is an input"):
            check_destination(output, [source])
    check_destination(folder / "report.json", [bank, tmp_path / "absent", "core"])


@pytest.mark.parametrize("format", ["text", "json", "csv", "html"])
def test_a_report_is_never_held_whole(format):
    report = made_up.large(400)
    deque(render(made_up.small(), format), maxlen=0)  # imports and templates are paid for once
    tracemalloc.start()
    written = sum(map(len, render(report, format)))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < written * 0.75
