"""A question, annotated and measured: what a ranker decides on."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from scorer.question import Question
from scorer.records.term import Term

Table = NDArray[np.float64]  # a row for each candidate

# The kinds of evidence that a reason can name. The setting is the same for every candidate.
Ground = Literal[
    "likeness", "topic", "stem", "echo", "form", "words", "amount", "rarity", "setting"
]


@dataclass(frozen=True, slots=True)
class Case:
    question: Question
    answer: Term
    candidates: list[Term]
    measures: Table  # columns as in review.MEASURES
