"""A sheet of learners' answers. Nothing that could be a name is ever repeated from it."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from kb.errors import FoilscoreError
from scorer.bank.sheets import Sheet
from scorer.question import Bank, Question
from scorer.records.exam import UNMATCHED, Choice, Exam, Reliability, places_of
from scorer.responses.finder import Finder, title_of
from scorer.responses.marking import Column, answers_of, disagreement
from scorer.responses.matching import Matching, match
from scorer.responses.options import OptionFinder, common_naming
from scorer.responses.rows import KEY, not_learners, other_versions

_MERE_LABELS = re.compile(r"[!-~]|\d\d|[A-Za-z1-9](?:[,;/] ?[A-Za-z1-9])+")  # cannot be a name
_DIGIT = re.compile(r"\d(?:[.,]0+)?")
_STRAYS = 0.05  # of the cells, which may name options in another way than the rest
_LISTED = 5


class _Answered(NamedTuple):
    """One question, in all the columns where it was asked."""

    options: OptionFinder
    columns: list[Column]
    cells: Counter[str]


def read(sheet: Sheet, finder: Finder) -> Exam:
    bank, matching = finder.bank, match(sheet, finder)
    left_out = not_learners(matching, finder)
    questions = _answered(matching, left_out, finder)
    cells = [(question.options, question.cells) for question in questions]
    _refuse_marks(sheet, cells)
    naming = common_naming(cells)
    usual = naming or common_naming(cells, _STRAYS)
    if matching.layout.holds_texts and usual != "letter":
        naming = usual = "text"
    if versions := other_versions(sheet, matching, finder, usual, left_out):
        left_out |= versions
        questions = _answered(matching, left_out, finder)
    key_rows = [row for row in matching.layout.rows if left_out.get(row.number) == KEY]

    notes = list(_rows_left_out(sheet, left_out))
    refusals = [f"{sheet.name}, column {p + 1}: {why}" for p, why in matching.doubts.items()]
    choices: dict[int, dict[int, Choice]] = {}
    learner = matching.layout.learner
    for question in questions:
        options, columns = question.options, question.columns
        own = naming or common_naming([(options, question.cells)])
        meaning = {cell: options.choice(cell, own) for cell in question.cells}
        meaning |= {c: options.choice(c, usual) for c in meaning if meaning[c] == UNMATCHED}
        where = f"{sheet.name}, column {columns[0].slot.answer + 1} ({title_of(options.question)})"
        if (own or usual) in ("text", None) and options.are_blurred(question.cells):
            fault: str | None = "two of its options read the same in this file"
        else:
            fault = _misfit(question, meaning, finder)
        if fault := fault or disagreement(columns, options, own or usual, key_rows):
            refusals.append(f"{where}: {fault}, so the question is left out")
        elif meaning:
            choices[columns[0].question] = {learner(r): meaning[c] for r, c in answers_of(columns)}
            if UNMATCHED in meaning.values():
                notes.append(f"{where}: {_unmatched(columns, meaning)}, counted as wrong")
    if not choices:
        raise _nothing_usable(sheet, [q.options.question for q in questions], refusals)
    notes += refusals
    notes += _columns_left_out(sheet, matching, left_out)
    notes += unanswered(bank, {column.question for column in matching.columns})
    from scorer.responses.statistics import analyse  # NumPy, which an error need not wait for

    items, alpha, learners = analyse(bank.questions, choices)
    if alpha is None and len({len(chosen) for chosen in choices.values()} | {learners}) > 1:
        notes.append("no alpha: the learners were not all given the same questions")
    return Exam(items, Reliability(alpha, learners, len(choices), matching.by, tuple(notes)))


def unanswered(bank: Bank, answered: set[int]) -> Iterator[str]:
    missing = [title_of(q) for place, q in enumerate(bank.questions) if place not in answered]
    if missing:
        yield f"no responses for {_some(missing)}"


def _answered(matching: Matching, left_out: Container[int], finder: Finder) -> list[_Answered]:
    by_question: dict[int, list[Column]] = defaultdict(list)
    for slot, question, rows in matching.columns:
        learners = [row for row in rows if row.number not in left_out]
        by_question[question].append(Column(slot, question, learners))
    return [
        _Answered(finder.options(place), columns, Counter(cell for _, cell in answers_of(columns)))
        for place, columns in by_question.items()
    ]


def _misfit(question: _Answered, meaning: dict[str, Choice], finder: Finder) -> str | None:
    """Why the cells cannot all be answers to this question."""
    cells = question.cells
    strays = {cell: count for cell, count in cells.items() if meaning[cell] == UNMATCHED}
    matched = sum(count for cell, count in cells.items() if places_of(meaning[cell]))
    if sum(strays.values()) > matched:
        return _unmatched(question.columns, meaning)
    foreign = sum(
        n for cell, n in strays.items() if finder.holders(cell) and not finder.is_label(cell)
    )
    if foreign > max(1, _STRAYS * cells.total()):
        return "it holds answers to other questions too, as when they are drawn at random"
    return None


def _refuse_marks(sheet: Sheet, cells: list[tuple[OptionFinder, Counter[str]]]) -> None:
    """Marks of 0 and 1, or options counted from 0, would be read as other options."""
    numbers = [(int(c[0]), own) for own, texts in cells for c in texts if _DIGIT.fullmatch(c)]
    has_zero = any(n == 0 and own.choice("0", "text") == UNMATCHED for n, own in numbers)
    from_zero = (
        has_zero and max(n for n, _ in numbers) and all(n < len(own.texts) for n, own in numbers)
    )
    only_ticks = len(cells) > 2 and {cell for _, texts in cells for cell in texts} == {"1", ""}
    if from_zero or only_ticks:
        raise FoilscoreError(
            f"{sheet.name}: the cells seem to hold marks, or options counted from 0. Give each "
            "learner's choice as a letter, a number from 1 or its text, and leave omissions blank."
        )


def _nothing_usable(
    sheet: Sheet, questions: Sequence[Question], refusals: list[str]
) -> FoilscoreError:
    if any(question.key is None for question in questions):
        remedy = "The bank gives its options in no order, so the cells must hold their texts."
    elif refusals:
        remedy = f"The first fault: {refusals[0].removeprefix(f'{sheet.name}, ')}."
    else:
        remedy = "Give a row per learner, with letters, numbers from 1 or the options' texts."
    return FoilscoreError(f"{sheet.name}: found no answers that fit the bank. {remedy}")


def _unmatched(columns: list[Column], meaning: dict[str, Choice]) -> str:
    rows = [
        f'{row.number} ("{cell}")' if _MERE_LABELS.fullmatch(cell) else str(row.number)
        for row, cell in answers_of(columns)
        if meaning[cell] == UNMATCHED
    ]
    return f"no one option matches the answer in row {_some(rows)}"


def _rows_left_out(sheet: Sheet, causes: dict[int, str]) -> Iterator[str]:
    for cause in dict.fromkeys(causes.values()):
        numbers = [str(number) for number, why in causes.items() if why == cause]
        yield f"{sheet.name}: left out row {_some(numbers)} ({cause})"


def _columns_left_out(sheet: Sheet, matching: Matching, left_out: Container[int]) -> Iterator[str]:
    used: dict[int, set[int]] = defaultdict(set)
    for column in matching.columns:
        used[column.slot.answer].update(row.number for row in column.rows)
    slots = [slot for slot in matching.layout.slots if slot.answer not in matching.doubts]
    if unused := [str(slot.answer + 1) for slot in slots if slot.answer not in used]:
        yield f"{sheet.name}: no multiple-choice question matches column {_some(unused)}"
    learners = [row for row in matching.layout.rows if row.number not in left_out]
    for slot in (slot for slot in slots if slot.stem is not None and slot.answer in used):
        asked = [row.number for row in learners if row.cell(slot.stem)]
        if others := [str(number) for number in asked if number not in used[slot.answer]]:
            yield (
                f"{sheet.name}, column {slot.answer + 1}: no multiple-choice question matches "
                f"the one in row {_some(others)}"
            )


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _LISTED:,} more" if len(names) > _LISTED else ""
    return ", ".join(names[:_LISTED]) + more
