"""The Python API, which the commands wrap."""

import os
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kb.errors import FoilscoreError
from kb.store import KnowledgeBase
from scorer.bank import bank_of_records
from scorer.judging.judge import Judge
from scorer.judging.judgements import named_measures
from scorer.question import Bank, Question
from scorer.records.exam import Exam, ItemStats
from scorer.records.review import Judgement, Report, Review
from scorer.rules import Checker, gravest_first, without_accepted
from scorer.rules.checker import Names
from scorer.rules.survey import Survey

if TYPE_CHECKING:
    from scorer.suggest import Suggester

Questions = Bank | Iterable[Question] | Iterable[Mapping[str, Any]] | Mapping[str, Any]
_Location = str | Path | None
_Asked = tuple[Question, ItemStats | None]


class Scorer:
    """Judges distractors against a knowledge base. Make one and keep it; threads may share it.

    `kb` is a folder from `kb-build`, or "core"; by default the user's KB, else the core one.
    `model` is "full", "paper" or a file from `score-train`. `models` is a folder for the language
    models, in place of the cache; they are fetched if missing, unless `offline` forbids it.
    """

    def __init__(
        self,
        kb: _Location = None,
        model: str | Path = "full",
        models: _Location = None,
        offline: bool = False,
    ) -> None:
        self._judges = {os.getpid(): Judge.open(kb, model, models, offline)}
        self._arguments = (_anchored(kb, "core"), _anchored(model, "full", "paper"))
        self._fetching = (_anchored(models), offline)
        self.signature = self._judge.signature

    def __reduce__(self) -> tuple[object, ...]:
        """Pickled as its arguments. The signature is there for caches that hash the pickle."""
        return _reopened, (self.signature, *self._arguments, *self._fetching)

    @property
    def _judge(self) -> Judge:
        """A forked process has lost its parent's threads and may not use its database.

        It opens its own, and keeps the parent's, whose destructors would wait for those threads.
        """
        if (process := os.getpid()) not in self._judges:
            self._judges[process] = Judge.open(*self._arguments, *self._fetching)
        return self._judges[process]

    @property
    def kb(self) -> KnowledgeBase:
        return self._judge.kb

    def score(
        self, stem: str, answer: str, distractors: Sequence[str], document: str | None = None
    ) -> Review:
        """One question's scores and findings."""
        record = {"stem": stem, "answer": answer, "distractors": distractors}
        bank = bank_of_records([record], document=document)
        if bank.skipped:
            raise FoilscoreError(bank.skipped[0].why)
        return self.review(bank).questions[0]

    def compare(self, one: str, other: str) -> dict[str, float | None]:
        """The paper's eight measures for two terms; None where a resource does not know one."""
        with self._judge.lock:
            (case,) = self._judge.cases([Question("", one, (other,))])
        return named_measures(case.measures[0].tolist())

    def judge(self, questions: Questions, progress: bool = False) -> list[list[Judgement]]:
        """Each question's scores, without the work of finding its flaws.

        The questions may be dictionaries in any of the JSON shapes, or one of parallel columns.
        """
        return self._judge.judge(_bank_of(questions).questions, progress)

    def review(
        self,
        questions: Questions,
        *,
        select: Names = None,
        ignore: Names = None,
        accepted: Collection[str] | None = None,
        suggest: int = 0,
        exam: Exam | None = None,
        progress: bool = False,
    ) -> Report:
        """Scores and findings for a bank, with `suggest` new distractors for each question.

        `select` and `ignore` name rules or severities, `accepted` holds the findings to leave out
        (`rules.read_accepted`), and `exam` the learners' answers (`responses.read_responses`).
        """
        bank, reviewer = _bank_of(questions), self.reviewer(select=select, ignore=ignore)
        report = reviewer.review(bank, exam=exam, accepted=accepted, progress=progress)
        if suggest:
            reviewer.add_suggestions(report.questions, bank, suggest, progress)
        return report

    def reviewer(self, *, select: Names = None, ignore: Names = None) -> "Reviewer":
        """For a bank that is reviewed again after each edit."""
        return Reviewer(self._judge, Checker(self._judge.overlap, select, ignore))


