"""Checks our reading of a question against the right answers or the points that the file holds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from scorer.bank.entry import excerpt
from scorer.bank.sheets import Row
from scorer.records.exam import OMITTED, UNMATCHED, Choice, places_of
from scorer.responses.cells import points_in
from scorer.responses.layout import Slot
from scorer.responses.options import Naming, OptionFinder

_BY_HAND = 0.1  # of the marks, which a teacher may have changed for single learners


class Column(NamedTuple):
    slot: Slot
    question: int
    rows: Sequence[Row]  # of those who were given this question in this column


def answers_of(columns: Sequence[Column]) -> Iterator[tuple[Row, str]]:
    return ((row, row.cell(column.slot.answer)) for column in columns for row in column.rows)


def disagreement(
    columns: Sequence[Column],
    options: OptionFinder,
    naming: Naming | None,
    key_rows: Sequence[Row] = (),
) -> str | None:
    """How the file's marking of one question differs from the bank's key, if it does."""
    stated = {row.cell(c.slot.key) for c in columns if c.slot.key is not None for row in c.rows}
    stated |= {row.cell(column.slot.answer) for column in columns for row in key_rows}
    if keys := {options.choice(cell, naming) for cell in stated} - {OMITTED}:
        if others := keys - {options.key}:
            theirs = min(_named(choice, options) for choice in others)
            return f"the file's right answer is {theirs}, the bank's {_named(options.key, options)}"
    elif not _points_agree([c for c in columns if c.slot.points is not None], options, naming):
        return f"the file's points do not go to the bank's key, {_named(options.key, options)}"
    return None


def _points_agree(columns: Sequence[Column], options: OptionFinder, naming: Naming | None) -> bool:
    """The key must earn points, and nothing else more. A second answer may have been let pass."""
    marked = Counter(
        (r.cell(c.slot.answer), r.cell(c.slot.points)) for c in columns for r in c.rows
    )
    right: list[float] = []
    wrong: list[float] = []
    for (cell, mark), count in marked.items():
        if (points := points_in(mark)) is not None:
            (right if options.choice(cell, naming) == options.key else wrong).extend(
                [points] * count
            )
    if not any(right + wrong):  # the question did not count
        return True
    if not right:  # some of the ticks may earn a part of the points
        earners = sum(points > 0 for points in wrong)
        return bool(options.question.more_answers) or earners <= _BY_HAND * len(wrong)
    full = median(right)
    against = sum(points <= 0 for points in right) + sum(points > full for points in wrong)
    return full > 0 and against <= _BY_HAND * (len(right) + len(wrong))


def _named(choice: Choice, options: OptionFinder) -> str:
    if choice == UNMATCHED:
        return "none of the options"
    return " and ".join(excerpt(options.texts[place]) for place in places_of(choice))
