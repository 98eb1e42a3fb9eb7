"""Rebuilds the weights of `links` and the `paper` ranker. See docs/model-card.md."""

import csv
import json
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from scipy.special import logit
from scipy.stats import spearmanr
from sklearn.linear_model import Ridge
from training_pools import TrainingPools, Without, Work, measured, training_sets

from scorer import ranking
from scorer.judging.judge import Judge
from scorer.measures import links
from scorer.question import Question
from scorer.records.review import MEASURES
from scorer.training.fit import fit_paper
from scorer.training.pools import is_short

Pairs = list[tuple[str, str, float]]  # two terms, and their relatedness in 0..1


def main(
    data: Path, kb: Annotated[list[str], typer.Option()], work: Work, without: Without = None
) -> None:
    """DATA holds questions/*.train.jsonl.gz and relatedness/."""
    links.WEIGHTS.write_text(fit_links(Judge.open(kb[0], "paper"), data / "relatedness"))
    judges = [Judge.open(where, "paper") for where in kb]
    report_relatedness(judges[0], data / "relatedness")
    pools = TrainingPools(training_sets(data, without), judges[0], work)
    short = [pool for pool in pools.for_trees() if is_short(pool.question.answer)]
    examples = measured(short, judges, judges[0].ranker)
    ranking.SHIPPED["paper"].write_bytes(fit_paper(examples).dump())


def fit_links(judge: Judge, folder: Path) -> str:
    """Learned from WiRe's and RG-65's judgements."""
    with (folder / "WiRe.csv").open(encoding="utf-8") as file:
        rows = [list(row.values()) for row in csv.DictReader(file)]
    pairs = [(a.replace("_", " "), b.replace("_", " "), float(x) / 10) for _, a, _, b, x in rows]
    pairs += word_pairs(folder / "EN-RG-65.txt", 4)
    cases = judge.cases([Question("", a, (b,)) for a, b, _ in pairs])
    cues, targets = [], []
    for case, (*_, relatedness) in zip(cases, pairs, strict=True):
        if case.answer.entities and (other := case.candidates[0].entities):
            cues += judge.measures.links.cues(case.answer.entities, [other])
            targets.append(relatedness)
    fitted = Ridge(positive=True).fit(cues, logit(np.clip(targets, 0.05, 0.95)))
    weights = dict(zip(links.CUES, fitted.coef_.round(4).tolist(), strict=True))
    return (
        json.dumps({"intercept": round(fitted.intercept_, 4), "weights": weights}, indent=2) + "\n"
    )


def word_pairs(path: Path, top: float) -> Pairs:
    return [(a, b, float(x) / top) for a, b, x in map(str.split, path.read_text().splitlines())]


def report_relatedness(judge: Judge, folder: Path) -> None:
    pairs = word_pairs(folder / "EN-WS-353-ALL.txt", 10)
    cases = judge.cases([Question("", a, (b,)) for a, b, _ in pairs])
    table = np.nan_to_num(np.concatenate([case.measures for case in cases]))  # unknown is unrelated
    for name in ("links", "esa"):
        rho = spearmanr(table[:, MEASURES.index(name)], [pair[2] for pair in pairs]).statistic
        print(f"WordSim-353, {name}: Spearman {rho:.3f}", flush=True)


if __name__ == "__main__":
    typer.run(main)
