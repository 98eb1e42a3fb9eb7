"""The Python API, which the commands wrap."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from kb.errors import FoilscoreError
from scorer.bank import bank_of_records
from scorer.judging.judge import Judge, named_measures
from scorer.question import Bank, Question
from scorer.records.exam import Exam
from scorer.records.review import Judgement, Report, Review
from scorer.rules import Checker
from scorer.rules.checker import Names

if TYPE_CHECKING:
    from scorer.suggest import Suggester


class Scorer:
    """Judges distractors against a knowledge base. Make one and keep it; threads may share it.

    `kb` is a folder from `kb-build`, or "core"; by default the user's KB, else the core one.
    `model` is "full", "paper" or a file from `score-train`. `models` is a folder for the language
    models, in place of the cache; they are fetched if missing, unless `offline` forbids it.
    """

    def __init__(
        self,
        kb: str | Path | None = None,
        model: str | Path = "full",
        models: str | Path | None = None,
        offline: bool = False,
    ) -> None:
        self._judge = Judge.open(kb, model, models, offline)
        self.kb = self._judge.kb
        self.signature = self._judge.signature

    def score(
        self, stem: str, answer: str, distractors: Sequence[str], document: str | None = None
    ) -> Review:
        """One question's scores and findings."""
        listed = distractors if isinstance(distractors, str) else list(distractors)
        record = {"stem": stem, "answer": answer, "distractors": listed, "document": document}
        bank = bank_of_records([record])
        if bank.skipped:
            raise FoilscoreError(bank.skipped[0].why)
        return self.review(bank).questions[0]

    def compare(self, one: str, other: str) -> dict[str, float | None]:
        """The paper's eight measures for two terms; None where a resource does not know one."""
        with self._judge.lock:
            (case,) = self._judge.cases([Question("", one, (other,))])
        return named_measures(case.measures[0].tolist())

    def judge(self, questions: Iterable[Question], progress: bool = False) -> list[list[Judgement]]:
        """Each question's scores, without the work of finding its flaws."""
        return self._judge.judge(list(questions), progress)

    def review(
        self,
        questions: Bank | Iterable[Question],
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
        bank = questions if isinstance(questions, Bank) else Bank(list(questions))
        checker = Checker(self.kb, select, ignore, accepted)
        reviews = []
        for place, (case, judgements) in enumerate(self._judge.judged(bank.questions, progress)):
            review = Review(case.question, judgements)
            review.responses = exam.items[place] if exam else None
            review.findings = checker.check(review, [case.answer], case.candidates)
            reviews.append(review)
        if suggest:
            with self._judge.lock:
                suggested = self._suggester.suggest(bank.questions, suggest, progress)
            for review, suggestions in zip(reviews, suggested, strict=True):
                review.suggestions = suggestions
        reliability = exam.reliability if exam else None
        return Report(
            self.signature, reviews, bank.skipped, reliability, checker.check_bank(reviews)
        )

    @cached_property
    def _suggester(self) -> "Suggester":
        from scorer.suggest import Suggester

        return Suggester(self._judge)
