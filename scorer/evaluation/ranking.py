"""The paper's test: how well each measure and ranker finds the real distractors in a pool."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np
from scipy.special import expit
from sklearn.model_selection import GroupKFold

from scorer import ranking
from scorer.evaluation.bootstrap import (
    Samples,
    estimate,
    numbered,
    resampled_means,
    units_of,
)
from scorer.evaluation.corpus import Corpus
from scorer.evaluation.pools import Kind, document_pools, frozen_pool, kind_of_answer
from scorer.evaluation.results import Evaluation, Section, model_in, signed
from scorer.evaluation.vectors import cosines, vectors_of
from scorer.judging.judge import Judge
from scorer.question import Question
from scorer.ranking.linear import INPUTS, inputs
from scorer.ranking.metrics import Metrics, chance_metrics, f_measure, metrics_of
from scorer.records.case import Table
from scorer.records.review import MEASURES
from scorer.training.examples import Labels
from scorer.training.fit import rank_svm
from scorer.training.pools import Pool, source_of

FOLDS = 7
BASELINE = "minilm"
COMBINATIONS = {
    "svm-wordnet": ("gloss_overlap", "lch", "jcn", "lin"),
    "svm-wikipedia": ("type", "links", "esa"),
    "svm-all": MEASURES,
}
_METRICS = ("recall", "precision", "f", "r_precision", "mrr")

Means = dict[str, dict[str, Samples]]  # by ranker, then by metric


@dataclass(frozen=True)
class Trial:
    """A pool, with the scores of every ranker that needs no training on it."""

    question: Question
    kind: Kind
    real: Labels
    inputs: Table  # of the SVM
    scores: dict[str, Table]


def evaluate_ranking(judge: Judge, corpora: Sequence[Corpus], progress: bool = False) -> Evaluation:
    """Banks together give a section for each kind of answer; a file of pools gives its own."""
    questions = [q for corpus in corpora if not corpus.labels for q in corpus.questions]
    pools, skipped = document_pools(judge.annotator, questions, progress)
    by_kind = trials_by_kind(trials_of(judge, pools, progress))
    sections = [section_of(kind, trials) for kind, trials in by_kind.items()]
    frozen = {
        corpus.name: trials_of(
            judge, list(map(frozen_pool, corpus.questions, corpus.labels)), progress
        )
        for corpus in corpora
        if corpus.labels
    }
    sections += _frozen_sections(frozen)
    skipped += [item for corpus in corpora for item in corpus.skipped]
    return Evaluation(signature_of(judge), sections, skipped)


def signature_of(judge: Judge) -> str:
    return signed(f"{judge.signature}|beside:{ranking.load('paper')[1]}", "ranking")


def trials_of(judge: Judge, pools: Sequence[Pool], progress: bool = False) -> list[Trial]:
    questions = [pool.question for pool in pools]
    paper, _ = ranking.load("paper")
    baseline = [cosines(rows)[1] for rows in vectors_of(judge.encoder, questions, progress)]
    judged = judge.judged(questions, progress)
    trials = []
    for pool, to_answer, (case, judgements) in zip(pools, baseline, judged, strict=True):
        # The paper's tools give 0 for a term that they do not know.
        scores = dict(zip(MEASURES, np.nan_to_num(case.measures).T, strict=True))
        scores[BASELINE] = to_answer
        columns = paper.describe([case], judge.features, ())
        scores["paper"] = expit(paper.weigh(columns).log_odds).round(4)
        scores[model_in(judge.signature)] = np.array([j.score or 0.0 for j in judgements])
        kind, real = kind_of_answer(case.answer), np.array(pool.labels)
        trials.append(Trial(pool.question, kind, real, inputs(columns), scores))
    return trials


def trials_by_kind(trials: Sequence[Trial]) -> dict[Kind, list[Trial]]:
    groups = {kind: [trial for trial in trials if trial.kind == kind] for kind in get_args(Kind)}
    return {kind: group for kind, group in groups.items() if group}


def section_of(name: str, trials: Sequence[Trial]) -> Section:
    return _section(name, _counts(trials), _means(trials))


def _frozen_sections(files: Mapping[str, Sequence[Trial]]) -> Iterator[Section]:
    means = [_means(trials) for trials in files.values()]
    yield from map(_section, files, map(_counts, files.values()), means)
    if len(means) > 1:
        shared = [ranker for ranker in means[0] if all(ranker in file for file in means)]
        overall = {
            ranker: {m: _mean([file[ranker][m] for file in means]) for m in _METRICS}
            for ranker in shared
        }
        yield _section("mean", {"files": len(means)}, overall)


def _mean(files: Sequence[Samples]) -> Samples:
    """Each file was resampled from one seed, so their draws are shifted to be independent."""
    size = min(map(len, files))  # a small file has no resamples
    shifted = [[file[0], *np.roll(file[1:size], shift)] for shift, file in enumerate(files)]
    return np.asarray(np.mean(shifted, axis=0))


def _counts(trials: Sequence[Trial]) -> dict[str, float]:
    sizes = [len(trial.real) for trial in trials]
    return {
        "questions": len(trials),
        "documents": len({trial.question.document for trial in trials} - {None}),
        "smallest_pool": min(sizes),
        "median_pool": float(np.median(sizes)),
        "largest_pool": max(sizes),
    }


def _section(name: str, counts: dict[str, float], means: Means) -> Section:
    rows = {ranker: {m: estimate(row[m]) for m in _METRICS} for ranker, row in means.items()}
    *_, model = means
    gain = means[model]["r_precision"] - means[BASELINE]["r_precision"]
    differences = {f"{model} - {BASELINE}": {"r_precision": estimate(gain, test=True)}}
    return Section(name, counts, rows, differences)


def _means(trials: Sequence[Trial]) -> Means:
    results: dict[str, list[Metrics]] = defaultdict(list)
    for trial, combined in zip(trials, cross_validated(trials), strict=True):
        results["chance"].append(chance_metrics(trial.real))
        alone = {measure: trial.scores[measure] for measure in MEASURES}
        for ranker, scores in (alone | combined | trial.scores).items():
            results[ranker].append(metrics_of(scores, trial.real))
    columns = {
        (ranker, metric): column
        for ranker, rows in results.items()
        for metric, column in zip(Metrics._fields, np.transpose(rows), strict=True)
    }
    samples = resampled_means(columns, units_of([trial.question for trial in trials]))
    means = {ranker: {m: samples[ranker, m] for m in Metrics._fields} for ranker in results}
    for row in means.values():
        row["f"] = f_measure(row["recall"], row["precision"])
    return means


def cross_validated(trials: Sequence[Trial]) -> list[dict[str, Table]]:
    """Each trial's scores by the `COMBINATIONS`, fitted to other documents' questions.

    Entities have one model and other answers another. A lone document gets no scores.
    """
    sources = numbered([source_of(trial.question) for trial in trials])
    is_entity = np.array([trial.kind == "entities" for trial in trials])
    scores: list[dict[str, Table]] = [{} for _ in trials]
    if (folds := min(FOLDS, sources.max() + 1)) < 2:
        return scores
    for train, test in GroupKFold(folds).split(sources, groups=sources):
        for entities in np.unique(is_entity[test]):
            alike = train[is_entity[train] == entities]
            seen = [trials[place] for place in (alike if len(alike) else train)]
            for name, measures in COMBINATIONS.items():
                used = np.isin([each.removesuffix("_unknown") for each in INPUTS], measures)
                weights = rank_svm([t.inputs[:, used] for t in seen], [t.real for t in seen])
                for place in test[is_entity[test] == entities]:
                    scores[place][name] = (trials[place].inputs[:, used] * weights).sum(axis=1)
    return scores
