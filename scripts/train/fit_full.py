"""Fits how the `full` ranker weighs its networks' outputs and the other features."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy.special import logit
from sklearn.ensemble import HistGradientBoostingClassifier

from scorer.ranking import TreeRanker, head, reader
from scorer.ranking.features import surface
from scorer.ranking.head import Head
from scorer.ranking.reader import Reader
from scorer.records.case import Table
from scorer.records.review import MEASURES
from scorer.training import fit
from scorer.training.examples import Example, r_precision, stacked

# The trees do not see the reader: two opinions added beat trees that learn how far to trust it.
FOR_TREES = [
    *(*MEASURES, *head.OUTPUTS, "stem_esa", "candidate_in_stem", "answer_in_stem"),
    *(*surface.Form._fields, *surface.SharedWords._fields, *surface.Amount._fields),
]
# More of these never lowers a score, which steadies the model from one KB to another.
RISING = {"ne_type", "type", "links", "head", "same_phrase", "same_tag", "same_shape"}
TREES = 300
# Chosen on the development sets, in the units of the trees' log-odds and of the score's.
SLOPES = {"reader": 1.0, "astray": -0.5}
APPEAL = {"appeal": 1.2, "stem_cosine": 3.2, "head_stem": 3.3}


def blank_ranker(head: Head, network: Reader) -> TreeRanker:
    return TreeRanker.blank(head, network, [*FOR_TREES, *reader.OUTPUTS])


def fit_full(blank: TreeRanker, learned: Sequence[Example], held: Sequence[Example]) -> TreeRanker:
    booster = HistGradientBoostingClassifier(
        max_iter=TREES,
        learning_rate=24 / TREES,
        max_depth=6,
        max_leaf_nodes=40,
        min_samples_leaf=100,
        l2_regularization=10,
        max_features=0.3,
        monotonic_cst=[name in RISING for name in FOR_TREES],
        early_stopping=False,
        random_state=0,
    )
    columns, labels = stacked(learned)
    table, appeal = blank.table(columns), _weights(blank, APPEAL)
    booster.fit(table[:, : len(FOR_TREES)], labels)
    appeal[-1] = -np.mean(np.nan_to_num(table[labels]) @ appeal[:-1])  # real options gain nothing
    ranker = fit.extended(replace(blank, slopes=_weights(blank, SLOPES), appeal=appeal), booster)
    return fit.calibrated(ranker, stacked(held))


def _weights(ranker: TreeRanker, named: Mapping[str, float]) -> Table:
    return np.array([*(named.get(name, 0) for name in ranker.features), 0.0])


def report(ranker: TreeRanker, examples: Sequence[Example]) -> None:
    columns, real = stacked(examples)
    fifths = np.digitize(ranker.weigh(columns).log_odds, logit([0.2, 0.4, 0.6, 0.8]))
    for fifth in range(5):
        ours, drawn = (np.mean(fifths[rows] == fifth) for rows in (real, ~real))
        print(
            f"scores {fifth / 5:.1f}-{fifth / 5 + 0.2:.1f}: {ours:.0%} of real distractors, "
            f"{drawn:.0%} of drawn ones; real {ours / (ours + drawn):.2f}"
        )
    print(f"R-precision on {len(examples):,} held-out pools: {r_precision(ranker, examples):.3f}")
