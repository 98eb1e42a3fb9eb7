"""A sheet that only counts the learners who chose each option."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from kb.errors import FoilscoreError
from scorer.bank.columns import option_columns, plain_header
from scorer.bank.sheets import HEADER_SEARCH, Row, Sheet
from scorer.records.exam import OMITTED, UNMATCHED, Choice, Exam, ItemStats, Reliability, of_tally
from scorer.responses.finder import Finder, assigned, title_of
from scorer.responses.learners import unanswered
from scorer.responses.options import Naming, OptionFinder, common_naming

_QUESTION = re.compile(r"(question|item)( (id|no|number|text|name))?|stem|q|qid")
_OPTION = re.compile(r"(option|choice|answer|response)s?( text)?")
_COUNT = re.compile(r"counts?|n|frequency|chosen|learners|students|responses|votes")
_OMITTED = re.compile(r"blanks?|omit(s|ted)?|omissions?|no (answer|response)|missing|unanswered")
_WHOLE = re.compile(r"(\d{1,9}|\d{1,3},\d{3})(?:\.0{1,2})?|[-–]?")


class Count(NamedTuple):
    option: str  # as the sheet names it; empty for omissions
    cell: str
    row: Row


Tallies = list[tuple[str, list[Count]]]  # each question's name in the sheet, and its counts


def read(sheet: Sheet, finder: Finder) -> Exam | None:
    """None if the sheet is not laid out as counts."""
    for place, header in enumerate(sheet.rows[:HEADER_SEARCH]):
        if sum(len(row.cells) >= len(header.cells) for row in sheet.rows[:place]) > 1:
            continue  # a learner's row, which may happen to read A, B, C
        names = [plain_header(cell) for cell in header.cells]
        for layout in (_row_per_option, _row_per_question, _column_per_question):
            if tallies := layout(header, names, sheet.rows[place + 1 :]):
                return _exam(sheet, finder, tallies)
    # With no header, only rows that all begin with a question's name are known to be counts.
    names = [row.cells[0] for row in sheet.rows]
    if any(map(str.isdecimal, names)) or not all(map(finder.named, names)):
        return None
    tallies = [
        (row.cells[0], [Count(str(n), cell, row) for n, cell in enumerate(row.cells[1:], 1)])
        for row in sheet.rows
    ]
    return _exam(sheet, finder, tallies)


def _find(pattern: re.Pattern[str], names: list[str]) -> int | None:
    return next((place for place, name in enumerate(names) if pattern.fullmatch(name)), None)


def _name_column(names: list[str]) -> int | None:
    named = _find(_QUESTION, names)
    return names.index("id") if named is None and "id" in names else named


def _row_per_option(header: Row, names: list[str], rows: list[Row]) -> Tallies:
    question, option, count = _name_column(names), _find(_OPTION, names), _find(_COUNT, names)
    if question is None or option is None or count is None or option == count:
        return []
    tallies: dict[str, list[Count]] = defaultdict(list)
    name = ""
    for row in rows:
        name = row.cell(question) or name  # it may be written only once
        tallies[name].append(Count(row.cell(option), row.cell(count), row))
    return list(tallies.items())


def _row_per_question(header: Row, names: list[str], rows: list[Row]) -> Tallies:
    places = option_columns(names)
    starts = "".join(row.cell(place)[:1] for row in rows[:5] for place in places)
    if sum(map(str.isdecimal, starts)) <= sum(map(str.isalpha, starts)):
        return []
    # "1" and "Response 1" may as well head the answers to the first question.
    is_option = names[places[0]] == "a" or names[places[0]].startswith(("option", "choice"))
    is_option &= not any(name in ("learner", "student", "name") for name in names)
    if not is_option and _find(_QUESTION, names) is None:
        return []
    labels = {place: str(number) for number, place in enumerate(places, 1)}
    if (omitted := _find(_OMITTED, names)) is not None:
        labels[omitted] = ""
    name = _name_column(names) or (None if 0 in labels else 0)
    return [
        (row.cell(name), [Count(label, row.cell(place), row) for place, label in labels.items()])
        for row in rows
        if row.cell(name).casefold() != "total"
    ]


def _column_per_question(header: Row, names: list[str], rows: list[Row]) -> Tallies:
    if not _OPTION.fullmatch(names[0]) or not rows or not rows[0].cell(1).isdecimal():
        return []
    options = [row for row in rows if row.cell(0).casefold() != "total"]
    return [
        (name, [Count(row.cell(0), row.cell(place), row) for row in options])
        for place, name in enumerate(header.cells[1:], 1)
    ]


def _exam(sheet: Sheet, finder: Finder, tallies: Tallies) -> Exam:
    bank = finder.bank
    candidates = {
        number: finder.narrowed(finder.named(name), _texts(counts, finder))
        for number, (name, counts) in enumerate(tallies)
    }
    found = assigned(candidates)
    by = finder.ways(tallies[number][0] for number in found)
    if 2 * len(found) < min(len(tallies), len(bank.questions)):
        if (in_order := finder.by_order(len(tallies))) is None:
            raise FoilscoreError(
                f"{sheet.name}: has counts for {len(tallies)} questions, and the bank has "
                f"{len(bank.questions)}. Give each an id or a stem that only its question has."
            )
        found, by = {n: place for n, place in enumerate(in_order) if place is not None}, "order"
    items: list[ItemStats | None] = [None] * len(bank.questions)
    notes: list[str] = []
    for number, (_, counts) in enumerate(tallies):
        where = sheet.where(counts[0].row) if counts else sheet.name
        if (place := found.get(number)) is None or items[place]:
            notes.append(
                f"{where}: matches no one multiple-choice question, or one that has counts"
            )
        elif bank.questions[place].more_answers:
            notes.append(f"{where}: left out, as counts do not say who ticked all the keys")
        else:
            items[place] = _item(sheet, finder.options(place), counts, notes)
    answered = {place: item for place, item in enumerate(items) if item}
    if not answered:
        raise FoilscoreError(f"{sheet.name}: no count belongs to one of the bank's options.")
    notes += unanswered(bank, set(answered))
    learners = max(item.learners for item in answered.values())
    return Exam(items, Reliability(None, learners, len(answered), by, tuple(notes)))


def _texts(counts: list[Count], finder: Finder) -> list[str]:
    return [count.option for count in counts if not finder.is_label(count.option)]


def _item(
    sheet: Sheet, options: OptionFinder, counts: list[Count], notes: list[str]
) -> ItemStats | None:
    question = options.question
    naming = _naming([count.option for count in counts if count.option], options)
    tally: dict[Choice, int] = defaultdict(int)
    for option, cell, row in counts:
        if not (whole := _WHOLE.fullmatch(cell)):
            raise FoilscoreError(
                f"{sheet.where(row)}: a count is not a whole number. Give how many learners "
                "chose each option, not their share."
            )
        choice = options.choice(option, naming)
        if choice == UNMATCHED and _OMITTED.fullmatch(plain_header(option)):
            choice = OMITTED
        tally[choice] += (count := int((whole[1] or "0").replace(",", "")))
        if choice == UNMATCHED and count:
            notes.append(
                f"{sheet.where(row)}: a count of {cell} matches no one option of "
                f"{title_of(question)}, counted as wrong"
            )
    is_usable = any(count for choice, count in tally.items() if choice not in (OMITTED, UNMATCHED))
    return of_tally(question, tally) if is_usable else None


def _naming(labels: list[str], options: OptionFinder) -> Naming | None:
    if labels == [str(number) for number in range(1, len(labels) + 1)]:
        return "number"
    ways = set(map(options.naming_of, labels))
    if "text" in ways and ways <= {"text", None}:
        return "text"
    return common_naming([(options, Counter(labels))])
