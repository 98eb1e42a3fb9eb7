"""A question, annotated and measured: what a ranker decides on."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scorer.question import Question
from scorer.records.term import Term

Table = NDArray[np.float64]  # a row for each candidate


@dataclass(frozen=True, slots=True)
class Case:
    question: Question
    answers: list[Term]  # one for each key
    candidates: list[Term]
    measures: Table  # columns as in review.MEASURES; with the first key

    @property
    def answer(self) -> Term:
        return self.answers[0]
