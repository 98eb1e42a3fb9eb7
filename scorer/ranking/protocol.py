"""What every ranker does, and the running of its networks beside the rest of the work."""

from collections.abc import Sequence
from concurrent.futures import Future
from typing import Literal, NamedTuple, Protocol

import numpy as np

from scorer.question import Question
from scorer.ranking.features import Columns, Features
from scorer.records.case import Case, Table

Started = Sequence[Future[Columns]]  # the networks' outputs, for the questions in order


def chance(log_odds: Table) -> Table:
    """SciPy's `expit`, without the time that importing it takes."""
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)


class Verdicts(NamedTuple):
    """For each candidate."""

    log_odds: Table  # that it is a good distractor, were it sound
    spoilt: Table  # the chance that it is a spoilt copy of the key


class Ranker(Protocol):
    @property
    def kind(self) -> Literal["linear", "trees"]: ...

    @property
    def int8(self) -> bool:
        """Whether it expects the encoder to run in int8."""

    @property
    def demotes_overlaps(self) -> bool:
        """Whether an option that is right too scores low. The paper has no such rule."""

    def start(self, questions: Sequence[Question], features: Features) -> Started:
        """Set its networks to work on the other cores."""

    def describe(self, cases: Sequence[Case], features: Features, started: Started) -> Columns:
        """All that it decides on."""

    def weigh(self, columns: Columns) -> Verdicts: ...

    def dump(self) -> bytes:
        """Its file, which holds numbers only, and all that it learned."""
