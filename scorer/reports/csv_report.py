"""The report for a spreadsheet, which must neither run nor convert its texts."""

import csv
import io
import re
from collections.abc import Iterator
from functools import lru_cache

from kb.printable import printable
from scorer.records.review import Report
from scorer.reports import table

BYTE_ORDER_MARK = "\ufeff"  # without it Excel takes the file for the system's legacy encoding

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_KEPT_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,10}|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d{0,8}[1-9])?%?")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\n]")
_CONVERTED = re.compile(  # 1/2 to a date, 007 to 7, (5) to -5, 2E3 to 2000, SEPT2 to a date
    rf"(?=.*\d)(?:[\d\s.,/:()+\-e]|{_MONTH}|[ap]m){{1,40}}", re.IGNORECASE
)
# Where the list separator is a semicolon, Excel starts a cell at these places too.
_INNER_FORMULA = re.compile(r'(?<=[;\t\n])(?="*(?:=|[+\-@](?! )))')


def render(report: Report) -> Iterator[str]:
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    safe = lru_cache(64)(as_text)  # a question's cells recur in each of its rows
    yield f"{BYTE_ORDER_MARK}{','.join(table.columns(report))}\r\n"
    for row in table.rows(report):
        writer.writerow(safe(cell) if isinstance(cell, str) else cell for cell in row.values())
        yield buffer.getvalue()
        buffer.seek(0)
        buffer.truncate()


def as_text(cell: str) -> str:
    """`cell`, led by an apostrophe where a spreadsheet would run it or change its value."""
    cell = _INNER_FORMULA.sub("'", printable(cell))
    at_risk = _FORMULA.match(cell) or _CONVERTED.fullmatch(cell)
    return f"'{cell}" if at_risk and not _KEPT_NUMBER.fullmatch(cell) else cell
