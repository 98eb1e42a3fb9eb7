"""Fits rankers with scikit-learn, and takes their numbers out of its objects."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC
from sklearn.utils.class_weight import compute_sample_weight

from scorer.ranking.features import FEATURES
from scorer.ranking.features.head import Head
from scorer.ranking.linear import INPUTS, Weights
from scorer.ranking.trees import NODE, TreeRanker
from scorer.records.case import Table

Labels = NDArray[np.bool_]  # whether each row is a real distractor

# More of these never lowers a score. That steadies the model from one KB to another, and stops it
# learning that what fits the document must be a phrase drawn from it.
RISING = {
    "ne_type",
    "type",
    "links",
    "head",
    "document_esa",
    "same_phrase",
    "same_tag",
    "same_shape",
}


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


def fit_linear(tables: Sequence[Table], labels: Sequence[Labels]) -> Weights:
    """The paper's ranker over each question's `linear.inputs`, scaled to give log-odds."""
    weights, rows = rank_svm(tables, labels), np.concatenate(tables)
    means = rows.mean(axis=0)
    slope, intercept = _calibration((rows - means) @ weights, np.concatenate(labels))

    def named(values: Table) -> dict[str, float]:
        return dict(zip(INPUTS, values.round(4).tolist(), strict=True))

    return Weights(named(weights * slope), named(means), round(intercept, 4))


def fit_trees(
    head: Head, table: Table, labels: Labels, features: Sequence[str], trees: int = 400
) -> TreeRanker:
    """Boosted trees over those columns of a table of `FEATURES`; `calibrated` comes next."""
    booster = HistGradientBoostingClassifier(
        max_iter=trees,
        learning_rate=24 / trees,
        max_depth=6,
        max_leaf_nodes=40,
        min_samples_leaf=100,
        l2_regularization=10,
        max_features=0.3,
        monotonic_cst=[int(name in RISING) for name in features],
        early_stopping=False,
        random_state=0,
    )
    booster.fit(_columns(table, features), labels)
    empty = TreeRanker(head, list(features), np.empty(0, NODE), np.empty(0, np.int32), 0.0)
    return _extended(empty, booster)


def adapted(ranker: TreeRanker, table: Table, labels: Labels) -> TreeRanker:
    """`ranker` with a few more trees, which mend its errors on these rows by one Newton step.

    A user's bank is small beside what the shipped trees learned from, so it adds to them.
    """
    expected = expit(log_odds(ranker, table)).clip(0.05, 0.95)
    curvature = expected * (1 - expected)
    booster = HistGradientBoostingRegressor(
        max_iter=int(np.clip(len(table) // 200, 10, 150)),
        learning_rate=0.04,
        max_depth=4,
        min_samples_leaf=60,
        l2_regularization=30,
        early_stopping=False,
        random_state=0,
    )
    columns = _columns(table, ranker.features)
    columns[0] = np.nan_to_num(columns[0])  # scikit-learn cannot bin a column without a value
    weights = curvature * compute_sample_weight("balanced", labels)
    return _extended(ranker, booster.fit(columns, (labels - expected) / curvature, weights))


def calibrated(ranker: TreeRanker, table: Table, labels: Labels) -> TreeRanker:
    """`ranker` with its log-odds scaled to be true of these rows, which it has not learned from."""
    slope, shift = _calibration(log_odds(ranker, table), labels)
    nodes = ranker.nodes.copy()
    nodes["value"] *= slope
    return replace(ranker, nodes=nodes, intercept=ranker.intercept * slope + shift)


def log_odds(ranker: TreeRanker, table: Table) -> Table:
    return np.asarray(np.sum(list(ranker.weigh(table).values()), axis=0))


def _calibration(margins: Table, labels: Labels) -> tuple[float, float]:
    """Platt's slope and intercept, were real distractors and drawn ones equally common."""
    fitted = LogisticRegression(class_weight="balanced").fit(margins[:, None], labels)
    return float(fitted.coef_[0, 0]), float(fitted.intercept_[0])


def _columns(table: Table, features: Sequence[str]) -> Table:
    return table[:, [list(FEATURES).index(name) for name in features]]


def _extended(ranker: TreeRanker, booster: Any) -> TreeRanker:
    """scikit-learn has no public view of these trees; a test compares ours with its predictions."""
    nodes, roots = ranker.nodes.tolist(), ranker.roots.tolist()
    for (predictor,) in booster._predictors:
        roots.append(len(nodes))
        nodes += _breadth_first(predictor.nodes, len(nodes))
    intercept = ranker.intercept + booster._baseline_prediction.item()
    return replace(
        ranker, nodes=np.array(nodes, NODE), roots=np.array(roots, np.int32), intercept=intercept
    )


def _breadth_first(tree: NDArray[np.void], first: int) -> Iterator[tuple[Any, ...]]:
    means = tree["value"].copy()
    for place in np.flatnonzero(tree["is_leaf"] == 0)[::-1]:  # children come after their parent
        children = [tree["left"][place], tree["right"][place]]
        means[place] = np.average(means[children], weights=tree["count"][children])
    queue = [0]
    for number, place in enumerate(queue, first):
        node = tree[place]
        if node["is_leaf"]:
            yield 0, np.inf, False, number, means[place]
        else:
            threshold = min(node["num_threshold"], 1e29)  # it is infinite to part off the unknown
            left = first + len(queue)
            yield node["feature_idx"], threshold, node["missing_go_to_left"], left, means[place]
            queue += [node["left"], node["right"]]
