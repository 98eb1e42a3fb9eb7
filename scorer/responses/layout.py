"""Which rows of a sheet are learners, and which columns hold their answers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from scorer.bank.columns import plain_header
from scorer.bank.sheets import HEADER_SEARCH, Row, Sheet
from scorer.responses.cells import is_blank, points_in
from scorer.responses.finder import Finder

_NUMBERED = re.compile(r"(\D{0,30}?)(\d{1,5})(\D{0,30})")
_ABOUT_LEARNERS = re.compile(
    r".*(name|\bid|mail|score|total|grade|points|number|version)|learner|student|pupil|candidate|"
    r"user|group|class|section|gender|sex|age|attempt|form|no|nr|#"
)
_HEADINGS = {"id", "name", "surname", "last name", "learner", "student", "timestamp"}
# What a column beside the answers holds. The first that fits its header wins.
_ROLES = {
    "unused": re.compile(r"possible|\bmax|weight|manual|feedback|\bid\b|\btime"),
    "points": re.compile(r"points?\b|score|\bmarks?\b|grade\b"),
    "key": re.compile(r"key\b|\b(right|correct|primary)\b"),
}
_ASIDE = re.compile(r".*\[(score|feedback)\]|(points|feedback) - .*", re.I | re.DOTALL)  # Forms
_QUESTION = re.compile(r"(question|item|q)( (text|id|no|number|name|title))?|stem|qid")
_ANSWER = re.compile(r"(\w+ )?(answer|response|choice)")
_VERDICTS = {"0", "1", "true", "false", "yes", "no", "y", "n", "c", "x", "correct", "incorrect"}
_SAMPLE = 200  # rows, to tell what a column holds

Series = dict[int, int]  # the places of columns such as Q1 and Q2, by their numbers


class Slot(NamedTuple):
    """The place of a column of answers, and of those that say more about it."""

    answer: int
    stem: int | None = None  # the question that this learner was given
    key: int | None = None
    points: int | None = None


@dataclass(frozen=True)
class Layout:
    header: Row
    rows: list[Row]
    slots: list[Slot]
    holds_texts: bool = False  # the system that wrote it never writes letters or numbers
    learners: dict[int, int] = field(default_factory=dict)  # by row, if each has several rows

    def learner(self, row: Row) -> int:
        return self.learners.get(row.number, row.number)


def answers_in(rows: Sequence[Row], place: int | None) -> list[str]:
    """A sample of a column."""
    return [cell for row in rows[:_SAMPLE] if not is_blank(cell := row.cell(place))]


def headings(sheet: Sheet, finder: Finder) -> list[Row]:
    """The titles and the rows of the header."""
    top = sheet.rows[:HEADER_SEARCH]
    width = max(len(row.cells) for row in top)
    enough = min(len(finder.bank.questions), width) / 2
    is_headed = False
    for count, row in enumerate(top):
        answers = [cell for cell in row.cells if cell and finder.may_be_answer(cell)]
        # Numbers that count up from 1 are a header, though they could be answers.
        numbers = [cell for cell in row.cells if cell.isdecimal()]
        is_counting = _count_up(numbers) and len(numbers) >= max(2, len(answers))
        has_heading = not is_headed and not _HEADINGS.isdisjoint(map(plain_header, row.cells))
        is_header = has_heading or is_counting or len(answers) < (1 if is_headed else enough)
        if not is_header and sum(map(bool, map(finder.with_stem, row.cells))) <= len(answers):
            return top[:count]
        is_headed |= _is_full(row, width)
    return top


def by_cells(sheet: Sheet, top: list[Row], finder: Finder) -> Layout:
    """The layout, for all that the sheet's shape says of it."""
    return (
        _row_per_answer(sheet, top, finder)
        or _numbered(sheet, top, finder)
        or _unnumbered(sheet, top, finder)
    )


