"""Print the figures in docs/rules.md: agreement with people, false alarms, and planted flaws."""

import csv
import gzip
import hashlib
import json
import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean

import typer
from sklearn.metrics import f1_score

from scorer import Scorer
from scorer.bank import read_bank
from scorer.question import Question
from scorer.records.review import Review, Severity
from scorer.rules import SEVERITIES

CASES = Path(__file__).parents[2] / "tests" / "overlap" / "cases.tsv"
KEYWORD_LABELS = {
    "none-of-the-above": "no_none_of_the_above",
    "all-of-the-above": "no_all_of_the_above",
    "combined-options": "avoid_k_type",
    "absolute-term": "no_absolute_terms",
    "vague-term": "no_vague_terms",
    "negative-stem": "avoid_negatives",
    "mid-stem-blank": "no_fill_in_blank",
    "uneven-length": "equal_length_options",
    "unordered-options": "ordered_options",
}
LABELS = KEYWORD_LABELS | {
    "implausible": "plausible_distractors",
    "grammar-mismatch": "grammatical_consistency",
    "stem-echo": "avoid_repetition",
    "convergence": "no_convergence_cues",
    "unfocused-stem": "focused_stem",
}
SWAPPED_SETS = ("arc", "sciq", "mcql", "opentriviaqa", "race", "mctest")


def main(data: Path, kb: str = "core", swaps: int = 300) -> None:
    """DATA is the folder that holds questions/. SWAPS questions of each dev set get a stranger."""
    scorer, folder = Scorer(kb=kb), data / "questions"
    print(scorer.signature)
    agreement(scorer, folder / "flaws.jsonl.gz")
    overlap_cases(scorer)
    false_alarms(scorer, folder)
    swapped(scorer, folder, swaps)


def agreement(scorer: Scorer, path: Path) -> None:
    """F1 against the labels. The rules were written with a third of the questions kept unseen."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        labels = {record["id"]: record["labels"] for record in map(json.loads, lines)}
    reviews = scorer.review(read_bank(path)).questions
    unseen = [r for r in reviews if hashlib.sha256(r.question.stem.encode()).digest()[0] % 3 == 0]

    def f1(rule: str, among: Sequence[Review]) -> float:
        judged = [
            (labels[r.question.id].get(LABELS[rule]), any(f.rule == rule for f in r.findings))
            for r in among
        ]
        return float(f1_score(*zip(*(pair for pair in judged if pair[0] is not None), strict=True)))

    print(f"\n| rule | F1, {len(unseen)} unseen | F1, all {len(reviews)} |")
    groups = {rule: [rule] for rule in LABELS}
    groups |= {"mean of the first nine": [*KEYWORD_LABELS], "mean of all fourteen": [*LABELS]}
    for name, rules in groups.items():
        figures = (mean(f1(rule, among) for rule in rules) for among in (unseen, reviews))
        print(f"| {name} |", " | ".join(f"{figure:.2f}" for figure in figures), "|")


def overlap_cases(scorer: Scorer) -> None:
    with CASES.open(encoding="utf-8", newline="") as lines:
        cases = list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
    questions = [Question(case["stem"], case["answer"], (case["option"],)) for case in cases]
    reviews = scorer.review(questions, select=["overlaps-key"]).questions
    print()
    for part in ("fresh", "development"):
        for spared, name in ((False, "overlaps"), (True, "look-alikes")):
            fired = [
                bool(review.findings)
                for case, review in zip(cases, reviews, strict=True)
                if case["part"] == part and (case["kind"] == "spared") == spared
            ]
            print(f"overlaps-key fires on {sum(fired)} of {len(fired)} {part} {name}")


def false_alarms(scorer: Scorer, folder: Path) -> None:
    arc = scorer.review(read_bank(folder / "arc.dev.jsonl.gz"), select=["overlaps-key"]).questions
    share = sum(len(r.findings) for r in arc) / sum(len(r.distractors) for r in arc)
    print(f"overlaps-key fires on {share:.2%} of arc.dev's distractors\n")
    naep = scorer.review(read_bank(folder / "naep-history.jsonl.gz")).questions
    for grade in SEVERITIES:
        share = mean(any(f.severity == grade for f in review.findings) for review in naep)
        print(f"{share:.1%} of naep-history's questions get at least one {grade}")


def swapped(scorer: Scorer, folder: Path, count: int) -> None:
    """One distractor of each question gives way to an option of a random question of its set."""
    print("\n| dev set | strangers named | in a warning | real distractors named | in a warning |")
    table = []
    for name in SWAPPED_SETS:
        rng = random.Random(0)
        bank = read_bank(folder / f"{name}.dev.jsonl.gz").questions
        questions = []
        for question in rng.sample(bank, min(count, len(bank))):
            stranger = question.answer
            while stranger in question.options:
                stranger = rng.choice(rng.choice(bank).options)
            kept = rng.sample(question.distractors, len(question.distractors) - 1)
            questions.append(replace(question, distractors=(stranger, *kept)))
        reviews = scorer.review(questions, select=["implausible"]).questions
        strangers = [severity(review, review.distractors[0].text) for review in reviews]
        real = [severity(review, d.text) for review in reviews for d in review.distractors[1:]]
        table.append([*shares(strangers), *shares(real)])
        print(f"| {name} |", *(f"{share:.1%} |" for share in table[-1]))
    print("| mean |", *(f"{mean(column):.1%} |" for column in zip(*table, strict=True)))


def severity(review: Review, option: str) -> Severity | None:
    return next((f.severity for f in review.findings if f.option == option), None)


def shares(found: list[Severity | None]) -> tuple[float, float]:
    return mean(map(bool, found)), mean(each == "warning" for each in found)


if __name__ == "__main__":
    typer.run(main)
