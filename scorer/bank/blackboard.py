"""Blackboard's tab-separated upload: a type, a stem, then each option and its verdict."""

import re
from collections.abc import Iterator
from itertools import chain, dropwhile

from scorer.bank.entry import Entry, Malformed, excerpt, other_type, truth_of
from scorer.bank.lines import numbered_lines
from scorer.bank.marked_question import TRUTHS, Parts, marked_question
from scorer.bank.markup import Marked, from_html
from scorer.bank.sheets import HEADER_SEARCH, Row, Sheet, filled_row

_VERDICTS = {"correct", "incorrect"}
_CHOICE_TYPES = {"MC", "MA"}
_OTHER_TYPES = {"ESS", "ORD", "MAT", "FIB", "FIB_PLUS", "FIL", "NUM", "SR", "OP"}
_OTHER_TYPES |= {"JUMBLED_SENTENCE", "QUIZ_BOWL"}
_QUOTED_BY_EXCEL = re.compile(r'"(?=.*(?:""|[,;]))((?:[^"]|"")*+)"')


def as_sheet(text: str, name: str) -> Sheet:
    """Blackboard splits at tabs alone, so that a cell may begin with a quotation mark."""
    lines = ((number, line.strip().split("\t")) for number, line in numbered_lines(text))
    rows = (filled_row(number, list(map(_unquoted, cells))) for number, cells in lines)
    return Sheet(name, list(chain.from_iterable(rows)))


def recognises(sheet: Sheet) -> bool:
    """Teachers write the file in a spreadsheet, and may give that."""
    rows = sheet.rows[:HEADER_SEARCH]
    return any(
        (row.cells[0] in _CHOICE_TYPES and row.cell(3).lower() in _VERDICTS) for row in rows
    ) or (bool(rows) and all(row.cells[0] == "TF" and len(row.cells) == 3 for row in rows))


def read(sheet: Sheet) -> Iterator[Entry]:
    for row in dropwhile(lambda row: len(row.cells) == 1, sheet.rows):  # a title
        where, kind = sheet.where(row), row.cells[0].upper()
        try:
            if kind in _OTHER_TYPES:
                yield other_type(where, kind, from_html(row.cell(1), declared=False))
            else:
                yield marked_question(where, parts_of(row), "blackboard", (sheet.name, row), None)
        except Malformed as error:
            yield error.at(where, row.cell(1))


def parts_of(row: Row) -> Parts:
    kind, stem = row.cells[0].upper(), Marked(row.cell(1), "auto")
    if kind == "TF":
        if (is_true := truth_of(row.cell(2))) is None:
            raise Malformed('no key: follow the statement by a tab and "true" or "false"')
        return Parts(stem, TRUTHS, [is_true, not is_true], several=False)
    if kind not in _CHOICE_TYPES:
        raise Malformed(f"{excerpt(row.cells[0])} is no question type: begin with MC and a tab")
    options = [Marked(cell, "auto") for cell in row.cells[2::2]]
    verdicts = [cell.lower() for cell in row.cells[3::2]]
    if len(verdicts) < len(options) or not set(verdicts) <= _VERDICTS:
        raise Malformed('each option must be followed by a tab and "correct" or "incorrect"')
    return Parts(stem, options, [verdict == "correct" for verdict in verdicts], kind == "MA")


def _unquoted(cell: str) -> str:
    quoted = _QUOTED_BY_EXCEL.fullmatch(cell.strip())
    return (quoted[1].replace('""', '"') if quoted else cell).strip()