def by_names(sheet: Sheet, top: list[Row], finder: Finder, shape: Layout) -> Layout | None:
    """The columns that are headed by a question's id or stem. Stems say more than ids do."""

    def named(header: Row) -> list[int]:
        asides = _asides(header, finder)
        return [p for p, cell in enumerate(header.cells) if p not in asides and finder.named(cell)]

    def merit(header: Row) -> tuple[int, int]:
        return len(places := named(header)), sum(
            bool(finder.with_stem(header.cells[place])) for place in places
        )

    header = max(top, key=merit, default=None)
    if header is None or not (places := named(header)):
        return None
    asides = _asides(header, finder)
    known = {slot.answer: slot for slot in shape.slots if slot.key or slot.points}
    slots = [
        known.get(place) or Slot(place, points=place + 1 if asides.get(place + 1) else None)
        for place in places
    ]
    is_canvas = any(points_in(header.cell(slot.points)) is not None for slot in slots)
    return Layout(header, _below(sheet, header), slots, is_canvas or shape.holds_texts)


def _asides(header: Row, finder: Finder) -> dict[int, bool]:
    """The columns that remark on the one before, and whether that is with its points.

    Canvas heads them with the points to be had, which may pass for an id.
    """
    cells = header.cells
    numbers = [points_in(cell) is not None for cell in cells]
    after_text = [p for p in range(1, len(cells)) if numbers[p] and not numbers[p - 1]]
    asides = {p: True for p in after_text if len(after_text) > 1 or finder.with_stem(cells[p - 1])}
    worded = [
        place
        for place in range(1, len(cells))
        if _role(cells[place]) == "points" and not finder.named(cells[place])
        if finder.named(cells[place - 1])
    ]
    asides |= dict.fromkeys(worded if len(worded) > 1 else (), True)  # one alone is the total
    for place, cell in enumerate(cells):
        if aside := _ASIDE.fullmatch(cell):
            asides[place] = (aside[1] or aside[2]).casefold() != "feedback"
    return asides


def _role(header: str) -> str | None:
    words = " ".join(re.findall(r"[^\W\d_]+", header.casefold()))
    return next((role for role, pattern in _ROLES.items() if pattern.search(words)), None)


def _below(sheet: Sheet, header: Row) -> list[Row]:
    return [row for row in sheet.rows if row.number > header.number and row.cells != header.cells]


def _is_full(row: Row, width: int) -> bool:
    return 2 * sum(map(bool, row.cells)) > width


def _count_up(cells: list[str]) -> bool:
    return cells == [str(number) for number in range(1, len(cells) + 1)]


def _row_per_answer(sheet: Sheet, top: list[Row], finder: Finder) -> Layout | None:
    """Learner, question, answer: as Blackboard's download "by question and user"."""
    for header in top:
        names = [plain_header(cell) for cell in header.cells]
        roles = [_role(name) for name in names]
        questions = [place for place, name in enumerate(names) if _QUESTION.fullmatch(name)]
        answers = [p for p, name in enumerate(names) if _ANSWER.fullmatch(name) and not roles[p]]
        if not questions or len(answers) != 1 or not questions[0]:
            continue
        rows = _below(sheet, header)
        stem = max(questions, key=lambda p: _known_questions(answers_in(rows, p), finder))
        key, points = (roles.index(role) if role in roles else None for role in ("key", "points"))
        attempts: Counter[tuple[str, ...]] = Counter()
        firsts: dict[tuple[object, ...], int] = {}
        learners = {}
        who = [p for p in range(questions[0]) if _ABOUT_LEARNERS.fullmatch(names[p])]
        for row in rows:
            name = [row.cell(place) for place in who if roles[place] != "points"] or [row.cell(0)]
            attempts[asked := (*name, *map(row.cell, questions))] += 1
            learners[row.number] = firsts.setdefault((*name, attempts[asked]), row.number)
        return Layout(header, rows, [Slot(answers[0], stem, key, points)], learners=learners)
    return None


def _known_questions(cells: list[str], finder: Finder) -> int:
    return sum(2 if finder.summed_up(cell) else bool(finder.with_id(cell)) for cell in set(cells))


