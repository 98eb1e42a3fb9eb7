"""Pools as the numbers that a ranker is fitted to, and how well a ranker does on them."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scorer.judging.judge import Judge
from scorer.ranking import Ranker
from scorer.ranking.features import Columns
from scorer.ranking.metrics import metrics_of
from scorer.runtime.progress import progress_bar
from scorer.training.pools import Pool, source_of

Labels = NDArray[np.bool_]  # whether each row is a real distractor


class Example(NamedTuple):
    columns: Columns
    labels: Labels


def percentile(pool: Pool) -> int:
    """A stable number below 100 to split pools by. Questions on one document stay together."""
    return zlib.crc32(source_of(pool.question).encode(errors="replace")) % 100


def examples_of(
    judge: Judge, ranker: Ranker, pools: Sequence[Pool], progress: bool
) -> list[Example]:
    examples: list[Example] = []
    with progress_bar("Measuring", len(pools), progress) as bar:
        for cases, columns in judge.described([pool.question for pool in pools], ranker):
            end = 0
            for case in cases:
                rows = slice(end, end := end + len(case.candidates))
                own = {name: column[rows] for name, column in columns.items()}
                examples.append(Example(own, np.array(pools[len(examples)].labels)))
            bar.update(len(cases))
    return examples


def stacked(examples: Sequence[Example]) -> Example:
    columns, labels = zip(*examples, strict=True)
    joined = {name: np.concatenate([own[name] for own in columns]) for name in columns[0]}
    return Example(joined, np.concatenate(labels))


def r_precision(ranker: Ranker, examples: Sequence[Example]) -> float:
    scores = ranker.weigh(stacked(examples).columns).log_odds
    by_pool = np.split(scores, np.cumsum([len(example.labels) for example in examples])[:-1])
    pairs = zip(by_pool, examples, strict=True)
    return float(np.mean([metrics_of(own, example.labels).r_precision for own, example in pairs]))
