"""Brightspace's (D2L) question CSV, which gives each field of a question its own row."""

import html
from collections.abc import Iterator

from scorer.bank.entry import Entry, Malformed, excerpt, malformed, other_type, weight_of
from scorer.bank.marked_question import TRUTHS, Parts, marked_question
from scorer.bank.markup import Marked
from scorer.bank.sheets import HEADER_SEARCH, Row, Sheet

_NO_ROW = Row(0, [])
_NO_START = "a question lacks its first row: begin each with NewQuestion"


def recognises(sheet: Sheet) -> bool:
    return any(map(_begins_question, sheet.rows[:HEADER_SEARCH]))


def read(sheet: Sheet) -> Iterator[Entry]:
    starts = [place for place, row in enumerate(sheet.rows) if _begins_question(row)]
    if (stray := field(sheet.rows[: starts[0]], "questiontext")).cells:
        yield malformed(sheet.where(stray), _NO_START)
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        rows = sheet.rows[start:end]
        where, id = sheet.where(rows[0]), field(rows, "id").cell(1)
        try:
            _check_labels(rows)
            if type_of(rows) in ("MC", "MS", "TF"):
                yield marked_question(where, parts_of(rows), "brightspace", (sheet.name, rows), id)
            else:
                yield other_type(where, type_of(rows), field(rows, "title").cell(1) or id)
        except Malformed as error:
            yield error.at(where, id or field(rows, "questiontext").cell(1))


def type_of(rows: list[Row]) -> str:
    return rows[0].cell(1).upper()


def field(rows: list[Row], name: str) -> Row:
    return next((row for row in reversed(rows) if row.cells[0].lower() == name), _NO_ROW)


def options_of(rows: list[Row]) -> list[Row]:
    if type_of(rows) == "TF":
        return [field(rows, "true"), field(rows, "false")]
    return [row for row in rows if row.cells[0].lower() == "option"]


def parts_of(rows: list[Row]) -> Parts:
    stem, options = marked(field(rows, "questiontext"), 1), options_of(rows)
    if stem.source and (image := image_tag(rows)):
        escaped = html.escape(stem.source).replace("\n", "<br/>")
        stem = Marked((escaped if stem.format == "plain" else stem.source) + image)
    texts = TRUTHS if type_of(rows) == "TF" else [marked(row, 2) for row in options]
    return Parts(stem, texts, [weight_of(row.cell(1)) for row in options], type_of(rows) == "MS")


def image_tag(rows: list[Row]) -> str:
    image = field(rows, "image").cell(1)
    return f' <img src="{html.escape(image)}"/>' if image else ""


def marked(row: Row, column: int) -> Marked:
    return Marked(row.cell(column), "html" if row.cell(column + 1).upper() == "HTML" else "plain")


def _check_labels(rows: list[Row]) -> None:
    """A mistyped label would silently drop an option, or join two questions."""
    if sum(row.cells[0].lower() == "questiontext" for row in rows) > 1:
        raise Malformed(_NO_START)
    for row in rows if type_of(rows) in ("MC", "MS") else ():
        is_weighed = row.cell(1).isdecimal() and row.cell(2)
        if is_weighed and row.cells[0].lower() != "option" and not row.cells[0].startswith("//"):
            raise Malformed(f"{excerpt(row.cells[0])} may begin an option: make it Option")


def _begins_question(row: Row) -> bool:
    return row.cells[0].lower() == "newquestion"
