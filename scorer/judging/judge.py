"""From questions to scores: annotate, measure, rank, explain."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from importlib.metadata import version
from math import exp, isnan
from pathlib import Path
from threading import RLock

from kb.store import KnowledgeBase
from scorer import ranking
from scorer.annotate import Annotator
from scorer.annotate.parser import Parser
from scorer.judging.reasons import Reasons
from scorer.measures.paper import Measures
from scorer.overlap import Overlap
from scorer.question import Question
from scorer.ranking import LinearRanker
from scorer.ranking.features import Features, texts_to_encode
from scorer.ranking.features.head import Head
from scorer.ranking.features.siblings import Siblings
from scorer.records.case import Case, Ground, Table
from scorer.records.review import MEASURES, Judgement
from scorer.runtime import resources
from scorer.runtime.encoder import Encoder
from scorer.runtime.jit import LazyJit
from scorer.runtime.progress import progress_bar
from scorer.runtime.resources import Models
from scorer.text.judgeable import why_option_unjudgeable, why_unjudgeable

BATCH_OPTIONS = 1_000  # bounds the memory at work, and sets the pace of the progress bar
LONG_RUN = 3_000  # pairs; from here on, loading compiled code pays
OVERLAP_FACTOR = 0.1  # an option that is also right is a bad one, however well it fits

Tabulate = Callable[[Sequence[Case]], Table]
Weigh = Callable[[Sequence[Case]], dict[Ground, Table]]


class Judge:
    """`judge` and `judged` take `lock`. Threads that use its parts must hold it themselves."""

    def __init__(self, kb: KnowledgeBase, model: str | Path, models: Models) -> None:
        self.kb = kb
        self.ranker, model_name = ranking.load(model)
        self.signature = (
            f"foilscore:{version('foilscore')}|kb:{kb.signature}"
            f"|model:{model_name}|parser:{resources.PARSER}"
        )
        self.lock = RLock()
        self.measures = Measures(kb)
        self.siblings = Siblings(kb.wordnet)
        self.annotator = Annotator(kb, Parser(models.parser), self.measures)
        self.overlap = Overlap(kb)
        self._models = models
        self._features = Features(kb, self.measures, self.siblings)
        self._reasons = Reasons(kb, self.measures.types, self.siblings)

    @classmethod
    def open(
        cls,
        kb: str | Path | None = None,
        model: str | Path = "full",
        models: str | Path | None = None,
        offline: bool = False,
    ) -> "Judge":
        """The arguments are those of `Scorer`."""
        return cls(KnowledgeBase.open(kb), model, resources.fetch(models, offline))

    def judge(self, questions: Sequence[Question], progress: bool = False) -> list[list[Judgement]]:
        return [judgements for _, judgements in self.judged(questions, progress)]

    def judged(
        self, questions: Sequence[Question], progress: bool = False
    ) -> Iterator[tuple[Case, list[Judgement]]]:
        """Each question's annotation and scores, as they come, in bounded memory."""
        if sum(len(question.distractors) for question in questions) > LONG_RUN:
            LazyJit.expect_long_run()
        started = map(self.start, batches(questions))
        with progress_bar("Scoring", len(questions), progress) as bar:
            finish = next(started, None)
            while finish:
                following = next(started, None)  # encodes while this batch is measured
                with self.lock:
                    judged = finish()
                yield from judged
                bar.update(len(judged))
                finish = following

    @cached_property
    def encoder(self) -> Encoder:
        return Encoder(self._models.encoder)

    def cases(self, questions: Sequence[Question]) -> list[Case]:
        """Each question annotated, with the eight measures of each distractor."""
        return [
            Case(question, terms[0], terms[1:], self.measures.compare(terms[0], terms[1:]))
            for question, terms in zip(questions, self.annotator.annotate(questions), strict=True)
        ]

    def features(self, questions: Sequence[Question], head: Head) -> Tabulate:
        """Set the encoder to work. The function returned makes the table for their cases."""
        vectors = self.encoder.start(texts_to_encode(questions))
        return lambda cases: self._features.table(cases, self.encoder, vectors, head)

    def start(
        self, questions: Sequence[Question]
    ) -> Callable[[], list[tuple[Case, list[Judgement]]]]:
        """Set the encoder to work on the other cores. The function returned does the rest."""
        weigh = self._weigher(questions)

        def finish() -> list[tuple[Case, list[Judgement]]]:
            cases = self.cases(questions)
            grounds = weigh(cases) if any(case.candidates for case in cases) else {}
            columns = (column.tolist() for column in grounds.values())
            rows = (dict(zip(grounds, row, strict=True)) for row in zip(*columns, strict=True))
            return [
                (case, self._judgements(case, [next(rows) for _ in case.candidates]))
                for case in cases
            ]

        return finish

    def _weigher(self, questions: Sequence[Question]) -> Weigh:
        ranker = self.ranker
        if isinstance(ranker, LinearRanker):
            return lambda cases: ranker.weigh(cases, self.measures.esa.typical)
        tabulate = self.features(questions, ranker.head)
        return lambda cases: ranker.weigh(tabulate(cases))

    def _judgements(self, case: Case, grounds: list[dict[Ground, float]]) -> list[Judgement]:
        stem, obstacle = case.question.stem, why_unjudgeable(case.question)
        rows = zip(
            case.question.distractors, case.candidates, case.measures.tolist(), grounds, strict=True
        )
        judgements = []
        for text, term, values, weights in rows:
            if why := obstacle or why_option_unjudgeable(text, stem):
                reason = obstacle or f"the option {why}"
                judgements.append(Judgement(text, None, reason, dict.fromkeys(MEASURES)))
                continue
            score = 1 / (1 + exp(-max(sum(weights.values()), -50)))
            is_paper = isinstance(self.ranker, LinearRanker)  # which has no such rule
            if overlap := not is_paper and self.overlap.between(term, case.answer, stem):
                score, reason = score * OVERLAP_FACTOR, f"may be right too: {overlap}"
            else:
                reason = self._reasons.explain(case.answer, term, weights, stem)
            judgements.append(Judgement(text, round(score, 4), reason, named_measures(values)))
        return judgements


def batches(questions: Iterable[Question]) -> Iterator[list[Question]]:
    batch: list[Question] = []
    options = 0
    for question in questions:
        batch.append(question)
        options += 1 + len(question.distractors)
        if options >= BATCH_OPTIONS:
            yield batch
            batch, options = [], 0
    if batch:
        yield batch


def named_measures(values: Sequence[float]) -> dict[str, float | None]:
    """A row of `Case.measures` as reports show it."""
    pairs = zip(MEASURES, values, strict=True)
    return {name: None if isnan(value) else round(value, 4) for name, value in pairs}
