"""Pools as the numbers that a ranker is fitted to, and how well a ranker does on them."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from scorer.judging.judge import Judge, batches
from scorer.ranking.features.head import Head
from scorer.ranking.linear import AnswerKind, LinearRanker, answer_kind, inputs
from scorer.ranking.metrics import metrics_of
from scorer.ranking.trees import TreeRanker
from scorer.records.case import Case, Table
from scorer.records.review import MEASURES
from scorer.runtime.progress import progress_bar
from scorer.training.fit import Labels, fit_linear, log_odds
from scorer.training.pools import Pool, source_of


@dataclass(frozen=True)
class Example:
    case: Case
    labels: Labels
    table: Table  # of `FEATURES`


def percentile(pool: Pool) -> int:
    """A stable number below 100 to split pools by. Questions on one document stay together."""
    return zlib.crc32(source_of(pool.question).encode(errors="replace")) % 100


def examples_of(judge: Judge, head: Head, pools: Sequence[Pool], progress: bool) -> list[Example]:
    examples: list[Example] = []
    with progress_bar("Measuring", len(pools), progress) as bar:
        for questions in batches(pool.question for pool in pools):
            tabulate = judge.features(questions, head)
            cases = judge.cases(questions)
            for case, table in zip(cases, by_case(tabulate(cases), cases), strict=True):
                examples.append(Example(case, np.array(pools[len(examples)].labels), table))
            bar.update(len(cases))
    return examples


def by_case(rows: Table, cases: Iterable[Case]) -> list[Table]:
    return np.split(rows, np.cumsum([len(case.candidates) for case in cases])[:-1])


def stacked(examples: Sequence[Example]) -> tuple[Table, Labels]:
    return np.concatenate([e.table for e in examples]), np.concatenate([e.labels for e in examples])


def fit_paper(examples: Sequence[Example], fewest: int = 20) -> LinearRanker:
    """A kind of answer with under `fewest` examples is learned from those of both kinds."""
    kinds: tuple[AnswerKind, ...] = ("entities", "chunks")
    models = {}
    for kind in kinds:
        own = [example for example in examples if answer_kind(example.case) == kind]
        own = own if len(own) >= fewest else list(examples)
        # The table leads with the measures, its `esa` already scaled to its own KB.
        tables = [inputs(example.table[:, : len(MEASURES)], 1.0) for example in own]
        models[kind] = fit_linear(tables, [example.labels for example in own])
    return LinearRanker(models)


def r_precision(
    ranker: LinearRanker | TreeRanker, examples: Sequence[Example], typical_esa: float
) -> float:
    cases = [example.case for example in examples]
    if isinstance(ranker, TreeRanker):
        scores = log_odds(ranker, stacked(examples)[0])
    else:
        scores = np.sum(list(ranker.weigh(cases, typical_esa).values()), axis=0)
    pairs = zip(by_case(scores, cases), examples, strict=True)
    return float(np.mean([metrics_of(row, e.labels).r_precision for row, e in pairs]))
