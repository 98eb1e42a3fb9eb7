"""The paper's ranker: a weight for each measure, one set for entities and one for the rest."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, ClassVar, Literal, Self

import numpy as np

from scorer.question import Question
from scorer.ranking.features import Columns, Features
from scorer.ranking.protocol import Started, Verdicts
from scorer.records.case import Case, Table
from scorer.records.review import MEASURES

FORMAT = 1
AnswerKind = Literal["entities", "chunks"]
INPUTS = (*MEASURES, *(f"{name}_unknown" for name in MEASURES))
_LOGGED = {"gloss_overlap": 1.0, "jcn": 0.1, "esa": 3.0}  # heavy-tailed, and each one's scale


def inputs(columns: Columns) -> Table:
    """The `INPUTS`: each measure, 0 where it is unknown, and then whether it is."""
    measures = np.column_stack([columns[name] for name in MEASURES])
    values = np.nan_to_num(measures)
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

    @classmethod
    def read(cls, stored: Any) -> Self:
        weights, means = (
            {n: float(stored[key][n]) for n in INPUTS} for key in ("weights", "means")
        )
        return cls(weights, means, float(stored["intercept"]))

    def log_odds(self, table: Table) -> Table:
        weights, means = (
            [values[name] for name in INPUTS] for values in (self.weights, self.means)
        )
        return np.asarray(((table - means) * weights).sum(axis=1) + self.intercept)


@dataclass(frozen=True)
class LinearRanker:
    models: dict[AnswerKind, Weights]

    kind: ClassVar[Literal["linear"]] = "linear"
    int8: ClassVar[bool] = True
    demotes_overlaps: ClassVar[bool] = False

    @classmethod
    def read(cls, stored: Any) -> Self:
        entities, chunks = (Weights.read(stored["models"][kind]) for kind in ("entities", "chunks"))
        return cls({"entities": entities, "chunks": chunks})

    def dump(self) -> bytes:
        return f"{json.dumps({'format': FORMAT, **asdict(self)}, indent=2)}\n".encode()

    def start(self, questions: Sequence[Question], features: Features) -> Started:
        return ()

    def describe(self, cases: Sequence[Case], features: Features, started: Started) -> Columns:
        named = [bool(case.answer.name_type) for case in cases for _ in case.candidates]
        return features.columns(cases, MEASURES) | {"is_entity": np.array(named, float)}

    def weigh(self, columns: Columns) -> Verdicts:
        entities, chunks = (model.log_odds(inputs(columns)) for model in self.models.values())
        return Verdicts(np.where(columns["is_entity"], entities, chunks), np.zeros(len(chunks)))
