"""A report as text, JSON, CSV or HTML. Each is written in pieces, and never held whole."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from kb.errors import FoilscoreError
from scorer.runtime.output import write_whole

if TYPE_CHECKING:
    from scorer.records.review import Report
    from scorer.reports.text_report import Style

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


def render(report: "Report", format: Format, style: "Style | None" = None) -> Iterator[str]:
    """The report's text, in pieces. `style` applies to the text format alone."""
    from scorer.reports import csv_report, html_report, json_report, text_report

    match format:
        case "text":
            return text_report.render(report, style or text_report.Style())
        case "json":
            return json_report.render(report)
        case "csv":
            return csv_report.render(report)
        case "html":
            return html_report.render(report)


def save(report: "Report", path: Path | str, format: Format | None = None) -> None:
    """Write the report to a file, by default in the format that the file's ending names."""
    write_whole(Path(path), render(report, format or format_of(Path(path))))
