"""Spreadsheets with a question a row: our own headers, Kahoot's template, MMLU and Respondus."""

import re
from collections.abc import Iterator

from kb.errors import FoilscoreError
from scorer.bank.columns import EXAMPLE, Columns, columns_of, missed_option, plain_header
from scorer.bank.entry import (
    Entry,
    Malformed,
    answer_question,
    choice_question,
    excerpt,
    is_choice_type,
    other_type,
    without_labels,
)
from scorer.bank.naming import Naming, common_naming, option_named, position_of
from scorer.bank.sheets import HEADER_SEARCH, Row, Sheet

_RESPONDUS_TYPES = {"MC", "MR", "TF", "FB", "ES"}
_SEVERAL = re.compile(r"\s*+(?:[,;&/]|\band\b)\s*|\s+")
_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\"""")
Layout = tuple[Columns, Row | None]  # with the header, if there is one


def layout_of(sheet: Sheet, mapping: dict[str, list[str]]) -> Layout | None:
    for row in sheet.rows[:HEADER_SEARCH]:
        columns = columns_of(row.cells, mapping)
        if columns and not columns.missing():
            if not columns.options and not columns.distractors and _hides_options(sheet, columns):
                return None
            by_number = any(name.startswith("#") for names in mapping.values() for name in names)
            own = columns_of(row.cells, {}) if by_number else columns
            return columns, row if own and own.single else None
    return None if mapping else _headless_layout(sheet.rows[:HEADER_SEARCH])


def unknown_headers(sheet: Sheet, mapping: dict[str, list[str]]) -> FoilscoreError:
    rows = sheet.rows[:HEADER_SEARCH]
    header = max(rows, key=lambda row: sum(map(bool, row.cells)))
    columns = columns_of(header.cells, mapping)
    missing = " or the ".join(columns.missing()) or "options" if columns else "headers given"
    return FoilscoreError(
        f"{sheet.where(header)}: found no column for the {missing} among "
        f"{', '.join(excerpt(cell) for cell in header.cells[:12] if cell)}. "
        f"Name the columns, as in {EXAMPLE}"
    )


def read(sheet: Sheet, layout: Layout, mapping: dict[str, list[str]]) -> Iterator[Entry]:
    columns, header = layout
    names = [plain_header(cell) for cell in header.cells] if header else []
    spare = None  # a column with no header, just after the options
    if header and not mapping.keys() & {"options", "distractors"}:
        if (missed := missed_option(names, columns)) is not None:
            raise FoilscoreError(
                f"{sheet.where(header)}: {excerpt(header.cells[missed])} may head an option. "
                f"Head it as the others are, or name the columns, as in {EXAMPLE}"
            )
        after = max(columns.distractors or columns.options, default=len(names)) + 1
        spare = None if header.cell(after) else after
    used = [columns.single["stem"], columns.key, *columns.options, *columns.distractors]
    rows = [
        row
        for row in sheet.rows
        if not header or (row.number > header.number and row.cells != header.cells)
        if any(map(row.cell, used))  # a template numbers its empty rows
    ]
    keys = [(row.cell(columns.key), _listed(row, columns.options)) for row in rows]
    naming = _naming(columns, keys)
    from_zero = naming != "text" and (
        any(key == "0" and key not in texts for key, texts in keys)
        or any(re.fullmatch(r"\D+0", name) for name in map(Row(0, names).cell, columns.options[:1]))
    )
    for row in rows:
        try:
            if header and row.cell(len(header.cells)) and sheet.is_csv:
                raise Malformed("more cells than headers: put quotes around text that has commas")
            if row.cell(spare):
                raise Malformed(f"{excerpt(row.cell(spare))} has no header: head it as an option")
            if from_zero and row.cell(columns.key).isdecimal():
                raise Malformed("ambiguous key: the sheet seems to count from 0; give letters")
            yield _question(row, columns, naming, sheet.where(row))
        except Malformed as error:
            yield error.at(sheet.where(row))


def _hides_options(sheet: Sheet, columns: Columns) -> bool:
    """Whether the keys point at other columns, and so are not answers awaiting suggestions."""
    keys = [(row.cell(columns.key), row.cells) for row in sheet.rows[:HEADER_SEARCH]]
    pointing = sum(
        len(cells) > 3 and (len(key) == 1 or cells.count(key) > 1) for key, cells in keys
    )
    return 2 * pointing >= len(keys)


def _headless_layout(rows: list[Row]) -> Layout | None:
    if not rows:
        return None
    if all(row.cells[0].upper() in _RESPONDUS_TYPES for row in rows) and len(rows[0].cells) > 4:
        return Columns({"type": 0, "id": 1, "stem": 3, "position": 4}, list(range(5, 15))), None
    width = len(rows[0].cells)  # MMLU: the stem, four options and a letter
    alike = sum(len(row.cells) == width and row.cells[-1] in list("ABCDE") for row in rows)
    if width >= 5 and alike > 0.8 * len(rows) and not rows[0].cells[0].isdecimal():
        return Columns({"stem": 0, "position": width - 1}, list(range(1, width - 1))), None
    return None


def _naming(columns: Columns, keys: list[tuple[str, list[str]]]) -> Naming | None:
    if "position" in columns.single:
        return "position"
    if "answer" in columns.single:
        return "text"
    return common_naming((key, options, 1) for key, options in keys)


def _question(row: Row, columns: Columns, naming: Naming | None, where: str) -> Entry:
    stem, name, document, kind = (
        row.cell(columns.single.get(role)) for role in ("stem", "id", "document", "type")
    )
    key, cells = row.cell(columns.key), _listed(row, columns.options)
    distractors = list(filter(None, _listed(row, columns.distractors)))
    if kind and not is_choice_type(kind, default=any(cells) or bool(distractors)):
        return other_type(where, kind)
    if not key and not any(cells) and not distractors:
        return other_type(where, "free-response")
    if distractors or not any(cells):
        if not distractors and naming == "position":
            raise Malformed(f"no options: fill them in, or name their columns, as in {EXAMPLE}")
        answers = [key] * bool(key)
        return answer_question(where, stem, answers, distractors, id=name, document=document)
    cells = without_labels(cells)
    keys = _keys(key, cells, naming)
    filled = [place for place, cell in enumerate(cells) if cell or place in keys]
    options = [cells[place] for place in filled]
    places = [n for n, place in enumerate(filled) if place in keys]
    return choice_question(where, stem, options, places, several=True, id=name, document=document)


def _keys(key: str, options: list[str], naming: Naming | None) -> set[int]:
    if not key:
        return set()
    labels = list(key) if re.fullmatch("[A-H]{2,}", key) else _SEVERAL.split(key)
    several = {position_of(label, options) for label in labels if label}
    if len(several) > 1 and None not in several and (naming == "position" or key not in options):
        return {place for place in several if place is not None}
    try:
        return {option_named(key, options, naming)}
    except Malformed as error:
        if position_of(key, options) is None:
            remedy = (
                "give its letter, its number from 1 or its text, "
                "or name the wrong options with --columns distractors=HEADER+HEADER"
            )
        else:
            remedy = "say which with --columns position=HEADER or answer=HEADER"
        raise Malformed(f"{error}; {remedy}") from error


def _listed(row: Row, places: list[int]) -> list[str]:
    """The cells at `places`, or the entries of a lone cell that lists them."""
    if len(places) != 1:
        cells = [row.cell(place) for place in places]
        return cells[: max((n for n, cell in enumerate(cells, 1) if cell), default=0)]
    cell = row.cell(places[0])
    if cell.startswith(("['", '["')) and cell.endswith("]"):  # as a data frame writes a list
        return [re.sub(r"""\\(['"\\])""", r"\1", text[1:-1]) for text in _QUOTED.findall(cell)]
    separator = next((mark for mark in "\n|;" if mark in cell), "\n")
    return [entry.strip() for entry in cell.split(separator)]
