"""Times kb-build and its peers on one dump, with the peak memory and disk of each.

benchmark_build.py DUMP [--peers PYTHON] [--tools NAME...] [--runs N] [-- FLAG...]

PYTHON is an interpreter that has wikiextractor, gensim and wikipedia2vec. FLAGs go to kb-build.
"""

import argparse
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

import psutil

_GENSIM = """
import sys
from gensim.corpora import WikiCorpus
from gensim.models import TfidfModel
corpus = WikiCorpus(sys.argv[1], processes=int(sys.argv[3]))
TfidfModel(dictionary=corpus.dictionary).save(sys.argv[2])
"""
_SAMPLE_SECONDS = 0.25


class Cost(NamedTuple):
    seconds: float
    memory: int  # resident, of all processes together
    peak_disk: int
    disk: int


def commands(dump: str, out: str, python: Path, workers: str) -> dict[str, list[str | Path]]:
    kb_build = Path(sys.executable).with_name("kb-build")
    extractor: list[str | Path] = [python, "-m", "wikiextractor.WikiExtractor", dump, "-o", out]
    wikipedia2vec = python.with_name("wikipedia2vec")
    return {
        "kb-build": [kb_build, "--dump", dump, "--out", out, "--workers", workers],
        "wikiextractor": [*extractor, "--processes", workers, "--links", "--no-templates"],
        "wikipedia2vec": [wikipedia2vec, "build-dump-db", dump, out, "--pool-size", workers],
        "gensim": [python, "-c", _GENSIM, dump, out, workers],
    }


def measure(command: list[str | Path], folder: Path, shown: bool) -> Cost:
    output = None if shown else subprocess.DEVNULL
    start, memory, disk = time.perf_counter(), 0, 0
    with (
        subprocess.Popen(command, stdout=output, stderr=output) as process,
        ThreadPoolExecutor(1) as waiter,
    ):
        ended = waiter.submit(lambda: (process.wait(), time.perf_counter()))
        for sample in count():
            if wait([ended], _SAMPLE_SECONDS).done:
                break
            with suppress(psutil.Error, OSError):
                parent = psutil.Process(process.pid)
                family = [parent, *parent.children(recursive=True)]
                memory = max(memory, sum(member.memory_info().rss for member in family))
                if sample % 4 == 0:
                    disk = max(disk, _size(folder))
    status, end = ended.result()
    if status:
        sys.exit(f"{command[0]} failed; run again with --show")
    return Cost(end - start, memory, max(disk, _size(folder)), _size(folder))


def _size(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("dump")
    parser.add_argument("flags", nargs="*")
    parser.add_argument("--peers", type=Path, default=Path(sys.executable))
    parser.add_argument("--tools", nargs="+", default=["kb-build"])
    parser.add_argument("--workers", default="2")
    parser.add_argument("--runs", type=int, default=1, help="the median time is given")
    parser.add_argument("--keep", type=Path, help="move the last output here")
    parser.add_argument("--show", action="store_true", help="the tools' own output")
    arguments = parser.parse_intermixed_args()
    print("| tool | seconds | against the first | peak memory, MB | peak disk, MB | output, MB |")
    print("|---|---|---|---|---|---|")
    first = 0.0
    for tool in arguments.tools:
        costs = []
        for run in range(arguments.runs):
            with tempfile.TemporaryDirectory() as folder:
                out = Path(folder, "out")
                command = commands(arguments.dump, str(out), arguments.peers, arguments.workers)
                flags = arguments.flags if tool == "kb-build" else []
                costs.append(measure([*command[tool], *flags], Path(folder), arguments.show))
                if arguments.keep and run == arguments.runs - 1:
                    shutil.move(out, arguments.keep)
        seconds = statistics.median(cost.seconds for cost in costs)
        first = first or seconds
        sizes = " | ".join(f"{max(c[n] for c in costs) / 1e6:,.0f}" for n in (1, 2, 3))
        print(f"| {tool} | {seconds:.2f} | {seconds / first:.1f} | {sizes} |", flush=True)


if __name__ == "__main__":
    main()
