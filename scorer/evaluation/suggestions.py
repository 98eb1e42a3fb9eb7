"""How often `score --suggest` finds the distractors that a question's author wrote."""

from collections.abc import Sequence

from scorer.evaluation.bootstrap import estimate, resampled_means, units_of
from scorer.evaluation.corpus import Corpus
from scorer.evaluation.generation import measure_suggestions
from scorer.evaluation.results import Evaluation, Section, left_out, model_in, signed
from scorer.judging.judge import Judge


def evaluate_suggestions(
    judge: Judge, corpora: Sequence[Corpus], progress: bool = False
) -> Evaluation:
    """The means in per cent, as papers print them."""
    every = [question for corpus in corpora for question in corpus.questions]
    questions = [question for question in every if question.distractors]
    skipped = [item for corpus in corpora for item in corpus.skipped]
    skipped += [left_out(q, "no distractor to find") for q in every if not q.distractors]
    signature = signed(judge.signature, "suggestions")
    if not questions:
        return Evaluation(signature, [], skipped)
    rows = measure_suggestions(judge, questions, progress)
    columns = {metric: [100 * row[metric] for row in rows] for metric in rows[0]}
    means = resampled_means(columns, units_of(questions))
    figures = {model_in(judge.signature): {m: estimate(samples) for m, samples in means.items()}}
    section = Section("suggestions, in per cent", {"questions": len(questions)}, figures)
    return Evaluation(signature, [section], skipped)
