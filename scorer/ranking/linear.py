"""The paper's ranker: a weight for each measure, one set for entities and one for the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from scorer.ranking.features import FEATURES
from scorer.records.case import Case, Ground, Table
from scorer.records.review import MEASURES

AnswerKind = Literal["entities", "chunks"]
INPUTS = (*MEASURES, *(f"{name}_unknown" for name in MEASURES))
_LOGGED = {"gloss_overlap": 1.0, "jcn": 0.1, "esa": 3.0}  # heavy-tailed, and each one's scale


def answer_kind(case: Case) -> AnswerKind:
    return "entities" if case.answer.name_type else "chunks"


def inputs(measures: Table, typical_esa: float) -> Table:
    """The `INPUTS`: each measure, 0 where it is unknown, and then whether it is."""
    values = np.nan_to_num(measures)
    values[:, MEASURES.index("esa")] /= typical_esa
    for name, scale in _LOGGED.items():
        column = MEASURES.index(name)
        values[:, column] = np.log1p(values[:, column] / scale)
    return np.hstack([values, np.isnan(measures)])


@dataclass(frozen=True)
class Weights:
    """The log-odds are the intercept plus each input's weighted distance from its mean."""

    weights: dict[str, float]
    means: dict[str, float]
    intercept: float


@dataclass(frozen=True)
class LinearRanker:
    models: dict[AnswerKind, Weights]

    def weigh(self, cases: Sequence[Case], typical_esa: float) -> dict[Ground, Table]:
        """Each candidate's log-odds, split by ground."""
        shares, intercepts = [], []
        for case in cases:
            model = self.models[answer_kind(case)]
            centred = inputs(case.measures, typical_esa) - [model.means[name] for name in INPUTS]
            shares.append(centred * [model.weights[name] for name in INPUTS])
            intercepts += [model.intercept] * len(centred)
        grounds: dict[Ground, Table] = {"setting": np.array(intercepts)}
        for name, column in zip(INPUTS, np.concatenate(shares).T, strict=True):
            ground = FEATURES[name.removesuffix("_unknown")]
            grounds[ground] = grounds.get(ground, 0) + column
        return grounds
