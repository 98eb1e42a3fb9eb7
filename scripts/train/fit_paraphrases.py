"""Prints the weights in scorer/overlap/paraphrases.py.

paraphrases.tsv has a model-written paraphrase of the keys of some training questions, and for most
a model-written rival. The other negative examples are real distractors.
"""

import csv
import random
from dataclasses import replace
from pathlib import Path

import typer
from sklearn.linear_model import LogisticRegression

from scorer.bank import read_bank
from scorer.judging.judge import Judge
from scorer.overlap.paraphrases import Features, Paraphrases, may_be_paraphrases
from scorer.overlap.relation import Pair

WRITTEN = Path(__file__).with_name("paraphrases.tsv")
SAMPLES = {"race": 1200, "mmlu": 600, "arc": 150}  # questions, for their real distractors


def main(data: Path) -> None:
    """DATA is the folder that holds questions/."""
    with WRITTEN.open(encoding="utf-8", newline="") as lines:
        rows = list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
    banks = {
        name: read_bank(data / "questions" / f"{name}.train.jsonl.gz").questions
        for name in {row["set"] for row in rows}
    }
    questions = [q for name, n in SAMPLES.items() for q in random.Random(0).sample(banks[name], n)]
    for row in rows:
        written = tuple(filter(None, (row["paraphrase"], row["rival"])))
        questions.append(replace(banks[row["set"]][int(row["place"])], distractors=written))
    judge, paraphrased = Judge.open("core"), {row["paraphrase"] for row in rows}
    pairs = [
        Pair(term, key, (text, question.answer), "", True, judge.kb, judge.overlap.senses)
        for question, (key, *terms) in zip(
            questions, judge.annotator.annotate(questions), strict=True
        )
        for text, term in zip(question.distractors, terms, strict=True)
    ]
    pairs = list(filter(may_be_paraphrases, pairs))
    model = Paraphrases(judge.encoder.encode, judge.entailment)
    labels = [pair.typed[0] in paraphrased for pair in pairs]
    likeness = model.likeness(pairs)
    print("BEFORE_READING =", weights(likeness, labels))
    read = zip(likeness, model.entailments(pairs), labels, strict=True)
    hopeful = [(before + after, label) for before, after, label in read if after]
    print("AFTER_READING =", weights([row for row, _ in hopeful], [label for _, label in hopeful]))


def weights(rows: list[Features], labels: list[bool]) -> tuple[float, ...]:
    fitted = LogisticRegression(C=10, fit_intercept=False, max_iter=1000).fit(rows, labels)
    return tuple(fitted.coef_[0].round(2).tolist())


if __name__ == "__main__":
    typer.run(main)
