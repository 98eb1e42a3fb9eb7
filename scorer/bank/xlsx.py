"""Excel workbooks, each cell as the teacher sees it: 25% and not 0.25."""

import datetime
import io
import re
import warnings
from collections.abc import Mapping
from contextlib import redirect_stdout
from typing import Any

import openpyxl
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.styles.colors import COLOR_INDEX
from openpyxl.utils.escape import unescape

from kb.errors import FoilscoreError
from scorer.bank.entry import visible
from scorer.bank.notation import subscript, superscript
from scorer.bank.number_format import shown_moment, shown_number
from scorer.bank.sheets import Row, Sheet, filled_row
from scorer.bank.shown import ShownLine, StyledText, hue_of

MAX_CELLS = 10_000_000  # in a sheet, counting the empty ones before and between the others
_SHIFTS = {"superscript": superscript, "subscript": subscript}
_THEME_ACCENTS = range(4, 10)  # the colours of a theme that are not black, white or grey
_UNCALCULATED = re.compile(rb'<c (?![^<>]*t="str")[^<>]*><f>[^<>]*</f>(?:<v ?/>|<v></v>)?</c>')


def xlsx_sheets(parts: Mapping[str, bytes], data: bytes, name: str) -> list[Sheet]:
    # A program that writes "=SUM(A1:A2)" into a cell saves no value: the option is then that text.
    sheets = (parts[path] for path in parts if path.startswith("xl/worksheets/"))
    has_values = not any(map(_UNCALCULATED.search, sheets))
    try:
        # openpyxl warns of features that it will not keep, and prints some faults before raising.
        with warnings.catch_warnings(action="ignore"), redirect_stdout(io.StringIO()):
            book = openpyxl.load_workbook(
                io.BytesIO(data),
                read_only=True,
                data_only=has_values,
                rich_text=True,
                keep_links=False,
            )
            is_one = len(book.worksheets) == 1
            return [_sheet(s, name if is_one else f"{name}[{s.title}]") for s in book.worksheets]
    except FoilscoreError:
        raise
    except Exception as error:  # openpyxl meets a damaged file with any exception at all
        raise FoilscoreError(f"{name}: the workbook is damaged. Save it again.") from error


def _sheet(sheet: Any, name: str) -> Sheet:
    sheet.reset_dimensions()  # exporters state them wrongly
    rows: list[Row] = []
    formatted, styles, count = {}, dict[int, frozenset[str]](), 0
    for number, cells in enumerate(sheet.iter_rows(), 1):
        count += 1 + len(cells)
        if count > MAX_CELLS:
            raise FoilscoreError(
                f"{name}: spans more than the limit of {MAX_CELLS:,} cells. "
                "Copy the table to a new workbook."
            )
        texts = [""] * len(cells)
        for column, cell in enumerate(cells):
            if cell.value is None:
                continue
            if (looks := styles.get(cell._style_id)) is None:
                looks = styles[cell._style_id] = _font_looks(cell.font) | _fill_looks(cell.fill)
            if looks or isinstance(cell.value, CellRichText):
                runs = [run for run in _runs(cell, looks) if "struck" not in run.looks]
                formatted[number, column] = ShownLine.of_runs(number, runs)
                texts[column] = formatted[number, column].text
            else:
                texts[column] = _shown(cell)
        rows += filled_row(number, texts)
    return Sheet(name, rows, False, formatted, sheet._worksheet_path)


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return shown_number(value, cell.number_format)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return shown_moment(value, cell.number_format)
    return _text(value)


def _text(value: object) -> str:
    """Excel writes a carriage return as _x000D_."""
    return visible(unescape(str(value)).replace("\r\n", "\n"))


def _runs(cell: Any, looks: frozenset[str]) -> list[StyledText]:
    if not isinstance(cell.value, CellRichText):
        return [StyledText(_shown(cell), looks)]
    return [
        StyledText(
            _SHIFTS.get(run.font.vertAlign or "", str)(_text(run)),
            _font_looks(run.font) | _fill_looks(cell.fill),
        )
        if isinstance(run, TextBlock)
        else StyledText(_text(run), looks)
        for run in cell.value
    ]


def _font_looks(font: Any) -> frozenset[str]:
    looks = {"bold": font.b, "italic": font.i, "underline": font.u, "struck": font.strike}
    return frozenset(filter(None, [*(look for look in looks if looks[look]), _hue(font.color)]))


def _fill_looks(fill: Any) -> frozenset[str]:
    hue = getattr(fill, "patternType", None) and _hue(fill.fgColor)
    return frozenset([f"{hue} shading"] if hue else [])


def _hue(colour: Any) -> str | None:
    if colour is None:
        return None
    if colour.type == "theme":
        return f"accent {colour.theme - 3}" if colour.theme in _THEME_ACCENTS else None
    if colour.type == "indexed":
        return hue_of(COLOR_INDEX[colour.indexed]) if colour.indexed < len(COLOR_INDEX) else None
    return hue_of(colour.rgb) if colour.type == "rgb" else None