class Reviewer:
    """Remembers what it found in each question, so that only new or edited ones take time."""

    def __init__(self, judge: Judge, checker: Checker) -> None:
        self._judge, self._checker = judge, checker
        self._known: dict[_Asked, Review] = {}
        self._survey = Survey(judge.kb.wordnet, self._encode, judge.entailment)

    def review(
        self,
        bank: Bank,
        *,
        exam: Exam | None = None,
        accepted: Collection[str] | None = None,
        progress: bool = False,
        on_progress: Callable[[int, int], object] = lambda done, total: None,
    ) -> Report:
        """A report of its own: no later call changes it. `on_progress` counts the new questions."""
        figures = exam.items if exam else [None] * len(bank.questions)
        asked = list(zip(bank.questions, figures, strict=True))
        self._learn(asked, progress, on_progress)
        reviews = [replace(self._known[each]) for each in asked]
        across = self._checker.check_across(self._survey.of(bank.questions))
        for review, clashes in zip(reviews, across, strict=True):
            review.findings = gravest_first(review.findings + clashes)
        reliability = exam.reliability if exam else None
        findings = self._checker.check_bank(reviews)
        report = Report(self._judge.signature, reviews, bank.skipped, reliability, findings)
        return without_accepted(report, accepted) if accepted else report

    def suggest(self, bank: Bank, place: int, count: int) -> Review:
        """The review of one of the bank's questions, with new distractors for it."""
        asked = bank.questions[place], None
        self._learn([asked], False, lambda done, total: None)
        review = replace(self._known[asked])
        self.add_suggestions([review], bank, count)
        return review

    def add_suggestions(
        self, reviews: Sequence[Review], bank: Bank, count: int, progress: bool = False
    ) -> None:
        """The reviews are of the bank's questions, or of some of them."""
        with self._judge.lock:
            _suggester(self._judge).add_to(reviews, bank.questions, count, progress)

    def _encode(self, texts: Iterable[str]) -> Mapping[str, Any]:
        with self._judge.lock:
            return self._judge.encoder.encode(texts)

    def _learn(
        self, asked: Sequence[_Asked], progress: bool, on_progress: Callable[[int, int], object]
    ) -> None:
        new = [each for each in dict.fromkeys(asked) if each not in self._known]
        judged = self._judge.judged([question for question, _ in new], progress)
        for done, (each, (case, judgements)) in enumerate(zip(new, judged, strict=True), 1):
            review = Review(each[0], judgements, responses=each[1])
            with self._judge.lock:
                review.findings = self._checker.check(review, case.answers, case.candidates)
            self._known[each] = review
            on_progress(done, len(new))


@lru_cache(maxsize=1)
def _suggester(judge: Judge) -> "Suggester":
    from scorer.suggest import Suggester

    return Suggester(judge)


@lru_cache(maxsize=4)
def _reopened(
    signature: str, kb: _Location, model: str, models: _Location, offline: bool
) -> Scorer:
    """A worker that is sent the same scorer with each task loads it once."""
    return Scorer(kb, model, models, offline)


def _anchored(path: _Location, *names: str) -> Any:
    """A path that holds in any working folder. A built-in's name stays as it is."""
    return path if path is None or path in names else str(Path(path).resolve())


def _bank_of(questions: Questions) -> Bank:
    """A dictionary that is no question is refused: to skip it would shift the results."""
    if isinstance(questions, Bank):
        return questions
    if isinstance(questions, str | Path):
        raise FoilscoreError("expected questions, not a text. Read a file with read_bank(path).")
    bank = bank_of_records(questions, need_distractors=False)
    if bank.skipped:
        raise FoilscoreError(f"{bank.skipped[0].where}: {bank.skipped[0].why}")
    return bank
