"""A sheet with a row per learner. Nothing that could be a name is ever repeated from it."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from statistics import multimode

from kb.errors import FoilscoreError
from scorer.bank.naming import Naming, common_naming
from scorer.bank.sheets import Row, Sheet
from scorer.question import Bank, Question
from scorer.records.exam import UNMATCHED, Exam, Reliability
from scorer.responses.finder import Finder, choice_of, is_blank, title_of
from scorer.responses.matching import Column, Matching, match

_SUMMARIES = {
    "key",
    "answer key",
    "correct",
    "correct answer",
    "answer",
    "total",
    "mean",
    "average",
}
_UNFINISHED = {"In progress", "Never submitted", "Overdue", "Overall average"}  # Moodle's words
_ABSENT_AFTER = 5  # on a shorter test, a row of blanks may well be omissions
_MERE_LABELS = re.compile(r"[!-~]|\d\d|[A-Za-z1-9](?:[,;/] ?[A-Za-z1-9])+")  # cannot be a name
_DIGIT = re.compile(r"\d(?:[.,]0+)?")
_STRAYS = 0.05  # of the cells, which may name options in another way than the rest
_LISTED = 5

Choices = dict[int, int]  # by row number


def read(sheet: Sheet, bank: Bank) -> Exam:
    finder = Finder(bank)
    matching = match(sheet, finder)
    left_out = _not_learners(matching, finder)
    columns = [
        column._replace(rows=[row for row in column.rows if row.number not in left_out])
        for column in matching.columns
    ]
    cells = [Counter(row.cell(column.place) for row in column.rows) for column in columns]
    questions = [bank.questions[column.question] for column in columns]
    _refuse_marks(sheet, cells, questions)
    naming = "text" if _is_from_moodle(sheet) else _naming(cells, questions)
    usual = naming or _naming(cells, questions, _STRAYS)
    notes = list(_rows_left_out(sheet, left_out))
    choices: dict[int, Choices] = {}
    for column, texts, question in zip(columns, cells, questions, strict=True):
        own = naming or _naming([texts], [question])
        meaning = {cell: choice_of(cell, question, own) for cell in texts}
        meaning |= {c: choice_of(c, question, usual) for c in texts if meaning[c] == UNMATCHED}
        chosen = {row.number: meaning[row.cell(column.place)] for row in column.rows}
        unmatched = [row for row in column.rows if chosen[row.number] == UNMATCHED]
        is_usable = len(unmatched) <= sum(choice >= 0 for choice in chosen.values())
        if unmatched:
            fate = "counted as wrong" if is_usable else "so the column is left out"
            notes.append(f"{_unmatched(sheet, column, question, unmatched)}, {fate}")
        if chosen and is_usable:
            choices.setdefault(column.question, {}).update(chosen)
    if not choices:
        raise _nothing_usable(sheet, questions)
    notes += _columns_left_out(sheet, matching, left_out)
    notes += unanswered(bank, {column.question for column in columns})
    from scorer.responses.statistics import analyse  # NumPy, which an error need not wait for

    items, alpha, learners = analyse(bank.questions, choices)
    if alpha is None and len({len(chosen) for chosen in choices.values()} | {learners}) > 1:
        notes.append("no alpha: the learners were not all given the same questions")
    return Exam(items, Reliability(alpha, learners, len(choices), matching.by, tuple(notes)))


def unanswered(bank: Bank, answered: set[int]) -> Iterator[str]:
    missing = [title_of(q) for place, q in enumerate(bank.questions) if place not in answered]
    if missing:
        yield f"no responses for {_some(missing)}"


def _is_from_moodle(sheet: Sheet) -> bool:
    """Its download holds the options' texts, even where they are 2, 3 and 4."""
    header = sheet.rows[0].cells
    return "Response 1" in header and any(cell.startswith("Grade/") for cell in header)


def _naming(
    cells: list[Counter[str]], questions: list[Question], dissent: float = 0
) -> Naming | None:
    pairs = zip(cells, questions, strict=True)
    uses = ((cell, q.options, count) for texts, q in pairs for cell, count in texts.items())
    return common_naming(uses, dissent)


