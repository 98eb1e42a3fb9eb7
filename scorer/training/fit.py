"""Fits rankers with scikit-learn, and takes their numbers out of its objects."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC
from sklearn.utils.class_weight import compute_sample_weight

from scorer.ranking import LinearRanker, TreeRanker
from scorer.ranking.forest import NODE, Forest
from scorer.ranking.linear import INPUTS, AnswerKind, Weights, inputs
from scorer.records.case import Table
from scorer.training.examples import Example, Labels

FEWEST_OF_A_KIND = 20


def rank_svm(tables: Sequence[Table], labels: Sequence[Labels]) -> Table:
    """SVMRank: the weight of each column, from differences between one question's rows."""
    differences = np.concatenate(
        [
            (table[real][:, None] - table[~real]).reshape(-1, table.shape[1])
            for table, real in zip(tables, labels, strict=True)
        ]
    )
    scale = np.sqrt((differences**2).mean(axis=0)) + 1e-9
    signs = np.resize([1, -1], len(differences))  # the solver wants two classes
    svm = LinearSVC(C=0.01, loss="hinge", fit_intercept=False, max_iter=20_000, random_state=0)
    svm.fit(differences / scale * signs[:, None], signs)
    return np.asarray(svm.coef_[0] / scale)


def fit_paper(examples: Sequence[Example]) -> LinearRanker:
    """A kind of answer with too few examples is learned from those of both kinds."""
    kinds: dict[AnswerKind, bool] = {"entities": True, "chunks": False}
    models = {}
    for kind, is_entity in kinds.items():
        own = [example for example in examples if example.columns["is_entity"][0] == is_entity]
        models[kind] = _fit_svm(own if len(own) >= FEWEST_OF_A_KIND else examples)
    return LinearRanker(models)


def _fit_svm(examples: Sequence[Example]) -> Weights:
    """Scaled to give log-odds."""
    tables, labels = [inputs(each.columns) for each in examples], [each.labels for each in examples]
    weights, rows = rank_svm(tables, labels), np.concatenate(tables)
    means = rows.mean(axis=0)
    slope, intercept = _calibration((rows - means) @ weights, np.concatenate(labels))

    def named(values: Table) -> dict[str, float]:
        return dict(zip(INPUTS, values.round(4).tolist(), strict=True))

    return Weights(named(weights * slope), named(means), round(intercept, 4))


def adapted(ranker: TreeRanker, rows: Example) -> TreeRanker:
    """`ranker` with a few more trees, which mend its errors on these rows by one Newton step.

    A user's bank is small beside what the shipped trees learned from, so it adds to them.
    """
    columns, labels = rows
    expected = expit(ranker.fit(columns)).clip(0.05, 0.95)
    curvature = expected * (1 - expected)
    booster = HistGradientBoostingRegressor(
        max_iter=int(np.clip(len(labels) // 200, 10, 150)),
        learning_rate=0.04,
        max_depth=4,
        min_samples_leaf=60,
        l2_regularization=30,
        early_stopping=False,
        random_state=0,
    )
    table = ranker.table(columns)
    table[0] = np.nan_to_num(table[0])  # scikit-learn cannot bin a column without a value
    weights = curvature * compute_sample_weight("balanced", labels)
    return extended(ranker, booster.fit(table, (labels - expected) / curvature, weights))


def calibrated(ranker: TreeRanker, rows: Example) -> TreeRanker:
    """`ranker` with its log-odds scaled to be true of these rows, which it has not learned from."""
    slope, shift = _calibration(ranker.fit(rows.columns), rows.labels)
    nodes, slopes = ranker.forest.nodes.copy(), ranker.slopes * slope
    nodes["value"] *= slope
    slopes[-1] += shift
    return replace(ranker, forest=Forest(nodes, ranker.forest.roots), slopes=slopes)


def _calibration(margins: Table, labels: Labels) -> tuple[float, float]:
    """Platt's slope and intercept, were real distractors and drawn ones equally common."""
    fitted = LogisticRegression(class_weight="balanced").fit(margins[:, None], labels)
    return float(fitted.coef_[0, 0]), float(fitted.intercept_[0])


def extended(ranker: TreeRanker, booster: Any) -> TreeRanker:
    """scikit-learn has no public view of these trees; a test compares ours with its predictions."""
    nodes, roots = ranker.forest.nodes.tolist(), ranker.forest.roots.tolist()
    for (predictor,) in booster._predictors:
        roots.append(len(nodes))
        nodes += _breadth_first(predictor.nodes, len(nodes))
    slopes = np.append(ranker.slopes[:-1], ranker.slopes[-1] + booster._baseline_prediction.item())
    return replace(
        ranker, forest=Forest(np.array(nodes, NODE), np.array(roots, np.int32)), slopes=slopes
    )


def _breadth_first(tree: NDArray[np.void], first: int) -> Iterator[tuple[Any, ...]]:
    queue = [0]
    for number, place in enumerate(queue, first):
        node = tree[place]
        if node["is_leaf"]:
            yield 0, np.inf, False, number, node["value"]
        else:
            threshold = min(node["num_threshold"], 1e29)  # it is infinite to part off the unknown
            left = first + len(queue)
            yield node["feature_idx"], threshold, node["missing_go_to_left"], left, 0
            queue += [node["left"], node["right"]]
