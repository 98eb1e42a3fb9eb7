"""Prints, as Markdown, the processor time of each reader and report as its input grows."""

import json
import shutil
import tempfile
import time
import timeit
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright
from sample_banks import BANKS, RESPONSES

from scorer import Scorer, reports
from scorer.bank import read_bank
from scorer.responses import read_responses

QUESTIONS = (50, 500, 5000)
EXAMS = ((30, 20), (300, 50), (3000, 50), (300, 500))  # learners, questions
EXAMPLE = Path(__file__).parents[2] / "examples" / "biology.xml"
SEARCH = "search.value = 'cell'; update(); document.body.offsetHeight"  # which waits for the layout


def milliseconds(work: Callable[[], object], timer: Callable[[], float] = time.process_time) -> str:
    """The best of three, so that importing a reader is left out."""
    return f"{1000 * min(timeit.repeat(work, timer=timer, repeat=3, number=1)):,.0f}"


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|")


def heading(first: str, *others: str) -> None:
    print()
    row(first, *others)
    row("---", *["--:"] * len(others))


def time_banks(bank_path: Path) -> None:
    heading("ms to read", *(f"{size:,} questions" for size in QUESTIONS))
    bare = (partial(json.loads, BANKS["JSON"](size)) for size in QUESTIONS)
    row("`json.loads` alone, for scale", *map(milliseconds, bare))
    for name, make_bank in BANKS.items():
        times = []
        for size in QUESTIONS:
            bank_path.write_bytes(make_bank(size))
            assert len(read_bank(bank_path).questions) == size, name
            times.append(milliseconds(partial(read_bank, bank_path)))
        row(name, *times)


def time_responses(bank_path: Path, responses_path: Path) -> None:
    heading("ms, for learners × questions", *(f"{learners:,} × {size}" for learners, size in EXAMS))
    for name, make_responses in RESPONSES.items():
        times = []
        for learners, size in EXAMS:
            bank_path.write_bytes(BANKS["JSON Lines"](size))
            responses_path.write_bytes(make_responses(learners, size))
            work = partial(read_responses, responses_path, read_bank(bank_path))
            assert all(work().items), name
            times.append(milliseconds(work))
        row(name, *times)


def time_reports(folder: Path) -> None:
    """The example's reviews, repeated."""
    example = Scorer(kb="core").review(read_bank(EXAMPLE))
    sized = [replace(example, questions=(example.questions * size)[:size]) for size in QUESTIONS]
    heading("ms to write", *(f"{size:,} questions" for size in QUESTIONS))
    for ending in ("txt", "json", "csv", "html"):
        saves = (partial(reports.save, r, folder / f"{len(r.questions)}.{ending}") for r in sized)
        row(f".{ending}", *map(milliseconds, saves))
    if chromium := shutil.which("chromium"):
        time_pages(chromium, [folder / f"{size}.html" for size in QUESTIONS])


def time_pages(chromium: str, files: list[Path]) -> None:
    opened, searched = [], []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        for file in files:
            opened.append(milliseconds(partial(page.goto, file.as_uri()), time.perf_counter))
            searched.append(milliseconds(partial(page.evaluate, SEARCH), time.perf_counter))
    row("Chromium opens the page (elapsed)", *opened)
    row("Chromium searches it (elapsed)", *searched)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        time_banks(scratch / "bank")
        time_responses(scratch / "bank", scratch / "responses")
        time_reports(scratch)
