"""Fits a ranker to a user's own bank."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from kb.errors import FoilscoreError
from scorer.judging.judge import Judge
from scorer.question import Question
from scorer.ranking import Ranker
from scorer.training import fit
from scorer.training.examples import Example, examples_of, percentile, r_precision, stacked
from scorer.training.pools import draw_pools

FEWEST_QUESTIONS = 20
NEGATIVES = 17
HELD_OUT = 0.25


# Each takes the ranker to start from, the examples to learn from, and those held out.
_FITTERS: dict[str, Callable[[Any, list[Example], list[Example]], Ranker]] = {
    "trees": lambda base, learned, held: fit.calibrated(
        fit.adapted(base, stacked(learned)), stacked(held)
    ),
    "linear": lambda base, learned, held: fit.fit_paper(learned),
}


@dataclass(frozen=True)
class Training:
    """R-precision is that of the questions held out, among drawn candidates."""

    ranker: Ranker
    learned_from: int
    held_out: int
    r_precision_before: float
    r_precision_after: float


def train(judge: Judge, questions: Iterable[Question], progress: bool = False) -> Training:
    """A ranker of the judge's own kind: its trees with more added, or the paper's SVM afresh."""
    base = judge.ranker
    pools = draw_pools(questions, judge.annotator.parser, NEGATIVES, progress)
    if len(pools) < FEWEST_QUESTIONS:
        raise FoilscoreError(
            f"only {len(pools)} of the questions can be learned from. Give {FEWEST_QUESTIONS} or "
            "more in English, with distractors that differ from question to question."
        )
    examples = examples_of(judge, base, sorted(pools, key=percentile), progress)
    cut = round(len(examples) * HELD_OUT)
    held, learned = examples[:cut], examples[cut:]
    ranker = _FITTERS[base.kind](base, learned, held)
    before, after = (r_precision(each, held) for each in (base, ranker))
    return Training(ranker, len(learned), len(held), before, after)
