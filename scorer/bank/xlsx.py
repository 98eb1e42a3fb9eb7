"""Excel workbooks, each cell as the teacher sees it: 25% and not 0.25."""

import datetime
import io
import re
import warnings
from collections.abc import Iterator, Mapping
from contextlib import redirect_stdout
from fractions import Fraction
from typing import Any

import openpyxl
from openpyxl.cell.rich_text import CellRichText, TextBlock

from kb.errors import FoilscoreError
from scorer.bank.entry import visible
from scorer.bank.notation import subscript, superscript
from scorer.bank.sheets import Row, Sheet, filled_row

MAX_CELLS = 10_000_000  # in a sheet, counting the empty ones before and between the others
_NUMBER_FORMAT = re.compile(r"([^#0]*)([#,0]*0)(?:\.(0*)(#*))?([^#0]*)")
_DECORATION = re.compile(r'\[\$([^-\]]*)[^\]]*\]|\[[^\[\]]*\]|[_*].|["\\]')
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
            names = [f"{name}[{sheet.title}]" for sheet in book.worksheets]
            return [
                Sheet(title if len(names) > 1 else name, list(_rows(sheet, title)), is_csv=False)
                for title, sheet in zip(names, book.worksheets, strict=True)
            ]
    except FoilscoreError:
        raise
    except Exception as error:  # openpyxl meets a damaged file with any exception at all
        raise FoilscoreError(f"{name}: the workbook is damaged. Save it again.") from error


def _rows(sheet: Any, name: str) -> Iterator[Row]:
    sheet.reset_dimensions()  # exporters state them wrongly
    count = 0
    for number, cells in enumerate(sheet.iter_rows(), 1):
        count += 1 + len(cells)
        if count > MAX_CELLS:
            raise FoilscoreError(
                f"{name}: spans more than the limit of {MAX_CELLS:,} cells. "
                "Copy the table to a new workbook."
            )
        yield from filled_row(number, [visible(_shown(cell)) for cell in cells])


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None or isinstance(value, str | bool):
        return "" if value is None else str(value)
    if isinstance(value, CellRichText):
        return "".join(map(_run, value))
    if isinstance(value, int | float):
        return _number(value, cell.number_format)
    if isinstance(value, datetime.date):
        layout = cell.number_format.lower()
        parts = {"d": value.day, "m": f"{value:%B}", "y": value.year, "h": f"{value:%H:%M}"}
        return " ".join(str(part) for code, part in parts.items() if code in layout)
    return str(value).removesuffix(":00")


def _run(run: str | TextBlock) -> str:
    shift = run.font.vertAlign if isinstance(run, TextBlock) else None
    return {"superscript": superscript, "subscript": subscript}.get(shift or "", str)(str(run))


def _number(value: float, layout: str) -> str:
    layout = _DECORATION.sub(r"\1", layout.partition(";")[0])
    if "?/" in layout:
        whole, part = divmod(abs(Fraction(value).limit_denominator(999)), 1)
        return "-" * (value < 0) + (" ".join(str(n) for n in (whole, part) if n) or "0")
    if not (found := _NUMBER_FORMAT.fullmatch(layout)):
        return f"{value:.15g}"
    before, digits, decimals, optional, after = found.groups("")
    value *= 100 if "%" in after else 1
    places = max(len(decimals), min(len(decimals + optional), len(f"{value % 1:g}") - 2))
    return f"{before}{value:{',' * (',' in digits)}.{places}f}{after}"
