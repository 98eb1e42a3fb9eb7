"""CSV, XLSX and JSON, which hold plain text."""

import csv
import io
import json
import re
from collections.abc import Sequence
from string import ascii_uppercase

from kb.errors import FoilscoreError
from scorer.bank.sheets import guarded
from scorer.saving.exported import SHUFFLING, Exported
from scorer.saving.html_writing import printable
from scorer.saving.marked_saver import percent
from scorer.saving.saver import Rich
from scorer.saving.writers import Writer

_CARRIED = {"ids", "categories", "marks", "tags", "reference texts", "code type"}
_CARRIED |= {"feedback on a right or wrong answer", "the fixed order of options"}
_LONGEST_CELL = 32_767  # in Excel
_ESCAPE_IN_EXCEL = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")


def write_json(questions: Sequence[Exported], title: str) -> bytes:
    records = [_record(question) for question in questions]
    text = json.dumps({"questions": records}, ensure_ascii=False, indent=2)
    return f"{text}\n".encode(errors="replace")


def write_csv(questions: Sequence[Exported], title: str) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(guarded, row) for row in _table(questions))
    return text.getvalue().encode("utf-8-sig")  # Excel takes it for UTF-8 only with the mark


def write_xlsx(questions: Sequence[Exported], title: str) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    rows = _table(questions)
    for question, row in zip(questions, rows[1:], strict=True):
        if max(map(len, row)) > _LONGEST_CELL:
            raise FoilscoreError(
                f"{question.question.where}: has a text of over {_LONGEST_CELL:,} characters, "
                "which no cell in Excel holds. Save the bank as CSV or JSON."
            )
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Questions")
    sheet.freeze_panes = "A2"
    for number, column in enumerate(zip(*rows, strict=True), 1):
        sheet.column_dimensions[get_column_letter(number)].width = min(
            60, 2 + max(map(len, column))
        )
    for row in rows:
        cells = [WriteOnlyCell(sheet, _ESCAPE_IN_EXCEL.sub("_x005F_", text)) for text in row]
        for cell in cells:
            cell.data_type, cell.number_format = "s", "@"  # text, even once it is retyped
        sheet.append(cells)
    book.save(data := io.BytesIO())
    return data.getvalue()


def _record(one: Exported) -> dict[str, object]:
    question, extras = one.question, one.extras
    keys = list(question.keys) if one.several else question.keys[0]
    if question.key is None:
        answer = list(question.answers) if one.several else question.answer
        options: dict[str, object] = {"answer": answer, "distractors": list(question.distractors)}
    else:
        options = {"options": list(question.options), "key": keys}
    feedback = [_text(choice.feedback) for choice in one.choices]
    record = {
        "id": extras.id or question.id,
        "title": one.title if one.second_name or not question.id else None,
        "category": extras.category,
        "type": "select all" if one.several else None,
        "stem": question.stem,
        **options,
        "option_feedback": feedback if any(feedback) else None,
        "feedback": _text(extras.feedback),
        "feedback_if_right": _text(extras.feedback_if_right),
        "feedback_if_wrong": _text(extras.feedback_if_wrong),
        "marks": extras.marks,
        "tags": list(extras.tags) or None,
        "document": question.document,
    }
    return {name: value for name, value in record.items() if value not in (None, "")}


def _table(questions: Sequence[Exported]) -> list[list[str]]:
    """A header and a row for each question, less the columns that none of them fills."""
    most = max(len(question.choices) for question in questions)
    labels = ascii_uppercase[:most] if most <= 26 else [str(n + 1) for n in range(most)]
    rows = [_row(question, labels) for question in questions]
    filled = {name for row in rows for name, cell in row.items() if cell}
    feedback = {f"Feedback {label}" for label in labels}
    filled |= feedback if filled & feedback else set()  # for options that are moved later
    header = [name for name in rows[0] if name in filled]
    return [header, *([printable(row[name]) for name in header] for row in rows)]


def _row(one: Exported, labels: Sequence[str]) -> dict[str, str]:
    record, choices = _record(one), dict(zip(labels, one.choices, strict=False))
    kind = "select all" if one.several else "true/false" if one.is_statement else "multiple choice"
    keys = ", ".join(label for label, choice in choices.items() if choice.right)
    return {
        **{name: str(record.get(name.lower(), "")) for name in ("ID", "Title", "Category")},
        "Type": kind,
        "Question": one.question.stem,
        **{f"Option {n}": choices[n].text.text if n in choices else "" for n in labels},
        "Correct letter" if labels[0] == "A" else "Correct number": keys,
        **{f"Feedback {n}": _text(choices[n].feedback) if n in choices else "" for n in labels},
        "General feedback": _text(one.extras.feedback),
        "Feedback if right": _text(one.extras.feedback_if_right),
        "Feedback if wrong": _text(one.extras.feedback_if_wrong),
        "Marks": "" if one.extras.marks is None else percent(one.extras.marks),
        "Tags": ", ".join(one.extras.tags),
        "Document": one.question.document or "",
    }


def _text(rich: Rich | None) -> str:
    return rich.text if rich else ""


def _lacks(question: Exported) -> set[str]:
    return question.features() - _CARRIED


def _json_lacks(question: Exported) -> set[str]:
    is_unordered = question.question.key is None
    return _lacks(question) - ({SHUFFLING} if is_unordered else set())


CSV, XLSX = Writer(write_csv, _lacks), Writer(write_xlsx, _lacks)
JSON = Writer(write_json, _json_lacks)
