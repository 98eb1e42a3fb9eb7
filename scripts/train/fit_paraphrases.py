"""Fits the weights in scorer/overlap/paraphrases.json.

paraphrases.tsv has a model-written paraphrase of the keys of some training questions, and for most
a model-written rival. The other negative examples are real distractors.
"""

import csv
import json
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import typer
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from scorer.bank import read_bank
from scorer.judging.judge import Judge
from scorer.overlap.paraphrases import WEIGHTS, WITH_KEY, Paraphrases, may_be_paraphrases
from scorer.overlap.relation import Pair

WRITTEN = Path(__file__).with_name("paraphrases.tsv")
SAMPLES = {"race": 1500, "mmlu": 600, "arc": 150}  # questions, for their real distractors
MARGIN = 0.8  # in log-odds: pairs that are nearly close enough are learnt from too
FREEDOM = (20, 20, 10, 10, 3, 3)  # the scales of the first columns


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
    before = weights(np.array(likeness), labels)
    close = [place for place, row in enumerate(likeness) if before @ row >= WITH_KEY[0] - MARGIN]
    read = zip(close, model.entailments([pairs[place] for place in close]), strict=True)
    hopeful = {place: likeness[place] + row for place, row in read if row}
    after = weights(np.array([*hopeful.values()]), [labels[place] for place in hopeful])
    WEIGHTS.write_text(json.dumps({"before": before.tolist(), "after": after.tolist()}) + "\n")


def weights(rows: NDArray[np.float64], labels: list[bool]) -> NDArray[np.float64]:
    """The state's many columns are held back far more than the few before them."""
    freedom = np.concatenate([FREEDOM, np.ones(rows.shape[1])])[: rows.shape[1]]
    model = LogisticRegression(C=0.1, fit_intercept=False, max_iter=2000)
    return np.asarray(model.fit(rows * freedom, labels).coef_[0] * freedom).round(4)


if __name__ == "__main__":
    typer.run(main)
