"""Seeded bootstrap intervals and paired tests."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from scorer.evaluation.results import Estimate
from scorer.question import Question
from scorer.training.pools import source_of

RESAMPLES = 2_000
FEWEST_UNITS = 10  # resampling fewer would promise a certainty that is not there

# A statistic of the data, then of each resample. Arithmetic on these keeps the resamples paired.
Samples = NDArray[np.float64]
Name = TypeVar("Name", bound=Hashable)


def units_of(questions: Sequence[Question]) -> NDArray[np.intp]:
    """What is drawn as a whole: each document or, if there are too few, each question."""
    sources = numbered([source_of(question) for question in questions])
    return sources if sources.max() + 1 >= FEWEST_UNITS else np.arange(len(questions))


def numbered(texts: Sequence[str]) -> NDArray[np.intp]:
    """A number for each distinct text, whatever order they come in."""
    numbers = {text: number for number, text in enumerate(sorted(set(texts)))}
    return np.array([numbers[text] for text in texts])


def resampled_means(
    columns: Mapping[Name, ArrayLike], units: NDArray[np.intp]
) -> dict[Name, Samples]:
    """Each column's mean, NaN left out, under the same draws of whole units."""
    values = np.array(list(columns.values()), dtype=float).T
    distinct, units = np.unique(units, return_inverse=True)
    count = len(distinct)
    totals = np.zeros((count, 2 * len(columns)))
    np.add.at(totals, units, np.hstack([np.nan_to_num(values), ~np.isnan(values)]))
    random = np.random.default_rng(0)
    draws = (
        np.bincount(random.integers(count, size=count), minlength=count) @ totals
        for _ in range(RESAMPLES if count >= FEWEST_UNITS else 0)
    )
    sums, sizes = np.hsplit(np.array([totals.sum(axis=0), *draws]), 2)
    means = sums / np.where(sizes, sizes, np.nan)
    return dict(zip(columns, means.T.round(12), strict=True))  # equal columns stay equal


def estimate(samples: Samples, *, test: bool = False) -> Estimate:
    """With `test`, the two-sided p-value of the statistic's being zero."""
    value, drawn = samples[0], samples[1:][~np.isnan(samples[1:])]
    if np.isnan(value):
        return Estimate(None)
    if not len(drawn):
        return Estimate(_rounded(value))
    low, high = map(_rounded, np.percentile(drawn, [2.5, 97.5]))
    p = ((abs(drawn - value) >= abs(value)).sum() + 1) / (len(drawn) + 1)
    return Estimate(_rounded(value), low, high, _rounded(p) if test else None)


def _rounded(value: float) -> float:
    return round(float(value), 4) + 0.0  # never -0.0
