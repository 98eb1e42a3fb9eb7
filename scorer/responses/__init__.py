"""After the exam: what learners' answers say of the questions."""

from pathlib import Path

from kb.errors import FoilscoreError
from scorer.question import Bank
from scorer.records.exam import Exam

__all__ = ["Exam", "read_responses"]


def read_responses(path: str | Path, bank: Bank) -> Exam:
    """Analyse a CSV or XLSX file of learners' answers, or of counts per option."""
    # Every review imports this package for its results, and needs none of the readers.
    from scorer.bank.formats import read_sheets
    from scorer.responses import counts, learners
    from scorer.responses.finder import Finder

    if not bank.questions:
        raise FoilscoreError(f"{path}: the bank has no multiple-choice question to match it with.")
    finder, errors = Finder(bank), []
    for sheet in sorted(read_sheets(path), key=lambda sheet: -len(sheet.rows)):
        if sheet.rows:
            try:
                return counts.read(sheet, finder) or learners.read(sheet, finder)
            except FoilscoreError as error:  # another sheet may be the one
                errors.append(error)
    raise errors[0] if errors else FoilscoreError(f"{path}: holds no responses. Export it again.")
