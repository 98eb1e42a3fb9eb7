"""How long the editor takes from an edit until Chromium shows its scores and findings.

python scripts/benchmarks/benchmark_editor.py BANK [--questions 1000] [--edits 40]
"""

import json
import os
import random
import shutil
import statistics
import subprocess
import sysconfig
import tempfile
import time
from pathlib import Path

import psutil
import typer
from playwright.sync_api import Page, sync_playwright

from scorer import Question, read_bank

TIMED_STEP = """async ([path, body]) => {
  const start = performance.now();
  await inTurn(() => step(path, body));
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  return performance.now() - start;
}"""


def benchmark(bank: Path, questions: int = 1000, edits: int = 40) -> None:
    chosen = read_bank(bank).questions[:questions]
    records = [{"stem": q.stem, "options": q.options, "key": q.keys} for q in chosen]
    program = Path(sysconfig.get_path("scripts")) / "score-edit"
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        (copy := Path(home, "bank.json")).write_text(json.dumps(records, indent=1))
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        start, environment = time.perf_counter(), os.environ | {"FOILSCORE_HOME": home}
        command = [str(program), str(copy), "--no-browser"]
        with psutil.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
            try:
                page.goto(server.stdout.readline())
                page.wait_for_selector("article", timeout=0)
                print(f"{len(chosen):,} questions shown in {time.perf_counter() - start:.1f} s")
                _time_edits(page, server, chosen, edits)
            finally:
                server.kill()


def _time_edits(page: Page, server: psutil.Process, questions: list[Question], edits: int) -> None:
    """Rewords stems, and gives options the text of another question's."""
    draw, elapsed, worked = random.Random(0), [], []
    for turn in range(edits):
        number = page.locator("article").nth(turn).get_attribute("data-number")
        question = questions[int(number or 0) - 1]
        page.locator(f"#q{number}").scroll_into_view_if_needed()
        while page.evaluate("fillSuggestions(), suggesting"):  # she reads before she types
            page.wait_for_timeout(100)
        kind, text = "stem", f"In short: {question.stem}"
        if turn % 2:
            kind, text = "option", draw.choice(questions).answer
        body = {"text": text, "option": draw.randrange(len(question.options))}
        page.evaluate("suggesting = true")  # so that the processor time is the edit's alone
        before = sum(server.cpu_times()[:2])
        elapsed.append(page.evaluate(TIMED_STEP, [f"questions/{number}/{kind}", body]))
        worked.append(1000 * (sum(server.cpu_times()[:2]) - before))
        page.evaluate("suggesting = false")
    for name, times in (("until shown", elapsed), ("the server's processor time", worked)):
        median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"{name}: median {median:.0f} ms, 95% {slow:.0f} ms, slowest {max(times):.0f} ms")


if __name__ == "__main__":
    typer.run(benchmark)
