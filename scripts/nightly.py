"""Check that building, scoring and evaluating give the same results again, without a network."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import isclose
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

from typer import Exit, Option

from kb.command import run, tell
from kb.errors import FoilscoreError
from kb.layout import read_manifest
from scorer.bank import read_bank
from scorer.records.review import MEASURES
from scorer.runtime import resources
from scorer.runtime.files import read_text
from scorer.runtime.output import check_destination, write_whole

SCRIPTS = Path(__file__).resolve().parent
EXAMPLES = SCRIPTS.parent / "examples"
DUMP, CORPUS = EXAMPLES / "tiny-wiki.xml", EXAMPLES / "reading.jsonl"
BANKS = (EXAMPLES / "mcq.json", EXAMPLES / "biology.xml", CORPUS)
EXPECTED = SCRIPTS / "nightly-expected.json"

# Other processors round otherwise. int8 magnifies a last bit, and so may a tree.
MEASURE_TOLERANCE, SCORE_TOLERANCE = 0.001, 0.06
BUILDS = (("--workers", "1"), ("--workers", "2", "--memory", "500MB"))  # and so other shards
SHORT_ARTICLES, LONG_ARTICLES = 15_000, 200_000  # in a synthetic dump, which fills several shards
REBATCHED = 200  # questions
DRIFTS_TOLD = 40
DRIFTED = 1

Results = dict[str, dict[str, Any]]  # by step, then by the name of an item


class Night:
    """Runs the commands as users do, and notes in `faults` what does not repeat."""

    def __init__(self, folder: Path) -> None:
        self.faults: list[str] = []
        self.folder = folder
        unshare = ["unshare", "--map-root-user", "--net"]
        probe = shutil.which("unshare") and subprocess.run([*unshare, "true"], capture_output=True)
        works = probe and not probe.returncode
        self._prefix = unshare if works else []
        tell(f"The network is cut off in Python{', and by a namespace' if works else ' only'}.")

    def build(self, name: str, sources: Sequence[str | Path]) -> dict[str, Any]:
        """Leaves the KB in the folder `name`, and returns its counts."""
        tell(f"Building the {name} KB twice")
        folders = self.folder / name, self.folder / f"{name}-again"
        for seed, (folder, flags) in enumerate(zip(folders, BUILDS, strict=True)):
            self.output_of(seed, "kb-build", *sources, *flags, "--quiet", "--out", folder)
        one, other = map(read_manifest, folders)
        self.faults += [f"{name} KB, other workers: {d}" for d in differences(one, other)]
        shutil.rmtree(folders[1])
        return {part: one[part] for part in ("kept", "skipped", "counts")}

    def score(self, step: str, banks: Sequence[Path], flags: Sequence[str]) -> dict[str, Any]:
        report = self.twice(step, "score", *banks, *flags)
        self._rebatch(step, banks, flags, report["questions"])
        results = {"signature": _portable(report["signature"])}
        for number, question in enumerate(report["questions"], 1):
            name = f"question {number} ({question['answer']})"
            results[name] = {"findings": [[f["rule"], f["option"]] for f in question["findings"]]}
            for place, each in enumerate(question["distractors"], 1):
                values = {"score": each["score"], **each["measures"]}
                results[f"{name}, distractor {place} ({each['text']})"] = values
        return results

    def evaluate(self, step: str, banks: Sequence[Path], flags: Sequence[str]) -> dict[str, Any]:
        report = self.twice(step, "score-eval", *banks, *flags)
        results = {"signature": _portable(report["signature"])}
        for section in report["sections"]:
            results[section["name"]] = section["counts"]
            for ranker, row in section["rows"].items():
                results[f"{section['name']}, {ranker}"] = {m: row[m]["value"] for m in row}
        return results

    def twice(self, step: str, *command: str | Path) -> Any:
        tell(f"Running twice: {step}")
        one, other = (self.output_of(seed, *command, "--format", "json") for seed in (0, 1))
        if one != other:
            moved = list(differences(json.loads(one), json.loads(other))) or ["the bytes differ"]
            self.faults += [f"{step}, second run: {each}" for each in moved]
        report = json.loads(one)
        print(f"{step}: {report['signature']}")
        return report

    def _rebatch(
        self, step: str, banks: Sequence[Path], flags: Sequence[str], reviews: Sequence[Any]
    ) -> None:
        """Scores each distractor again as a question of its own, in the opposite order."""
        questions = read_bank(banks).questions[:REBATCHED]
        records = [
            {"stem": q.stem, "answer": q.answer, "distractors": [text], "document": q.document}
            for q in questions
            for text in q.distractors
        ]
        path = self.folder / "apart.json"
        path.write_text(json.dumps(records[::-1]), encoding="utf-8")
        apart = json.loads(self.output_of(0, "score", path, *flags, "--format", "json"))[
            "questions"
        ]
        together = ((r["where"], each) for r in reviews[:REBATCHED] for each in r["distractors"])
        for (where, each), alone in zip(together, apart[::-1], strict=True):
            moved = differences(each, alone["distractors"][0], (where, each["text"]))
            self.faults += [f"{step}, in another batch: {change}" for change in moved]

    def output_of(self, seed: int, command: str | Path, *arguments: str | Path) -> bytes:
        """Its output. A malformed question is no fault here: the report is still written."""
        paths = filter(None, [str(SCRIPTS / "no_network"), os.environ.get("PYTHONPATH")])
        done = subprocess.run(
            [*self._prefix, Path(sysconfig.get_path("scripts"), command), *arguments],
            capture_output=True,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(paths), "PYTHONHASHSEED": str(seed)},
        )
        if done.returncode and not (done.returncode == 2 and done.stdout):
            raise FoilscoreError(f"{command} failed:\n{done.stderr.decode(errors='replace')}")
        return done.stdout


def _portable(signature: str) -> Any:
    """Its parts, less two: a built KB's hash covers SQLite's version, and `files` any edit."""
    parts = dict(part.split(":", 1) for part in signature.split("|"))
    return {name: part for name, part in parts.items() if name != "files" and part[:3] != "kb-"}


def differences(
    old: Any, new: Any, place: tuple[str, ...] = (), tolerant: bool = False
) -> Iterator[str]:
    """Each value that moved between two JSON documents, by name."""
    if isinstance(old, list) and isinstance(new, list) and old and isinstance(old[0], dict):
        old, new = ({str(n): each for n, each in enumerate(side, 1)} for side in (old, new))
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old | new:
            sides = (side.get(name, "absent") for side in (old, new))
            yield from differences(next(sides), next(sides), (*place, name), tolerant)
    elif old != new and not (tolerant and _is_close(old, new, place[-1])):
        yield f"{' / '.join(place)}: was {old!s:.200}, is {new!s:.200}"


def _is_close(old: Any, new: Any, name: str) -> bool:
    tolerance = MEASURE_TOLERANCE if name in MEASURES else SCORE_TOLERANCE
    return type(old) is type(new) is float and isclose(old, new, abs_tol=tolerance)


def results_of(
    night: Night, sources: Sequence[str | Path], banks: Sequence[Path], short: bool
) -> Results:
    results = {"build": night.build("built", sources)}
    with_documents = [b for b in banks if any(q.document for q in read_bank(b).questions)]
    kbs = {"built": str(night.folder / "built"), "core": "core"}
    for kb, model in list(product(kbs, ("full", "paper")))[: 1 if short else None]:
        flags = "--kb", kbs[kb], "--model", model, "--offline"
        step = f"score, {kb} KB, {model} model"
        results[step] = night.score(step, banks, flags)
        step = f"score-eval, {kb} KB, {model} model"
        results[step] = night.evaluate(step, with_documents or [CORPUS], flags)
    return results


def as_lines(results: Results) -> str:
    """JSON with an item a line, so that a diff shows what moved."""

    def block(items: Mapping[str, str], indent: str) -> str:
        lines = ",\n".join(f"{indent} {json.dumps(name)}: {text}" for name, text in items.items())
        return f"{{\n{lines}\n{indent}}}"

    steps = {
        step: block({name: json.dumps(value) for name, value in items.items()}, " ")
        for step, items in results.items()
    }
    return block(steps, "") + "\n"


def read_expected(path: Path) -> Results:
    try:
        expected = json.loads(read_text(path))
        if "counts" in expected["build"]:
            return dict(expected)
    except (ValueError, LookupError, TypeError):
        pass
    raise FoilscoreError(f"{path}: is not a file of expected results. Name another file.")


def main(
    short: Annotated[bool, Option("--short", help="One KB and one model, as CI runs it.")] = False,
    dump: Annotated[list[Path] | None, Option(metavar="PATH", help="Your own dump.")] = None,
    dbpedia: Annotated[
        list[Path] | None, Option(metavar="PATH", help="Your DBpedia files.")
    ] = None,
    bank: Annotated[list[Path] | None, Option(metavar="FILE", help="Your own bank.")] = None,
    expected: Annotated[
        Path | None, Option(metavar="FILE", help="The expected results for your own inputs.")
    ] = None,
    update: Annotated[
        bool, Option("--update", help="Write the expected results, if the other checks pass.")
    ] = False,
) -> None:
    """Check that results repeat. Exit status: 0 they do; 1 something moved; 2 a command failed."""
    dumps, triples, banks = dump or [DUMP], dbpedia or [], bank or BANKS
    expected = expected or (None if dump or dbpedia or bank else EXPECTED)
    if update and (not expected or (short and expected == EXPECTED)):
        raise FoilscoreError(
            "--update needs the long run or, for your own inputs, --expected FILE."
        )
    before = read_expected(expected) if expected and (expected.exists() or not update) else None
    if update and expected:
        check_destination(expected, [*dumps, *triples, *banks])
    read_bank(banks)  # a fault shows before the builds
    resources.fetch()
    with TemporaryDirectory() as name:
        night = Night(folder := Path(name))
        if not dump:
            size, synthetic = SHORT_ARTICLES if short else LONG_ARTICLES, folder / "synthetic.xml"
            script = SCRIPTS / "benchmarks" / "synthetic_dump.py"
            subprocess.check_call([sys.executable, script, DUMP, synthetic, f"--articles={size}"])
            night.build("synthetic", ["--dump", synthetic])
        sources = [*(f"--dump={p}" for p in dumps), *(f"--dbpedia={p}" for p in triples)]
        results = results_of(night, sources, banks, short)
    if before and not update:
        steps = {step: before.get(step, "absent") for step in results} if short else before
        night.faults += differences(steps, results, tolerant=True)
    _fail_on(night.faults)
    if update and expected:
        write_whole(expected, [as_lines(results)])
    stored = f"{'written to' if update else 'as in'} {expected}" if expected else "not stored"
    print(f"Everything repeats. The results are {stored}.")


def _fail_on(faults: Sequence[str]) -> None:
    for fault in faults[:DRIFTS_TOLD]:
        tell(f"moved: {fault}")
    if faults:
        tell(f"{len(faults):,} moved. If a change to the expected results is meant, use --update.")
        raise Exit(DRIFTED)


if __name__ == "__main__":
    run(main)
