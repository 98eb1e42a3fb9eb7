"""Print the figures in docs/results.md: agreement with people, false alarms, and planted flaws."""

import csv
import gzip
import json
import random
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import mean
from typing import Any

import typer
from sklearn.metrics import f1_score

from scorer import Scorer
from scorer.bank import read_bank
from scorer.question import Question
from scorer.records.review import Review, Severity
from scorer.rules import SEVERITIES

FRESH = Path(__file__).parents[2] / "tests" / "overlap" / "fresh.tsv"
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
SOUND_SETS = ("naep-history", "redux.dev", "race.dev")  # less what is labelled as faulty
SWAPPED_SETS = ("arc", "sciq", "mcql", "opentriviaqa", "race", "mctest")


def main(data: Path, kb: str = "core", swaps: int = 300) -> None:
    """DATA is the folder that holds questions/. SWAPS questions of each dev set get a stranger."""
    scorer, folder = Scorer(kb=kb), data / "questions"
    print(scorer.signature)
    agreement(scorer, folder / "flaws.jsonl.gz")
    fresh_overlaps(scorer)
    false_alarms(scorer, folder)
    swapped(scorer, folder, swaps)


def agreement(scorer: Scorer, path: Path) -> None:
    """F1 against the labels. No rule is fitted, but their limits were chosen on these questions."""
    labels = {record["id"]: record["labels"] for record in records(path)}
    reviews = scorer.review(read_bank(path)).questions

    def f1(rule: str) -> float:
        judged = [
            (labels[r.question.id].get(LABELS[rule]), any(f.rule == rule for f in r.findings))
            for r in reviews
        ]
        return float(f1_score(*zip(*(pair for pair in judged if pair[0] is not None), strict=True)))

    print(f"\n| rule | F1 on {len(reviews)} questions |")
    groups = {rule: [rule] for rule in LABELS}
    groups |= {"mean of the first nine": [*KEYWORD_LABELS], "mean of all fourteen": [*LABELS]}
    for name, rules in groups.items():
        print(f"| {name} | {mean(map(f1, rules)):.2f} |")


def fresh_overlaps(scorer: Scorer) -> None:
    """Model-written cases that guided no choice. Change nothing to suit them."""
    with FRESH.open(encoding="utf-8", newline="") as lines:
        cases = list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
    questions = [Question(case["stem"], case["answer"], (case["option"],)) for case in cases]
    reviews = scorer.review(questions, select=["overlaps-key"]).questions
    found = Counter(
        (case["kind"], severity(review, case["option"]))
        for case, review in zip(cases, reviews, strict=True)
    )
    print("\n| kind | cases | overlaps-key | as an error |")
    for kind, count in Counter(case["kind"] for case in cases).items():
        print(f"| {kind} | {count} | {count - found[kind, None]} | {found[kind, 'error']} |")


def false_alarms(scorer: Scorer, folder: Path) -> None:
    print("\n| questions with | overlaps-key |", *(f"{s} |" for s in SEVERITIES), "any finding |")
    for name in SOUND_SETS:
        path = folder / f"{name}.jsonl.gz"
        faulty = {record["id"] for record in records(path) if record.get("label", "ok") != "ok"}
        sound = [question for question in read_bank(path).questions if question.id not in faulty]
        found = [review.findings for review in scorer.review(sound).questions]
        columns = [mean(any(f.rule == "overlaps-key" for f in each) for each in found)]
        columns += [mean(any(f.severity == s for f in each) for each in found) for s in SEVERITIES]
        print(f"| {name} |", *(f"{share:.2%} |" for share in (*columns, mean(map(bool, found)))))


def records(path: Path) -> list[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines))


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
