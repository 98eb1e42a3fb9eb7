"""Tells which of the spreadsheet formats each sheet of a file is in."""

from collections.abc import Iterator
from itertools import islice

from scorer.bank import blackboard, brightspace, table
from scorer.bank.columns import Headers
from scorer.bank.entry import Entry
from scorer.bank.keys import Unsettled, settle
from scorer.bank.sheets import Sheet
from scorer.question import Skipped


def read(sheets: list[Sheet], headers: Headers) -> Iterator[Entry]:
    readers = [reader_of(sheet, headers) for sheet in sheets]
    if not any(readers) and any(sheet.rows for sheet in sheets):
        raise table.unknown_headers(max(sheets, key=lambda sheet: len(sheet.rows)), headers)
    found: list[Unsettled | Entry] = []
    for sheet, entries in zip(sheets, readers, strict=True):
        if entries:
            found += entries
        elif is_table(sheet):
            found.append(Skipped(sheet.name, "a sheet with no column for the stem or the key"))
    return settle(found)


def reader_of(sheet: Sheet, headers: Headers) -> Iterator[Unsettled | Entry] | None:
    if blackboard.recognises(sheet):
        return blackboard.read(sheet)
    if layout := table.layout_of(sheet, headers):
        return table.drafts(sheet, layout, headers)
    return brightspace.read(sheet) if brightspace.recognises(sheet) else None


def is_table(sheet: Sheet) -> bool:
    wide = sum(len(row.cells) > 2 for row in islice(sheet.rows, 100))
    return wide > 0.6 * min(100, len(sheet.rows))
