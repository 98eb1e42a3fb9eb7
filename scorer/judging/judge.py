"""From questions to scores: annotate, measure, rank, explain."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from threading import RLock
from typing import NamedTuple, Self

import numpy as np

from kb.backed import with_core
from kb.store import KnowledgeBase
from scorer import ranking
from scorer.annotate import Annotator
from scorer.annotate.parser import Parser
from scorer.judging.judgements import Judgements
from scorer.judging.reasons import Reasons
from scorer.judging.signature import signature_of
from scorer.measures.paper import Measures
from scorer.overlap import Annotated, Overlap
from scorer.overlap.relation import Relation
from scorer.question import Question
from scorer.ranking.features import Columns, Features
from scorer.ranking.protocol import Ranker, Started
from scorer.records.case import Case
from scorer.records.review import Judgement
from scorer.runtime.encoder import Encoder
from scorer.runtime.entailment import Entailment
from scorer.runtime.jit import LazyJit
from scorer.runtime.progress import progress_bar
from scorer.runtime.resources import Models

BATCH_OPTIONS = 1_000  # bounds the memory at work, and sets the pace of the progress bar
LONG_RUN = 3_000  # pairs; from here on, loading compiled code pays

Judged = tuple[Case, list[Judgement]]


class Underway(NamedTuple):
    """Questions on which the ranker's networks are at work."""

    questions: list[Question]
    by_key: list[Question]  # each question once for each of its keys
    started: Started


class Judge:
    """`judge` and `judged` take `lock`. Threads that use its parts must hold it themselves."""

    def __init__(self, kb: KnowledgeBase, model: str | Path, models: Models) -> None:
        self.kb = kb = with_core(kb)
        self.models = models
        self.ranker, model_name = ranking.load(model)
        self.signature = signature_of(kb, model_name)
        self.lock = RLock()
        self.measures = Measures(kb)
        self.annotator = Annotator(kb, Parser(models.parser), self.measures)
        self.features = Features(kb, self.measures, models, self.ranker.int8)
        self.entailment = Entailment(models)
        self.overlap = Overlap(kb, lambda texts: self.encoder.encode(texts), self.entailment)
        self._judgements = Judgements(
            self.overlap.senses, Reasons(kb, self.measures.types, self.overlap.senses)
        )
        self._pairs = 0

    @classmethod
    def open(
        cls,
        kb: str | Path | None = None,
        model: str | Path = "full",
        models: str | Path | None = None,
        offline: bool = False,
    ) -> Self:
        """The arguments are those of `Scorer`."""
        return cls(KnowledgeBase.open(kb), model, Models(models, offline))

    @property
    def encoder(self) -> Encoder:
        return self.features.encoder

    def judge(self, questions: Sequence[Question], progress: bool = False) -> list[list[Judgement]]:
        return [judgements for _, judgements in self.judged(questions, progress)]

    def judged(self, questions: Sequence[Question], progress: bool = False) -> Iterator[Judged]:
        """Each question's annotation and scores, as they come, in bounded memory."""
        with progress_bar("Scoring", len(questions), progress) as bar:
            for batch in self._batches(questions, self.ranker):
                with self.lock:
                    judged = list(self._finish(batch))
                yield from judged
                bar.update(len(judged))

    def described(
        self, questions: Sequence[Question], ranker: Ranker
    ) -> Iterator[tuple[list[Case], Columns]]:
        """What `ranker` would decide on, in batches, for questions with one key and distractors."""
        for batch in self._batches(questions, ranker):
            cases = self.cases(batch.questions)
            yield cases, ranker.describe(cases, self.features, batch.started)

    def cases(self, questions: Sequence[Question]) -> list[Case]:
        """Each question annotated, with the eight measures of each distractor and its first key."""
        return [
            Case(question, terms[:1], terms[1:], self.measures.compare(terms[0], terms[1:]))
            for question, terms in zip(questions, self.annotator.annotate(questions), strict=True)
        ]

    def _batches(self, questions: Sequence[Question], ranker: Ranker) -> Iterator[Underway]:
        """The networks run one batch ahead of the measures."""
        self._pairs += sum(len(question.distractors) for question in questions)
        if self._pairs > LONG_RUN:
            LazyJit.expect_long_run()
        waiting: list[Underway] = []
        for some in _in_batches(questions):
            by_key = [each for question in some for each in _by_key(question)]
            with self.lock:
                waiting.append(Underway(some, by_key, ranker.start(by_key, self.features)))
            if len(waiting) > 1:
                yield waiting.pop(0)
        yield from waiting

    def _finish(self, batch: Underway) -> Iterator[Judged]:
        cases = self.cases(batch.by_key)
        verdicts = np.empty((0, 2))
        if any(case.candidates for case in cases):
            columns = self.ranker.describe(cases, self.features, batch.started)
            verdicts = np.column_stack(self.ranker.weigh(columns))
        ends = np.cumsum([len(case.candidates) for case in cases])
        parts = zip(cases, np.split(verdicts, ends[:-1]), strict=True)
        joined = []
        for question in batch.questions:
            own, tables = zip(*islice(parts, len(question.answers)), strict=True)
            case = replace(own[0], question=question, answers=[each.answer for each in own])
            joined.append((case, np.array(tables)))
        overlaps = self._overlaps([case for case, _ in joined])
        for (case, table), relations in zip(joined, overlaps, strict=True):
            yield case, self._judgements.on(case, table, relations)

    def _overlaps(self, cases: list[Case]) -> list[list[Relation | None]]:
        if not self.ranker.demotes_overlaps:
            return [[None] * len(case.candidates) for case in cases]
        batch = [Annotated(c.question, tuple(c.answers), tuple(c.candidates)) for c in cases]
        return self.overlap.with_keys(batch)


def _by_key(question: Question) -> list[Question]:
    if not question.more_answers:
        return [question]
    single = replace(question, key=None, more_answers=(), more_keys=())
    return [replace(single, answer=answer) for answer in question.answers]


def _in_batches(questions: Iterable[Question]) -> Iterator[list[Question]]:
    batch: list[Question] = []
    options = 0
    for question in questions:
        batch.append(question)
        options += len(question.answers) * (1 + len(question.distractors))
        if options >= BATCH_OPTIONS:
            yield batch
            batch, options = [], 0
    if batch:
        yield batch
