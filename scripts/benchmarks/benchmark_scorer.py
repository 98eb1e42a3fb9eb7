"""Times the scorer beside NLTK and sentence-transformers, in Markdown. See docs/results.md."""

import json
import os
import random
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, TemporaryFile
from time import perf_counter
from typing import Annotated, NamedTuple

from typer import Option

from kb.command import run
from kb.wordnet import WordNet
from scorer import Question, Scorer, read_bank
from scorer.judging.judge import Judge
from scorer.runtime.jit import LazyJit

SCRIPTS = Path(__file__).resolve().parent
EXAMPLES = SCRIPTS.parents[1] / "examples"
# The last two load models here, and a child's peak memory is never reported below its parent's.
PARTS = ("pools", "start", "banks", "features", "stress", "huge", "measures", "warm")
BANK_SETS = ("opentriviaqa", "sciq", "arc", "mcql")
NEEDS_PARSING = Question(
    "Why do cities grow beside rivers?",
    "Boats could carry their goods",
    ("Floods kept enemies away", "The soil was too poor to farm", "Winters were milder there"),
)


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    output: bytes


def timed(command: Sequence[str | Path], runs: int = 1, status: int = 0) -> Cost:
    """The whole process, in the median run."""
    costs = []
    for _ in range(runs):
        with TemporaryFile() as output:
            start = perf_counter()
            process = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
            _, ended, usage = os.wait4(process.pid, 0)
            seconds = perf_counter() - start
            if os.waitstatus_to_exitcode(ended) != status:
                sys.exit(f"failed: {' '.join(map(str, command))}")
            output.seek(0)
            costs.append(Cost(seconds, usage.ru_maxrss / 1e3, output.read(10_000_000)))
    return sorted(costs)[runs // 2]


class Benchmark:
    """Each part yields rows: the work, our figure, and the peers'."""

    def __init__(self, data: Path, kb: str, peers: Path, folder: Path) -> None:
        self._data, self._kb, self._peers, self._folder = data, kb, peers, folder
        self._pools = data / "pools" / "sciq-bank.jsonl"
        self._peer_costs: dict[tuple[str, Path], Cost] = {}
        questions = [q for name in BANK_SETS for q in self._set(name) if len(q.options) == 4]
        self._bank = [replace(q, document=None) for q in questions]
        random.Random(0).shuffle(self._bank)

    def measures(self) -> Iterator[str]:
        LazyJit.expect_long_run()
        engine = Judge.open(self._kb)
        rows = engine.annotator.annotate(read_bank(self._pools).questions)
        engine.cases(self._bank[:1])  # loads the compiled code
        pairs = sum(len(terms) - 1 for terms in rows)
        peer = pairs / json.loads(self._peer("nltk", self._pools).output)["seconds"]
        for terms_are in ("new", "seen before"):
            start = perf_counter()
            for answer, *candidates in rows:
                engine.measures.compare(answer, candidates)
            rate = pairs / (perf_counter() - start)
            yield (
                f"all eight measures, on annotated terms that are {terms_are} | {rate:,.0f} pairs/s"
                f" | NLTK, three measures: {peer:,.0f} pairs/s ({rate / peer:.0f}×)"
            )

    def pools(self) -> Iterator[str]:
        yield self._beside_peers("`sciq-bank` pools", self._pools, runs=1)

    def start(self) -> Iterator[str]:
        plain = self._file("plain", read_bank(EXAMPLES / "mcq.json").questions[:1])
        yield self._beside_peers("one question, of dictionary words", plain, runs=3)
        parsed = self._file("parsed", [NEEDS_PARSING])
        yield self._beside_peers("one question, of sentences", parsed, runs=3)
        yield f"`score --help` | {timed([_program('score'), '--help'], 5).seconds:.2f} s |"
        (broken := self._folder / "broken.json").write_text('{"stem": ')
        yield f"an error in the input | {timed([_program('score'), broken], 5, 2).seconds:.2f} s |"

    def warm(self) -> Iterator[str]:
        scorer, times = Scorer(self._kb), []
        for question in self._bank[:400]:
            start = perf_counter()
            scorer.score(question.stem, question.answer, question.distractors)
            times.append(1000 * (perf_counter() - start))
        times = sorted(times[100:])
        slow = times[len(times) * 95 // 100]
        yield f"a new question, warm API | {median(times):.0f} ms; 95% within {slow:.0f} ms |"

    def banks(self) -> Iterator[str]:
        yield self._rate("5,000 questions without documents", self._bank[:5000])
        yield self._rate("`race.dev`, with its passages", self._set("race"))

    def features(self) -> Iterator[str]:
        """What else users call, on a usual input and on one ten times its size."""
        out, kb = self._folder / "out", ("--kb", self._kb)
        for name, command, source, usual in (
            ("`score`, text", ["score", "--all"], self._bank, 50),
            ("`score`, HTML", ["score", "--format", "html"], self._bank, 50),
            ("`score`, CSV", ["score", "--format", "csv"], self._bank, 50),
            ("`score --model paper`", ["score", "--model", "paper"], self._bank, 50),
            ("`score --suggest 3`", ["score", "--suggest", "3"], self._bank, 20),
            ("`score-eval`", ["score-eval"], self._set("race"), 30),
            ("`score-eval --mode systems`", ["score-eval", "--mode=systems"], self._bank, 50),
            ("`score-train`", ["score-train", "--output", str(out)], self._bank, 50),
        ):
            files = (self._file("sized", source[:size]) for size in (usual, 10 * usual))
            small, large = (timed([_program(command[0]), *command[1:], f, *kb]) for f in files)
            sizes = f"{usual} and {10 * usual} questions"
            yield f"{name}, {sizes} | {small.seconds:.1f} s and {large.seconds:.1f} s |"
        for arguments in ((), ("--verify",), ("Mercury",), ("Mercury", "Venus")):
            seconds = timed([_program("kb-info"), *kb, *arguments]).seconds
            yield f"`{' '.join(['kb-info', *arguments])}` | {seconds:.1f} s |"

    def stress(self) -> Iterator[str]:
        race = self._set("race")
        book = "\n".join(dict.fromkeys(question.document or "" for question in race))
        (path := self._folder / "book.txt").write_text(book, encoding="utf-8")
        questions = [replace(question, document=None) for question in race[:200]]
        name = f"200 questions on one document of {len(book.split()):,} words"
        yield self._rate(name, questions, "--document", path)
        options = tuple(dict.fromkeys(text for q in self._bank for text in q.distractors))
        yield self._rate("1,000 options", [replace(self._bank[0], distractors=options[3:1002])])

    def huge(self) -> Iterator[str]:
        questions = enumerate(islice(cycle(self._bank), 100_000))
        yield self._rate(
            "100,000 questions", [replace(q, stem=f"{n}. {q.stem}") for n, q in questions]
        )

    def _set(self, name: str) -> list[Question]:
        return read_bank(self._data / "questions" / f"{name}.dev.jsonl.gz").questions

    def _file(self, name: str, questions: Iterable[Question]) -> Path:
        fields = ("stem", "answer", "distractors", "document")
        lines = (json.dumps({field: getattr(q, field) for field in fields}) for q in questions)
        (path := self._folder / f"{name}.jsonl").write_text("\n".join(lines), encoding="utf-8")
        return path

    def _score(self, path: Path, *flags: str | Path, runs: int = 1) -> Cost:
        return timed([_program("score"), path, "--kb", self._kb, "--format=json", *flags], runs)

    def _rate(self, name: str, questions: Sequence[Question], *flags: str | Path) -> str:
        seconds, megabytes, _ = self._score(self._file("bank", questions), *flags)
        rate = f", {len(questions) / seconds:.0f} questions/s" if len(questions) > 1 else ""
        return f"`score`, {name} | {seconds:.1f} s{rate}, {megabytes:,.0f} MB |"

    def _peer(self, peer: str, path: Path, runs: int = 1) -> Cost:
        if (peer, path) not in self._peer_costs:
            command = (self._peers, SCRIPTS / "scorer_peers.py", peer, path)
            self._peer_costs[peer, path] = timed(command, runs)
        return self._peer_costs[peer, path]

    def _beside_peers(self, name: str, path: Path, runs: int) -> str:
        ours = self._score(path, runs=3).seconds
        nltk, minilm = (self._peer(peer, path, runs).seconds for peer in ("nltk", "minilm"))
        return (
            f"`score`, {name} | {ours:.1f} s | NLTK: {nltk:.1f} s ({nltk / ours:.1f}×); "
            f"MiniLM: {minilm:.1f} s ({minilm / ours:.1f}×)"
        )


def _program(name: str) -> Path:
    return Path(sysconfig.get_path("scripts"), name)


def install_nltk_data(wordnet_files: Path, folder: Path) -> None:
    """WordNet and our own tag counts, where NLTK's downloader would have put its copies."""
    corpora = folder / "corpora"
    target = shutil.copytree(wordnet_files, corpora / "wordnet", copy_function=shutil.copyfile)
    (target / "lexnames").write_text("".join(f"{n} file{n} 0\n" for n in range(45)))
    wordnet = WordNet.open()
    weights = (wordnet.table("tags_below") + wordnet.table("synsets_below")).tolist()
    entries = [
        (line[:8], name[0])
        for name in ("noun", "verb")
        for line in (target / f"data.{name}").read_text().splitlines()
        if line[0] != " "
    ]
    lines = (
        f"{offset}{pos} {weights[synset]}{'' if wordnet.related(synset, 'hypernym') else ' ROOT'}"
        for synset, (offset, pos) in enumerate(entries)
    )
    (corpora / "wordnet_ic").mkdir()
    (corpora / "wordnet_ic" / "ic.dat").write_text("\n".join(["wnver", *lines]))
    os.environ["NLTK_DATA"] = str(folder)


def main(
    data: Path,
    peers: Annotated[Path, Option(help="A Python that has nltk and sentence-transformers.")],
    kb: str = "core",
    part: Annotated[list[str] | None, Option(help=f"Only this one of {', '.join(PARTS)}.")] = None,
    wordnet: Annotated[Path, Option(help="WordNet 3.0's own files.")] = Path("/usr/share/wordnet"),
) -> None:
    """DATA holds questions/ and pools/."""
    with TemporaryDirectory() as name:
        install_nltk_data(wordnet, Path(name))
        benchmark = Benchmark(data, kb, peers, Path(name))
        print("| work | foilscore | peers (their time over ours) |\n|---|---|---|")
        for each in part or PARTS:
            for row in getattr(benchmark, each)():
                print(f"| {row} |", flush=True)
        print(f"\n{Scorer(kb).signature}")


if __name__ == "__main__":
    run(main)
