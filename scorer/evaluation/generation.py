"""How often generated distractors are the ones that a question's author wrote."""

from collections.abc import Iterable, Sequence
from math import log2

from scorer.judging.judge import Judge
from scorer.question import Question
from scorer.records.review import Review
from scorer.suggest import Suggester
from scorer.text.levelling import level

DEPTH = 10
METRICS = ("P@1", "F1@3", "MRR", "NDCG@10", "strict NDCG@10")


def measure_suggestions(
    judge: Judge, questions: Sequence[Question], progress: bool = False
) -> list[dict[str, float]]:
    """Each question's `METRICS`, for suggestions made from its stem and answer alone."""
    reviews = [Review(Question(question.stem, question.answer), []) for question in questions]
    with judge.lock:
        Suggester(judge).add_to(reviews, (), DEPTH, progress)
    return [
        match_metrics([each.text for each in review.suggestions or ()], question.distractors)
        for question, review in zip(questions, reviews, strict=True)
    ]


def match_metrics(generated: Sequence[str], real: Iterable[str]) -> dict[str, float]:
    """`METRICS` in 0..1 for one ranked list. Case, articles and final stops do not count.

    NDCG@10 is computed as CDGP (Chiang et al. 2022) computes it: the second place is not
    discounted, and the ideal list holds only the hits that were found. The strict one is the
    textbook's, whose ideal list holds every real distractor.
    """
    wanted = {level(text).lower() for text in real}
    texts = [level(text).lower() for text in generated[:DEPTH]]
    ranks = sorted(texts.index(text) + 1 for text in wanted if text in texts)
    if not ranks:
        return dict.fromkeys(METRICS, 0.0)

    def lenient(places: Iterable[int]) -> float:
        return sum(1 / log2(max(place, 2)) for place in places)

    def strict(places: Iterable[int]) -> float:
        return sum(1 / log2(place + 1) for place in places)

    values = (
        float(ranks[0] == 1),
        2 * sum(rank <= 3 for rank in ranks) / (3 + len(wanted)),
        1 / ranks[0],
        lenient(ranks) / lenient(range(1, len(ranks) + 1)),
        strict(ranks) / strict(range(1, min(len(wanted), DEPTH) + 1)),
    )
    return dict(zip(METRICS, values, strict=True))
