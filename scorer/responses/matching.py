"""Which question each column of answers belongs to."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from typing import NamedTuple

from kb.errors import FoilscoreError
from scorer.bank.sheets import Row, Sheet
from scorer.records.exam import UNMATCHED
from scorer.responses.cells import folded, is_blank
from scorer.responses.finder import Finder, assigned
from scorer.responses.layout import Layout, Slot, answers_in, by_cells, by_names, headings
from scorer.responses.marking import Column, disagreement

_RIVALS = 30  # questions of one name that are still told apart by the marking
_LIKENESS = 0.7  # of a stem that was edited, or that an export mangled
_COMPARED = 300  # characters


@dataclass(frozen=True)
class Matching:
    by: str
    layout: Layout  # its slots are all that seemed to hold answers, matched or not
    columns: list[Column]
    doubts: dict[int, str] = field(default_factory=dict)  # by place, why a column has no question


class _Asked(NamedTuple):
    slot: Slot
    row: Row
    questions: list[int]  # that it may be
    is_omission: bool

    @property
    def is_sure(self) -> bool:
        return len(self.questions) == 1


def match(sheet: Sheet, finder: Finder) -> Matching:
    """By each row's own stems, else by the header's ids or stems, else by order or by options."""
    top = headings(sheet, finder)
    shape = by_cells(sheet, top, finder)
    if any(slot.stem is not None for slot in shape.slots):
        return _by_rows(shape, finder)
    named = by_names(sheet, top, finder, shape)
    if named and 2 * len(named.slots) >= min(len(shape.slots), len(finder.bank.questions)):
        return _by_header(named, shape, finder)
    _refuse_other_layouts(sheet, shape, finder)
    return _by_order(sheet, shape, finder)


def _by_header(named: Layout, shape: Layout, finder: Finder) -> Matching:
    header, rows = named.header, named.rows
    slots = {slot.answer: slot for slot in (*shape.slots, *named.slots)}
    candidates = {
        slot.answer: _likeliest(finder.named(header.cell(slot.answer)), slot, rows, named, finder)
        for slot in named.slots
    }
    found = assigned(candidates)
    doubts = {
        place: _doubt(questions, finder)
        for place, questions in candidates.items()
        if place not in found
    }
    by = finder.ways(map(header.cell, found))
    taken = set(found.values())
    for place in sorted(slots.keys() - candidates.keys()):
        texts = answers_in(rows, place)
        for question in _resembling(header.cell(place), texts, taken, finder):
            found[place] = question
    firsts = {question: place for place, question in sorted(found.items(), reverse=True)}
    columns = [
        Column(slots[p], q, _given(slots[p], rows)) for p, q in found.items() if firsts[q] == p
    ]
    return Matching(by, replace(named, slots=sorted(slots.values())), columns, doubts)


def _by_rows(layout: Layout, finder: Finder) -> Matching:
    """Each learner may have had other questions, or the same in another order."""
    given: dict[tuple[Slot, str], list[Row]] = defaultdict(list)
    for slot in layout.slots:
        for row in layout.rows:
            given[slot, row.cell(slot.stem)].append(row)
    by_stem = {summary: finder.summed_up(summary) for summary in {summary for _, summary in given}}
    taken = {question for questions in by_stem.values() for question in questions}
    matched: dict[tuple[Slot, int], list[Row]] = defaultdict(list)
    unsure: dict[int, list[_Asked]] = defaultdict(list)  # by learner
    for (slot, summary), rows in given.items():
        candidates = by_stem[summary] or finder.with_id(summary)
        if not candidates:
            stem, _, listed = summary.rpartition(": ") if "; " in summary else (summary, "", "")
            texts = listed.split(";") + answers_in(rows, slot.answer)
            candidates = _resembling(stem, texts, taken, finder)
        if len(candidates) == 1:
            matched[slot, candidates[0]] += rows
        elif candidates:
            for asked in _told_apart(candidates, slot, rows, layout, finder):
                unsure[layout.learner(asked.row)].append(asked)
    doubts, spoilt = {}, set()
    for answers in unsure.values():
        # An omission fits any question, so it takes the one that the learner's answers leave.
        open_to = {n: a.questions for n, a in enumerate(answers) if a.is_omission or a.is_sure}
        found = assigned(open_to)
        for number, asked in enumerate(answers):
            if number in found:
                matched[asked.slot, found[number]].append(asked.row)
            elif not asked.is_omission:
                doubts[asked.slot.answer] = _doubt(asked.questions, finder)
                spoilt.update(asked.questions)
    columns = [Column(slot, q, sorted(rows)) for (slot, q), rows in matched.items()]
    columns = [column for column in columns if column.question not in spoilt]
    return Matching("stem" if taken else "id", layout, columns, doubts)


def _told_apart(
    candidates: list[int], slot: Slot, rows: list[Row], layout: Layout, finder: Finder
) -> Iterator[_Asked]:
    """Rows that name one stem, each with the questions that its answer and marking allow."""
    alike: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for row in rows:
        alike[row.cell(slot.answer), row.cell(slot.key), row.cell(slot.points)].append(row)
    fits = {cells: _likeliest(candidates, slot, alike[cells], layout, finder) for cells in alike}
    everyones = set(candidates).intersection(*fits.values())
    is_fixed = len(everyones) == 1 and len(rows) == len(layout.rows)
    for cells, some in alike.items():
        questions = list(everyones) if is_fixed else fits[cells]
        yield from (_Asked(slot, row, questions, is_blank(cells[0])) for row in some)


def _by_order(sheet: Sheet, layout: Layout, finder: Finder) -> Matching:
    slots, rows = layout.slots, layout.rows
    in_order = finder.by_order(len(slots)) or [None] * len(slots)
    questions = [
        _fitting(answers_in(rows, slot.answer), expected, finder)
        for slot, expected in zip(slots, in_order, strict=True)
    ]
    uses = Counter(questions)
    columns = [
        Column(slot, question, _given(slot, rows))
        for slot, question in zip(slots, questions, strict=True)
        if question is not None and uses[question] == 1
    ]
    if not columns:
        raise FoilscoreError(
            f"{sheet.name}: found {len(slots)} columns of answers for "
            f"{len(finder.bank.questions)} questions. Head each with its question's id or stem. "
            "From Moodle, download the Responses report, not the grades."
        )
    is_in_order = all(q in (None, due) for q, due in zip(questions, in_order, strict=True))
    return Matching("order" if is_in_order else "options", layout, columns)


def _given(slot: Slot, rows: list[Row]) -> list[Row]:
    """An omission earns 0 points. A question that a learner did not draw has no points at all."""
    if slot.points is None or not answers_in(rows, slot.points):
        return rows
    return [row for row in rows if row.cell(slot.answer) or row.cell(slot.points)]


def _likeliest(
    candidates: list[int], slot: Slot, rows: Sequence[Row], layout: Layout, finder: Finder
) -> list[int]:
    """Of the questions that share a name, those that fit the answers and their marking."""
    if len(candidates) < 2:
        return candidates
    naming = "text" if layout.holds_texts else None
    cells = {*answers_in(rows, slot.answer), *answers_in(rows, slot.key)}
    texts = {cell for cell in cells if naming or not finder.is_label(cell)}
    candidates = finder.narrowed(candidates, texts)
    if len(candidates) > _RIVALS:
        return candidates

    def misfit(question: int) -> tuple[int, bool]:
        options = finder.options(question)
        strays = sum(options.choice(cell, "text") == UNMATCHED for cell in texts)
        columns = [Column(slot, question, rows)]
        return strays, bool(disagreement(columns, options, "text" if layout.holds_texts else None))

    misfits = {question: misfit(question) for question in candidates}
    return [question for question in candidates if misfits[question] == min(misfits.values())]


def _doubt(candidates: list[int], finder: Finder) -> str:
    one, other = (finder.bank.questions[place].where for place in candidates[:2])
    return (
        f"its id or stem fits both {one} and {other}. "
        "Give only the questions that were set, or an id of its own to each"
    )


def _resembling(stem: str, texts: list[str], taken: Container[int], finder: Finder) -> list[int]:
    """The one question left over that has these options, if its stem is nearly this one."""
    texts = [text for text in texts if not finder.is_label(text)]
    holders = [place for place in finder.with_options(set(texts)) if place not in taken]
    if len(holders) != 1:
        return []
    ours, theirs = (folded(s)[:_COMPARED] for s in (finder.bank.questions[holders[0]].stem, stem))
    likeness = SequenceMatcher(None, ours, theirs, autojunk=False).ratio()
    return holders if likeness >= _LIKENESS else []


def _fitting(cells: list[str], expected: int | None, finder: Finder) -> int | None:
    """The question that order suggests, unless the cells are plainly another's options."""
    holders = finder.with_options(set(cells))
    # Letters and small numbers may be some question's options by chance.
    texts = [cell for cell in cells if not finder.is_label(cell)]
    is_text = 2 * len(texts) > len(cells) and any(map(finder.holders, set(texts)))
    return holders.pop() if is_text and len(holders) == 1 else expected


def _refuse_other_layouts(sheet: Sheet, layout: Layout, finder: Finder) -> None:
    """Taking these columns in order would give figures, and wrong ones."""
    for place in range(3):
        names = {cell for cell in answers_in(layout.rows, place) if not cell.isdecimal()}
        if 2 * sum(map(bool, map(finder.named, names))) > len(finder.bank.questions):
            raise FoilscoreError(
                f"{sheet.name}: names the questions down column {place + 1}. Give a row per "
                "learner and a column per question, or head counts with question, A, B."
            )

    def is_mixed(slot: Slot) -> bool:
        texts = {cell for cell in answers_in(layout.rows, slot.answer) if not finder.is_label(cell)}
        return sum(map(bool, map(finder.holders, texts))) > 1 and not finder.with_options(texts)

    if 2 * sum(map(is_mixed, layout.slots)) > len(layout.slots):
        raise FoilscoreError(
            f"{sheet.name}: a column holds answers to different questions, as when they are "
            'shuffled. In Moodle, tick "question text" and download the responses again.'
        )