def _numbered(sheet: Sheet, top: list[Row], finder: Finder) -> Layout | None:
    """Columns such as Q1, Q2; or groups, such as Question 1, Response 1 and Right answer 1."""
    header = max(top, key=lambda row: max(map(len, _series(row).values()), default=0), default=None)
    if header is None:
        return None
    rows, series = _below(sheet, header), _series(header)
    longest = max(map(len, series.values()), default=0)
    if longest < min(2, len(finder.bank.questions)):
        return None
    series = {words: columns for words, columns in series.items() if 2 * len(columns) > longest}
    answers, *others = _by_role(series, rows, finder)
    slots = [Slot(answers[n], *(columns.get(n) for columns in others)) for n in sorted(answers)]
    is_moodle = "response " in series and any(cell.startswith("Grade/") for cell in header.cells)
    return Layout(header, rows, slots, is_moodle or bool(others[0]))


def _by_role(series: dict[str, Series], rows: list[Row], finder: Finder) -> list[Series]:
    """A series for each field of a Slot. Headers come in any language, so the cells count too."""

    def cells(words: str, sample: list[Row] = rows) -> Iterator[str]:
        return (cell for place in series[words].values() for cell in set(answers_in(sample, place)))

    def variety(words: str) -> tuple[bool, int]:
        return _role(words) is None, sum(map(finder.may_be_answer, cells(words)))

    def is_stem(words: str) -> bool:
        texts = [cell for cell in cells(words, rows[:5]) if not finder.may_be_answer(cell)]
        return any(map(finder.summed_up, texts))

    def is_key(words: str) -> bool:
        fits = [cell for cell in cells(words) if finder.may_be_answer(cell)]
        if not fits or _are_verdicts(set(cells(words)), words):
            return False
        return _role(words) == "key" or (not _role(words) and not all(map(finder.is_label, fits)))

    def is_points(words: str) -> bool:
        found = set(cells(words))
        is_numeric = bool(found) and None not in map(points_in, found)
        is_correctness = _role(words) == "key" and _are_verdicts(found, words)
        return is_numeric and (_role(words) == "points" or is_correctness)

    stems = next(filter(is_stem, series), None) if len(series) > 1 else None
    answers = max((words for words in series if words != stems), key=variety)
    others = [words for words in series if words not in (stems, answers)]
    key, points = (next(filter(fits, others), None) for fits in (is_key, is_points))
    return [series[words] if words is not None else {} for words in (answers, stems, key, points)]


def _are_verdicts(cells: set[str], words: str) -> bool:
    """Under "Correct 1" may stand the key, or whether the learner gave it."""
    is_bare = not re.search("answer|response|key", words)
    return is_bare and set(map(str.casefold, cells)) <= _VERDICTS


def _series(header: Row) -> dict[str, Series]:
    """For the words around a number that counts from 1 or 0, the columns that they head."""
    whole = [_NUMBERED.fullmatch(cell.casefold()) for cell in header.cells]
    uses = Counter(numbered[1] + numbered[3] for numbered in whole if numbered)
    series: dict[str, Series] = defaultdict(dict)
    for place, (cell, numbered) in enumerate(zip(header.cells, whole, strict=True)):
        if not numbered or uses[numbered[1] + numbered[3]] == 1:  # it may have a remark of its own
            numbered = _NUMBERED.fullmatch(plain_header(cell))
        if numbered:
            series[numbered[1] + numbered[3]].setdefault(int(numbered[2]), place)
    return {words: columns for words, columns in series.items() if min(columns) <= 1}


def _unnumbered(sheet: Sheet, top: list[Row], finder: Finder) -> Layout:
    """The columns whose cells look like answers, below a header or without one."""
    width = max(len(row.cells) for row in sheet.rows[:HEADER_SEARCH])
    full = (row for row in top if _is_full(row, width))
    header = next(full, Row(top[-1].number if top else 0, []))
    rows, asides = _below(sheet, header), _asides(header, finder)

    def holds_answers(place: int) -> bool:
        if place in asides or _ABOUT_LEARNERS.fullmatch(plain_header(header.cell(place))):
            return False
        if not (cells := answers_in(rows, place)):
            return bool(header.cell(place))
        is_serial = len(cells) > 2 and _count_up(cells)
        return not is_serial and 2 * sum(map(finder.may_be_answer, cells)) > len(cells)

    places = list(filter(holds_answers, range(width)))
    if pointed := [place for place in places if asides.get(place + 1)]:
        return Layout(header, rows, [Slot(place, points=place + 1) for place in pointed])
    return Layout(header, rows, [Slot(place) for place in places])
