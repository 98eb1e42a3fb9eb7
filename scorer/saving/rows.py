"""Rows of a CSV file or a workbook, rewritten. A cell that keeps its text keeps its bytes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from typing import NamedTuple

from lxml import etree

from kb.errors import FoilscoreError
from scorer.bank.archive import Archive
from scorer.bank.entry import visible
from scorer.bank.sheets import Row, delimiter_of
from scorer.bank.xml_file import Element, whole
from scorer.saving.package import rezipped
from scorer.saving.text_file import TextFile


class Restyled(NamedTuple):
    """Text in the style that another cell of its row had, as when the key is the bold one."""

    text: str
    like: int


Cell = str | Restyled | None  # None leaves a cell as it is
NewRows = Sequence[Sequence[Cell]]  # what takes a row's place: nothing, itself changed, or more

_XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
# What refers to cells by their row, and would go astray if rows were moved.
_ANCHORED = ("f", "mergeCell", "hyperlink", "drawing", "legacyDrawing", "tablePart")


def rewrite_rows(data: bytes, name: str, rows: Mapping[tuple[str, int], NewRows]) -> bytes:
    """`rows` are named by their sheet's name and their number."""
    if not data.startswith(b"PK"):
        return _rewrite_csv(
            TextFile(data, name), {number: new for (_, number), new in rows.items()}
        )
    from scorer.bank.xlsx import xlsx_sheets

    parts, changed = Archive(data, name), {}
    for sheet in xlsx_sheets(parts, data, name):
        if own := {number: new for (title, number), new in rows.items() if title == sheet.name}:
            root = whole(parts[sheet.part], name)
            _rewrite_sheet(root, sheet.name, {row.number: row for row in sheet.rows}, own)
            changed[sheet.part] = etree.tostring(root, encoding="UTF-8", standalone=True)
    return rezipped(data, changed, name)


def text_of_cell(cell: str | Restyled) -> str:
    return cell if isinstance(cell, str) else cell.text


def _rewrite_csv(file: TextFile, rows: Mapping[int, NewRows]) -> bytes:
    delimiter = delimiter_of(file.text)
    stop = re.escape(delimiter) + r"\n"
    field = re.compile(rf' *"((?:[^"]|"")*+)"(?![^{stop}])|[^{stop}]*')
    changes = []
    for number, new in rows.items():
        start = file.starts[number - 1]
        old = [field.match(file.text, start)]
        while (last := old[-1]) and file.text.startswith(delimiter, last.end()):
            old.append(field.match(file.text, last.end() + 1))
        fields = [one for one in old if one]
        lines = [delimiter.join(_csv_cells(fields, cells, delimiter)) for cells in new]
        changes.append((start, min(fields[-1].end() + (not new), len(file.text)), "\n".join(lines)))
    return file.edited(changes)


def _csv_cells(old: list[re.Match[str]], cells: Sequence[Cell], delimiter: str) -> Iterator[str]:
    texts = [
        visible(one[0] if one[1] is None else one[1].replace('""', '"')).strip() for one in old
    ]
    for place in range(max(len(old), len(cells))):
        cell, like = cells[place] if place < len(cells) else "", old[min(place, len(old) - 1)]
        if cell is None or texts[place : place + 1] == [text := text_of_cell(cell)]:
            yield like[0] if place < len(old) else ""
        elif like[1] is not None or any(symbol in text for symbol in f'{delimiter}"\n'):
            yield '"' + text.replace('"', '""') + '"'
        else:
            yield text


def _rewrite_sheet(
    root: Element, name: str, shown: Mapping[int, Row], rows: Mapping[int, NewRows]
) -> None:
    """A dropped row is left empty, so that whatever refers to the rows below still holds."""
    is_anchored = next(root.iter(*(f"{{*}}{tag}" for tag in _ANCHORED)), None) is not None
    number = added = 0
    for row in list(root.iter("{*}row")):
        number = int(row.get("r") or number + 1)
        if number not in rows and not added:
            continue
        if len(new := rows.get(number, [[None]])) > 1 and is_anchored:
            raise FoilscoreError(
                f"{name}:{number}: a row cannot be added without upsetting the sheet's formulas, "
                "links or pictures. Add it in Excel, or save in another format."
            )
        copies = [row, *(deepcopy(row) for _ in new[1:])]
        for count, (copy, cells) in enumerate(zip(copies, new or [[]], strict=True)):
            if count:
                copies[count - 1].addnext(copy)
            old = shown.get(number, Row(number, []))
            kept: Sequence[Cell] = cells if number in rows else [None] * len(old.cells)
            _rewrite_row(copy, f"{name}:{number}", Row(number + added + count, old.cells), kept)
        added += len(copies) - 1
    for dimension in root.findall("{*}dimension"):  # which is optional, and may be out of date
        root.remove(dimension)


def _rewrite_row(row: Element, where: str, shown: Row, cells: Sequence[Cell]) -> None:
    from openpyxl.utils import column_index_from_string, get_column_letter

    old, column = {}, -1
    for element in row.findall("{*}c"):
        letters = element.get("r", "").rstrip("0123456789")
        column = column_index_from_string(letters) - 1 if letters else column + 1
        old[column] = element
        row.remove(element)
    moved = {
        text: old[column]
        for column, (text, cell) in enumerate(zip(shown.cells, cells, strict=False))
        if text and cell not in (None, text) and old[column].find("{*}f") is None
    }
    row.set("r", str(shown.number))
    row.attrib.pop("spans", "")
    for count, column in enumerate(sorted({*old, *(n for n, cell in enumerate(cells) if cell)})):
        cell, element = cells[column] if column < len(cells) else "", deepcopy(old.get(column, row))
        has_formula = column in old and element.find("{*}f") is not None
        if cell is not None and cell != shown.cell(column) and (cells or not has_formula):
            if has_formula:
                raise FoilscoreError(f"{where}: the cell holds a formula. Change it in Excel.")
            if cell in moved:  # with its number format and its runs
                element = deepcopy(moved[text_of_cell(cell)])
            else:
                like = old.get(cell.like if isinstance(cell, Restyled) else column)
                element = _new_cell(row, like, shown.cell(column), text_of_cell(cell), where)
        element.set("r", f"{get_column_letter(column + 1)}{shown.number}")
        row.insert(count, element)


def _new_cell(row: Element, like: Element | None, old: str, text: str, where: str) -> Element:
    space = row.tag.removesuffix("row")
    element = etree.Element(f"{space}c")
    if like is not None and (style := like.get("s")):
        element.set("s", style)
    was_number = like is not None and like.findtext("{*}v") == old and like.get("t", "n") == "n"
    if was_number and re.fullmatch(r"0|-?[1-9][0-9]{0,9}", text):
        etree.SubElement(element, f"{space}v").text = text
    elif text:  # never a formula, whatever it begins with
        element.set("t", "inlineStr")
        inner = etree.SubElement(etree.SubElement(element, f"{space}is"), f"{space}t")
        inner.set(_XML_SPACE, "preserve")
        try:
            inner.text = text
        except ValueError as error:
            raise FoilscoreError(f"{where}: a cell cannot hold control characters.") from error
    return element
