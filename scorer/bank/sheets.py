"""Rows of text from CSV or XLSX, for banks and for learners' responses alike."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from kb.errors import FoilscoreError
from scorer.bank.shown import ShownLine
from scorer.runtime.files import MAX_BYTES

HEADER_SEARCH = 50  # rows that may stand above the header
_DELIMITERS = "\t,;|"
_DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?\n')
_FORMULA = re.compile(r"(?!'[^']{1,3}'|[-+]?[\d.,]+%?$)'*[-=+@]")  # but for '+' and -3
_SAMPLE = 1 << 18

csv.field_size_limit(MAX_BYTES)  # a cell may hold a whole reference text


class Row(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    """The rows that are not empty, their cells stripped."""

    name: str
    rows: list[Row]
    is_csv: bool = True
    # The cells that have formatting, by their row's number and their column.
    formatted: Mapping[tuple[int, int], ShownLine] = field(default_factory=dict)
    part: str = ""  # its file within a workbook
    end: int = 0  # its last line within a document

    def where(self, row: Row) -> str:
        return f"{self.name}:{row.number}"


def filled_row(number: int, cells: list[str]) -> Iterator[Row]:
    """The row less its empty tail, if anything is left."""
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    if cells:
        yield Row(number, cells)


def guarded(text: str) -> str:
    """Text for a CSV cell, behind an apostrophe if a spreadsheet would run it as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def csv_preview(text: str, name: str) -> Sheet:
    """The first rows, read leniently: enough to tell whether a text is a table."""
    return Sheet(name, list(islice(_rows(text[:_SAMPLE], delimiter_of(text)), 2 * HEADER_SEARCH)))


def csv_sheet(text: str, name: str) -> Sheet:
    delimiter = delimiter_of(text)
    rows: list[Row] = []
    try:
        rows.extend(_rows(text, delimiter, strict=True))
    except csv.Error as error:
        if delimiter == "\t":  # pasted from a spreadsheet, which quotes nothing
            return Sheet(name, list(_rows(text, delimiter, quoted=False)))
        raise FoilscoreError(
            f"{name}:{rows[-1].number + 1 if rows else 1}: a quotation mark is not closed where "
            'its cell ends. Put the whole cell in quotes, and double those within it ("").'
        ) from error
    return Sheet(name, rows)


def _rows(text: str, delimiter: str, *, strict: bool = False, quoted: bool = True) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text),
        delimiter=delimiter,
        strict=strict,
        skipinitialspace=True,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )
    if _DECLARED_DELIMITER.match(text):
        next(reader)
    number = reader.line_num + 1
    for cells in reader:
        yield from filled_row(number, cells)
        number = reader.line_num + 1


def delimiter_of(text: str) -> str:
    """The one that splits the most rows, and most evenly. csv.Sniffer stumbles on a title."""
    if (declared := _DECLARED_DELIMITER.match(text)) and declared[1] in _DELIMITERS:
        return declared[1]

    def evenness(delimiter: str) -> tuple[float, int]:
        rows = islice(csv.reader(io.StringIO(text[:_SAMPLE]), delimiter=delimiter), 200)
        widths = [len(cells) for cells in rows if cells]
        split = Counter(width for width in widths if width > 1)
        if not split:
            return 0, 0
        ((width, even),) = split.most_common(1)
        # Two columns are more likely one stray comma, as in "Lee, Ann", than a table.
        return (split.total() + even) / len(widths) * min(width, 3), width

    return max(_DELIMITERS, key=evenness)
