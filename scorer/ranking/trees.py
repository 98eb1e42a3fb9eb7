"""The `full` ranker: the reader's log-odds, added to those of boosted trees over the features."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self

import numpy as np

from scorer.question import Question
from scorer.ranking import head, reader
from scorer.ranking.features import Columns, Features, texts_to_encode
from scorer.ranking.forest import NODE, Forest
from scorer.ranking.head import Head
from scorer.ranking.protocol import Started, Verdicts, chance
from scorer.ranking.reader import Reader
from scorer.records.case import Case, Table
from scorer.runtime.encoder import Encodings
from scorer.runtime.stack import Arrays

FORMAT = 2
SOUNDNESS = 10  # appeal counts by this power of the chance that an option is an examiner's
JOB_QUESTIONS = 12  # that the networks take at a time


@dataclass(frozen=True)
class TreeRanker:
    """`slopes` and `appeal` hold a weight for each feature, and then an intercept."""

    head: Head
    reader: Reader | None  # format 1 has none, and runs the encoder in float32
    features: list[str]
    forest: Forest
    slopes: Table  # the part of the log-odds that is linear
    appeal: Table  # what draws people to one sound option more than to another

    kind: ClassVar[Literal["trees"]] = "trees"
    demotes_overlaps: ClassVar[bool] = True

    @classmethod
    def blank(cls, head: Head, reader: Reader, features: list[str]) -> Self:
        """One that describes candidates, but has yet to learn to weigh them."""
        forest, none = Forest(np.empty(0, NODE), np.empty(0, np.int32)), np.zeros(len(features) + 1)
        return cls(head, reader, features, forest, none, none)

    @classmethod
    def read(cls, stored: Arrays) -> Self:
        def part(prefix: str) -> Arrays:
            return {n.removeprefix(prefix): stored[n] for n in stored if n.startswith(prefix)}

        features, weights = stored["features"].tolist(), part("reader.")
        none = np.zeros(len(features) + 1)
        ranker = cls(
            Head(part("head.")),
            Reader(weights) if weights else None,
            features,
            Forest(stored["nodes"].astype(NODE), stored["roots"]),
            np.append(stored.get("slopes", none[1:]), stored["intercept"]),
            stored.get("appeal", none),
        )
        # A fault shows now, not in the middle of a bank.
        ranker.head.check()
        ranker.weigh(dict.fromkeys([*features, "spoilt"], np.zeros(1)))
        return ranker

    def dump(self) -> bytes:
        arrays: dict[str, Any] = {
            "format": FORMAT,
            "features": self.features,
            "nodes": self.forest.nodes,
            "roots": self.forest.roots,
            "slopes": self.slopes[:-1],
            "intercept": self.slopes[-1],
            "appeal": self.appeal,
        }
        for part, network in {"head": self.head, "reader": self.reader}.items():
            arrays |= {f"{part}.{n}": w for n, w in (network.weights if network else {}).items()}
        file = io.BytesIO()
        np.savez(file, **arrays)  # packing would save a tenth, and slow every start
        return file.getvalue()

    @property
    def int8(self) -> bool:
        return self.reader is not None

    def start(self, questions: Sequence[Question], features: Features) -> Started:
        texts = [texts_to_encode([question]) for question in questions if question.distractors]
        encodings = features.encoder.start(text for own in texts for text in own)
        return [
            features.encoder.threads.submit(self._run, texts[i : i + JOB_QUESTIONS], encodings)
            for i in range(0, len(texts), JOB_QUESTIONS)
        ]

    def describe(self, cases: Sequence[Case], features: Features, started: Started) -> Columns:
        columns = features.columns(cases, self.features)
        jobs = [job.result() for job in started]
        columns |= {name: np.concatenate([job[name] for job in jobs]) for name in jobs[0]}
        # A batch's shape can move the last bits of a matrix product; a tree must not see that.
        return {name: column.round(6) for name, column in columns.items()}

    def weigh(self, columns: Columns) -> Verdicts:
        """Appeal counts only as far as an option is sound: a piece of the stem appeals too."""
        fit = self.fit(columns)
        log_odds = fit + chance(fit) ** SOUNDNESS * _linear(self.table(columns), self.appeal)
        return Verdicts(log_odds, chance(columns["spoilt"]) if self.reader else np.zeros(len(fit)))

    def fit(self, columns: Columns) -> Table:
        """The log-odds that an examiner wrote the candidate for this question."""
        table = self.table(columns)
        return _linear(table, self.slopes) + self.forest.total(table)

    def table(self, columns: Columns) -> Table:
        return np.column_stack([columns[name] for name in self.features])

    def _run(self, texts: Sequence[Sequence[str]], encodings: Encodings) -> Columns:
        questions = [[encodings[text] for text in own] for own in texts]
        columns = dict(zip(head.OUTPUTS, self.head.compare(questions).T, strict=True))
        if self.reader:
            columns.update(zip(reader.OUTPUTS, self.reader.read(questions).T, strict=True))
            columns["astray"] = np.logaddexp(0, columns["astray"])  # a cost, and never a gain
        return columns


def _linear(table: Table, weights: Table) -> Table:
    return np.asarray((np.nan_to_num(table) * weights[:-1]).sum(axis=1) + weights[-1])
