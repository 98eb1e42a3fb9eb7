"""A report as text, JSON, CSV or HTML. Each is written in pieces, and never held whole."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from kb.errors import FoilscoreError
from scorer.runtime.output import write_whole

if TYPE_CHECKING:
    from scorer.records.review import Report
    from scorer.reports.table import Row
    from scorer.reports.text_report import TextLook

Format = Literal["text", "json", "csv", "html"]
ENDINGS: dict[str, Format] = {
    ".txt": "text",
    ".json": "json",
    ".csv": "csv",
    ".html": "html",
    ".htm": "html",
}


def format_of(path: Path) -> Format:
    """The format that a file's ending asks for."""
    if (found := ENDINGS.get(path.suffix.lower())) is None:
        raise FoilscoreError(
            f"{path}: cannot tell the report's format from this name. "
            "End it in .html, .csv, .json or .txt, or give --format."
        )
    return found


def render(report: "Report", format: Format, layout: "TextLook | None" = None) -> Iterator[str]:
    """The report's text, in pieces. `layout` applies to the text format alone."""
    from scorer.reports import csv_report, html_report, json_report, text_report

    writers: dict[Format, Callable[[Report], Iterator[str]]] = {
        "text": lambda report: text_report.render(report, layout or text_report.TextLook()),
        "json": json_report.render,
        "csv": csv_report.render,
        "html": html_report.render,
    }
    return writers[format](report)


def save(report: "Report", path: Path | str, format: Format | None = None) -> None:
    """Write the report to a file, by default in the format that the file's ending names."""
    write_whole(Path(path), render(report, format or format_of(Path(path))))


def rows(report: "Report") -> "list[Row]":
    """A dictionary per distractor, for `pandas.DataFrame`: the CSV's cells, with exact texts."""
    from scorer.reports import table

    return list(table.rows(report))