def _not_learners(matching: Matching, finder: Finder) -> dict[int, str]:
    """The rows to leave out, by number, each with its cause."""
    places = {column.place for column in matching.columns}
    width = max(multimode(len(row.cells) for row in matching.rows), default=0)
    causes = {}
    for row in matching.rows:
        others = [cell for place, cell in enumerate(row.cells) if cell and place not in places]
        if _UNFINISHED.intersection(others):
            causes[row.number] = "no finished attempt"
        elif len(others) == 1 and others[0].casefold().rstrip(":s") in _SUMMARIES:
            causes[row.number] = "a key or a summary"
        elif len(places) >= _ABSENT_AFTER and all(is_blank(row.cell(place)) for place in places):
            causes[row.number] = "no answer at all"
        elif len(row.cells) > width > max(places, default=width):
            first = row.cell(min(places))
            if not (is_blank(first) or finder.may_be_answer(first)):
                causes[row.number] = "its cells are shifted, perhaps by a comma in a name"
    return causes


def _refuse_marks(sheet: Sheet, cells: list[Counter[str]], questions: list[Question]) -> None:
    """Marks of 0 and 1, or options counted from 0, would be read as other options."""
    pairs = list(zip(cells, questions, strict=True))
    numbers = [(int(c[0]), q) for texts, q in pairs for c in texts if _DIGIT.fullmatch(c)]
    has_zero = any(number == 0 and "0" not in q.options for number, q in numbers)
    from_zero = (
        has_zero and max(n for n, _ in numbers) and all(n < len(q.options) for n, q in numbers)
    )
    only_ticks = len(cells) > 2 and {cell for texts in cells for cell in texts} == {"1", ""}
    if from_zero or only_ticks:
        raise FoilscoreError(
            f"{sheet.name}: the cells seem to hold marks, or options counted from 0. Give each "
            "learner's choice as a letter, a number from 1 or its text, and leave omissions blank."
        )


def _nothing_usable(sheet: Sheet, questions: list[Question]) -> FoilscoreError:
    if any(question.key is None for question in questions):
        remedy = "The bank gives its options in no order, so the cells must hold their texts."
    else:
        remedy = "Give a row per learner, with letters, numbers from 1 or the options' texts."
    return FoilscoreError(f"{sheet.name}: found no answers that name the bank's options. {remedy}")


def _unmatched(sheet: Sheet, column: Column, question: Question, rows: list[Row]) -> str:
    def shown(row: Row) -> str:
        cell = row.cell(column.place)
        return f'{row.number} ("{cell}")' if _MERE_LABELS.fullmatch(cell) else str(row.number)

    return (
        f"{sheet.name}, column {column.place + 1} ({title_of(question)}): no one option matches "
        f"the answer in row {_some([shown(row) for row in rows])}"
    )


def _rows_left_out(sheet: Sheet, causes: dict[int, str]) -> Iterator[str]:
    for cause in dict.fromkeys(causes.values()):
        numbers = [str(number) for number, why in causes.items() if why == cause]
        yield f"{sheet.name}: left out row {_some(numbers)} ({cause})"


def _columns_left_out(sheet: Sheet, matching: Matching, left_out: Container[int]) -> Iterator[str]:
    used: dict[int, set[int]] = defaultdict(set)
    for column in matching.columns:
        used[column.place].update(row.number for row in column.rows)
    if unused := [str(place + 1) for place in matching.candidates if place not in used]:
        yield f"{sheet.name}: no multiple-choice question matches column {_some(unused)}"
    learners = [row.number for row in matching.rows if row.number not in left_out]
    for place, matched in sorted(used.items()):
        if others := [str(number) for number in learners if number not in matched]:
            yield (
                f"{sheet.name}, column {place + 1}: no multiple-choice question matches "
                f"the one in row {_some(others)}"
            )


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _LISTED:,} more" if len(names) > _LISTED else ""
    return ", ".join(names[:_LISTED]) + more
