"""The review of a working copy, which follows its edits."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from scorer.api import Scorer
from scorer.bank.course import read_course
from scorer.editor.draft import Step
from scorer.editor.working_copy import WorkingCopy
from scorer.question import Bank, Question
from scorer.records.course import Course
from scorer.records.exam import Exam
from scorer.records.review import Finding, Report, Review
from scorer.responses import read_responses
from scorer.rules import RULES, entry, fingerprint, without_accepted

SUGGESTIONS = 4  # for a question


class LiveReview:
    """`indexes` gives, for each question of the report, its index in the working copy."""

    def __init__(self, copy: WorkingCopy, scorer: Scorer) -> None:
        self.copy, self._scorer, self._reviewer = copy, scorer, scorer.reviewer()
        self.course: Course | None = None
        self._exam: Exam | None = None
        self._suggested: dict[Question, Review] = {}

    def read_texts(self, paths: Sequence[Path]) -> None:
        self.course = read_course(paths) if paths else None
        self._reviewer, self._suggested = self._scorer.reviewer(), {}  # all they know is outdated

    def read_responses(self, paths: Sequence[Path]) -> None:
        """The last of `paths` counts."""
        self._exam = None  # if the bank has changed and they no longer fit it
        self._exam = read_responses(paths[-1], self.copy.file.bank) if paths else None

    def start(self, on_progress: Callable[[int, int], object]) -> None:
        """Review the bank as it was last read."""
        # A saved edit moves the lines below it, which must not make their questions seem new.
        self._originals = [
            replace(question, where="", document=question.document or self.course)
            for question in self.copy.originals
        ]
        self.update(on_progress)

    def update(self, on_progress: Callable[[int, int], object] = lambda done, total: None) -> None:
        """Follow the latest step."""
        edits = self.copy.edits
        kept = {
            index: edits[index].applied_to(question) if index in edits else question
            for index, question in enumerate(self._originals)
            if index not in edits or not edits[index].dropped
        }
        bank = Bank(list(kept.values()), self.copy.file.bank.skipped)
        exam = self._exam and replace(
            self._exam,
            items=[
                self._exam.items[index] if _same_choice(question, self._originals[index]) else None
                for index, question in kept.items()
            ],
        )
        self._whole = self._reviewer.review(bank, exam=exam, on_progress=on_progress)
        self._bank, self.indexes = bank, list(kept)
        marks = self.copy.accepted.fingerprints
        self.report: Report = without_accepted(self._whole, marks) if marks else self._whole

    def accepted_counts(self) -> list[int]:
        """How many findings each question of the report is shown without."""
        pairs = zip(self._whole.questions, self.report.questions, strict=True)
        return [len(whole.findings) - len(shown.findings) for whole, shown in pairs]

    @property
    def accepted_on_bank(self) -> int:
        return len(self._whole.findings) - len(self.report.findings)

    def accept(self, index: int | None, rule: str | None, mark: str | None) -> Step | None:
        """Accept the finding whose fingerprint is `mark`, or else all of a rule's."""
        chosen = [
            (question, finding)
            for question, finding in self._findings(self.report, index)
            if finding.rule == rule and mark in (None, fingerprint(question, finding))
        ]
        if not (rule and chosen):
            return None
        return self._take(index, f"accepted “{RULES[rule].title}”", [entry(*c) for c in chosen])

    def restore(self, index: int | None) -> Step | None:
        """Show a question's accepted findings again; with no `index`, all the bank's."""
        lines = tuple(
            entry(*found)
            for found in self._findings(self._whole, index)
            if fingerprint(*found) in self.copy.accepted.fingerprints
        )
        return self._take(index, "accepted findings shown again", restore=lines) if lines else None

    def _take(
        self, index: int | None, label: str, accept: Sequence[str] = (), restore: Sequence[str] = ()
    ) -> Step:
        subject = "The whole bank" if index is None else f"Question {index + 1}"
        question = None if index is None else self.copy.identity(index)
        added, removed = tuple(dict.fromkeys(accept)), tuple(dict.fromkeys(restore))
        return self.copy.take(Step(f"{subject}: {label}", question, accept=added, restore=removed))

    def _findings(self, report: Report, index: int | None) -> list[tuple[Question | None, Finding]]:
        if index is None:
            return list(report.all_findings())
        review = report.questions[self.indexes.index(index)]
        return [(review.question, finding) for finding in review.findings]

    def suggesting(self, index: int) -> Callable[[], Review]:
        """The slow search for new distractors, which edits need not wait for."""
        bank, place = self._bank, self.indexes.index(index)
        review = self.report.questions[place]

        def suggested() -> Review:
            if review.question not in self._suggested:
                self._suggested[review.question] = self._reviewer.suggest(bank, place, SUGGESTIONS)
            return replace(self._suggested[review.question], findings=review.findings)

        return suggested


def _same_choice(question: Question, original: Question) -> bool:
    """Learners' answers say nothing of options that they never saw."""
    return (question.options, question.keys) == (original.options, original.keys)
