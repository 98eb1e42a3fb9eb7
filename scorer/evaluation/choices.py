"""Whether the distractors that score higher are those that more learners chose."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from scorer.evaluation.bootstrap import estimate, resampled_means, units_of
from scorer.evaluation.corpus import Corpus
from scorer.evaluation.results import Evaluation, Section, left_out, model_in, signed
from scorer.evaluation.vectors import cosines, vectors_of
from scorer.judging.judge import Judge
from scorer.text.judgeable import why_unjudgeable

LEAST_GAP = 0.05  # between two distractors' shares
BASELINES = ("minilm-stem", "minilm-answer")


def evaluate_choices(judge: Judge, corpora: Sequence[Corpus], progress: bool = False) -> Evaluation:
    """The share of pairs that each ranker orders as the learners did. A tie counts half."""
    questions = [question for corpus in corpora for question in corpus.questions]
    chosen = [shares for corpus in corpora for shares in corpus.labels]
    skipped = [item for corpus in corpora for item in corpus.skipped]
    model, signature = model_in(judge.signature), signed(judge.signature, "choices")
    judged = judge.judge(questions, progress)
    vectors = vectors_of(judge.encoder, questions, progress)
    used, pairs = [], []
    agreements: dict[str, list[float]] = defaultdict(list)
    for question, shares, judgements, rows in zip(questions, chosen, judged, vectors, strict=True):
        scores = np.array([judgement.score for judgement in judgements], dtype=float)
        wrong = np.where(np.isnan(scores), np.nan, np.delete(shares, question.keys))
        more, less = np.nonzero((wrong[:, None] - wrong).round(9) >= LEAST_GAP)
        if not len(more):
            why = f"no two distractors whose shares differ by {LEAST_GAP} or more"
            skipped.append(left_out(question, why_unjudgeable(question) or why))
            continue
        used.append(question)
        pairs.append(len(more))
        for name, values in zip((*BASELINES, model), (*cosines(rows), scores), strict=True):
            agreements[name] += ((np.sign(values[more] - values[less]) + 1) / 2).tolist()
    if not used:
        return Evaluation(signature, [], skipped)
    columns = {"chance": [0.5] * sum(pairs), **agreements}
    means = resampled_means(columns, units_of(used).repeat(pairs))
    section = Section(
        "learners' choices",
        {"questions": len(used), "pairs": sum(pairs)},
        {name: {"agreement": estimate(samples)} for name, samples in means.items()},
        {
            f"{model} - {name}": {"agreement": estimate(means[model] - means[name], test=True)}
            for name in BASELINES
        },
    )
    return Evaluation(signature, [section], skipped)
