"""Print how well wrong keys, repeats and giveaways are found, and what finding them costs.

The cases in cases/ are model-written. No question there is in any data set.
"""

import csv
import json
import random
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import typer

from scorer import Question, Scorer, read_bank, read_course
from scorer.annotate.passage import Passage
from scorer.question import Bank

CASES = Path(__file__).with_name("cases")
PAIR_RULES = "duplicate-question,gives-away"
PAGE = 500  # words


def main(data: Path, sample: int = 5000) -> None:
    """DATA is the folder that holds questions/. At most SAMPLE questions of each set are read."""

    def questions(name: str) -> list[Question]:
        return read_bank(data / "questions" / f"{name}.jsonl.gz").questions[:sample]

    scorer = Scorer(kb="core", model="paper")  # the quicker ranker; these rules read no score
    sciq = questions("sciq.dev")
    book = "\n\n".join(question.document for question in sciq if question.document)
    print("set | true keys doubted | as errors | swapped keys doubted")
    keys(scorer, "sciq.dev, as one book", [replace(q, document=book) for q in sciq])
    keys(scorer, "race.dev", questions("race.dev"))
    keys(scorer, "mctest.dev", questions("mctest.dev"))
    keys(scorer, "arc.dev, that book", [replace(q, document=book) for q in questions("arc.dev")])
    for name in ("sciq.dev", "arc.dev", "redux.dev"):
        report = scorer.review(questions(name), select=PAIR_RULES)
        found = Counter((finding.rule, finding.severity) for _, finding in report.all_findings())
        print(name, len(report.questions), dict(found))
    pairs(scorer)
    college(Scorer(kb="core"))
    costs(book, questions("arc.dev"))


def keys(scorer: Scorer, name: str, questions: Sequence[Question]) -> None:
    chance = random.Random(0)

    def swapped(question: Question) -> Question:
        wrong, *others = chance.sample(question.distractors, len(question.distractors))
        return replace(question, answer=wrong, distractors=(*others, question.answer), key=None)

    sound, spoilt = (
        [
            finding.severity
            for _, finding in scorer.review(bank, select="doubtful-key").all_findings()
        ]
        for bank in (questions, list(map(swapped, questions)))
    )
    shares = (count / len(questions) for count in (len(sound), sound.count("error"), len(spoilt)))
    print(name, *(f"{share:.1%}" for share in shares), sep=" | ")


def pairs(scorer: Scorer) -> None:
    """Two stems ask the `same`, or an `other` thing, or the second `tells` the first's key."""
    found, tried = Counter[str](), Counter[str]()
    with (CASES / "stem_pairs.tsv").open(encoding="utf-8") as lines:
        for case in csv.DictReader(lines, delimiter="\t"):
            key, relation = case["key"], case["relation"]
            options: dict[str, tuple[str, ...]]
            options = {"same key": (key, "alpha", "beta"), "other key": ("alpha", key, "beta")}
            if relation == "tells":
                options = {"own options": ("gamma", "delta")}
            for name, (answer, *distractors) in options.items():
                bank = [
                    Question(case["one"], key, ("alpha", "beta")),
                    Question(case["other"], answer, tuple(distractors)),
                ]
                tried[f"{relation}, {name}"] += 1
                review = scorer.review(bank, select=PAIR_RULES).questions[1]
                found[f"{relation}, {name}"] += bool(review.findings)
    for name, count in tried.items():
        print(f"pairs, {name}: {found[name]} of {count} reported")


def college(scorer: Scorer) -> None:
    path = CASES / "college.jsonl"
    faults = [json.loads(line)["fault"] for line in path.read_text(encoding="utf-8").splitlines()]
    bank = read_bank(path, document=read_course(CASES / "college_notes.md"))
    reviews = list(zip(faults, scorer.review(bank).questions, strict=True))
    caught = [fault in {f.rule for f in review.findings} for fault, review in reviews if fault]
    alarms = [any(f.severity != "note" for f in r.findings) for fault, r in reviews if not fault]
    print(f"college bank: {sum(caught)} of {len(caught)} faults caught; ", end="")
    print(f"{sum(alarms)} of {len(alarms)} sound questions get an error or a warning")


def costs(book: str, questions: list[Question]) -> None:
    """In seconds of CPU time, over all threads."""
    words = book.split()
    text = " ".join(words[n % len(words)] for n in range(1000 * PAGE))
    started = time.process_time()
    Passage(text)
    print(f"indexing 1,000 pages: {time.process_time() - started:.2f} s")
    reviewer, seconds = Scorer(kb="core").reviewer(), []
    reviewer.review(Bank(questions))
    for place in range(0, len(questions), max(len(questions) // 20, 1)):
        questions[place] = replace(questions[place], stem=f"Think. {questions[place].stem}")
        started = time.process_time()
        reviewer.review(Bank(questions))
        seconds.append(time.process_time() - started)
    median, worst = sorted(seconds)[len(seconds) // 2], max(seconds)
    print(f"an edit among {len(questions):,}: median {median:.3f} s, at worst {worst:.3f} s")


if __name__ == "__main__":
    typer.run(main)
