"""The ranking metrics and the bootstrap, against their definitions."""

from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from scorer.evaluation.bootstrap import estimate, resampled_means, units_of
from scorer.evaluation.results import Estimate
from scorer.question import Question
from scorer.ranking.metrics import chance_metrics, f_measure, metrics_of

pools = st.lists(st.tuples(st.integers(0, 2), st.booleans()), min_size=1, max_size=6).filter(
    lambda pool: any(real for _, real in pool)
)


def measured(pool):
    scores, real = zip(*pool, strict=True)
    return metrics_of(np.array(scores, float), np.array(real))


def averaged(orders):
    """R-precision and MRR over lists of labels."""
    rows = [(sum(o[: sum(o)]) / sum(o), 1 / (o.index(True) + 1)) for o in orders]
    return pytest.approx(np.mean(rows, axis=0))


@pytest.mark.parametrize(
    ("scores", "real", "expected"),
    [
        ([4, 3, 2, 1], [1, 1, 0, 0], (1, 1, 1, 1)),
        ([1, 2, 3, 4], [1, 1, 0, 0], (0, 0, 0, 1 / 3)),
        ([0, 0, 0, 0], [1, 0, 0, 0], (1, 1 / 4, 1 / 4, 25 / 48)),
        ([9, 5, 5, 5, 1], [0, 1, 0, 0, 1], (1 / 2, 1 / 4, 1 / 6, 13 / 36)),
    ],
)
def test_exact_values(scores, real, expected):
    assert measured(zip(scores, map(bool, real), strict=True)) == pytest.approx(expected)


@given(pools)
def test_tied_candidates_share_the_best_rank(pool):
    count = sum(real for _, real in pool)
    top = [real for score, real in pool if 1 + sum(other > score for other, _ in pool) <= count]
    assert measured(pool)[:2] == pytest.approx((sum(top) / count, sum(top) / len(top)))


@given(pools)
def test_the_fair_metrics_are_the_mean_over_every_way_to_break_ties(pool):
    ranked = (sorted(order, key=lambda each: -each[0]) for order in permutations(pool))
    assert measured(pool)[2:] == averaged([real for _, real in order] for order in ranked)


@given(pools)
def test_chance_is_the_mean_over_every_order(pool):
    real = [real for _, real in pool]
    assert chance_metrics(np.array(real))[2:] == averaged(permutations(real))


def test_f_is_as_in_the_papers_table():
    assert f_measure(np.array([0.83, 0.94, 0]), np.array([0.26, 0.14, 0])).round(2).tolist() == [
        0.40,
        0.24,
        0,
    ]


def mean_of(values, units=None):
    return resampled_means({"": values}, np.arange(len(values)) if units is None else units)[""]


def test_the_interval_is_scipys_and_repeats():
    values = np.random.default_rng(1).exponential(size=200)
    ours = estimate(mean_of(values))
    theirs = stats.bootstrap((values,), np.mean, method="percentile", rng=1).confidence_interval
    assert (ours.low, ours.high) == pytest.approx(theirs, abs=0.015)
    assert ours == estimate(mean_of(values))


def test_copies_within_a_unit_do_not_narrow_the_interval():
    values = np.random.default_rng(1).random(20)
    copied = mean_of(values.repeat(9), np.arange(20).repeat(9))
    assert estimate(copied) == estimate(mean_of(values))


def test_pairing_finds_a_small_steady_gain_and_none_between_equals():
    random = np.random.default_rng(1)
    base, noise = random.random(100), random.normal(0.003, 0.02, 100)
    columns = {"base": base, "same": base, "gain": base + 0.02 + noise, "noise": base + noise}
    means = resampled_means(columns, np.arange(100))
    tests = {name: estimate(means[name] - means["base"], test=True) for name in means}
    assert tests["same"] == Estimate(0, 0, 0, 1)
    assert tests["gain"].p == 0.0005
    assert tests["noise"].p == pytest.approx(stats.ttest_1samp(noise, 0).pvalue, abs=0.03)


def test_too_few_questions_get_no_interval_and_undefined_values_no_figure():
    assert estimate(mean_of([1, 2, np.nan]), test=True) == Estimate(1.5)
    assert estimate(mean_of([np.nan] * 12)) == Estimate(None)


@pytest.mark.parametrize(("documents", "units"), [(10, 10), (9, 30)])
def test_documents_are_drawn_whole_if_there_are_enough(documents, units):
    questions = [Question(f"stem {n}", "a", (), f"text {n % documents}") for n in range(30)]
    assert len(set(units_of(questions))) == units
