"""The report for a spreadsheet: a row per distractor, in input order."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import zip_longest

from kb.printable import printable
from scorer.records.exam import GROUPS
from scorer.records.review import MEASURES, Finding, Report, Review
from scorer.reports import digest

BYTE_ORDER_MARK = "\ufeff"  # without it Excel takes the file for the system's legacy encoding
QUESTION = ("question", "id", "where", "stem", "answer")
DISTRACTOR = ("distractor", "score", "reason", "severity", "rules", "findings")
ON_QUESTION = ("question_severity", "question_rules", "question_findings")
SUGGESTIONS = "suggestions (check that each is wrong)"
ON_OPTION = ("share", "point_biserial")
ON_GROUPS = tuple(f"share_{group}" for group in GROUPS)
ON_ITEM = ("learners", "omitted", "unmatched", "difficulty", "discrimination")
ON_TEST = ("alpha", "matched_by")
NOTES = "notes_on_responses"  # beside the first question only

Row = dict[str, str | float | None]

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_KEPT_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,10}|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d{0,8}[1-9])?%?")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\n]")
_CONVERTED = re.compile(  # 1/2 to a date, 007 to 7, (5) to -5, 2E3 to 2000, SEPT2 to a date
    rf"(?=.*\d)(?:[\d\s.,/:()+\-e]|{_MONTH}|[ap]m){{1,40}}", re.IGNORECASE
)
# Where the list separator is a semicolon, Excel starts a cell at these places too.
_INNER_FORMULA = re.compile(r'(?<=[;\t\n])(?="*(?:=|[+\-@](?! )))')


def render(report: Report) -> Iterator[str]:
    columns = [*QUESTION, *DISTRACTOR, *ON_QUESTION]
    if any(review.suggestions is not None for review in report.questions):
        columns.append(SUGGESTIONS)
    on_test: Row = {"signature": report.signature}
    if report.reliability:
        columns += [*ON_OPTION, *ON_GROUPS, *ON_ITEM, *ON_TEST, NOTES]
        on_test |= _fields(report.reliability, ON_TEST)
        on_test[NOTES] = as_text(" | ".join(report.reliability.notes))
    columns += [*MEASURES, "signature"]
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    yield f"{BYTE_ORDER_MARK}{','.join(columns)}\r\n"
    for number, review in enumerate(report.questions, 1):
        common = _safe(_question(number, review)) | on_test
        for row in _distractors(review):
            writer.writerow(map((common | _safe(row)).get, columns))
        yield buffer.getvalue()
        buffer.seek(0)
        buffer.truncate()
        on_test[NOTES] = None


def as_text(cell: str) -> str:
    """`cell`, led by an apostrophe where a spreadsheet would run it or change its value."""
    cell = _INNER_FORMULA.sub("'", printable(cell))
    at_risk = _FORMULA.match(cell) or _CONVERTED.fullmatch(cell)
    return f"'{cell}" if at_risk and not _KEPT_NUMBER.fullmatch(cell) else cell


def _safe(row: Row) -> Row:
    return {name: as_text(v) if isinstance(v, str) else v for name, v in row.items()}


def _question(number: int, review: Review) -> Row:
    question, distractors = review.question, set(review.question.distractors)
    about = (number, question.id, question.where, question.stem, question.answer)
    findings = _findings([f for f in review.findings if f.option not in distractors])
    row: Row = dict(zip(QUESTION + ON_QUESTION, about + findings, strict=True))
    suggestions = (f"{s.text} ({s.score:.2f}, {s.source})" for s in review.suggestions or ())
    return row | {SUGGESTIONS: " | ".join(suggestions)} | _fields(review.responses, ON_ITEM)


def _distractors(review: Review) -> Iterator[Row]:
    findings = digest.findings_by_option(review)
    chosen = [o for o in review.responses.options if not o.is_key] if review.responses else []
    for judgement, option in zip_longest(review.distractors, chosen):
        about = (judgement.text, judgement.score, judgement.reason)
        values = about + _findings(findings.get(judgement.text, []))
        row: Row = dict(zip(DISTRACTOR, values, strict=True))
        groups = dict(zip(ON_GROUPS, option.by_group, strict=False)) if option else {}
        yield {**row, **judgement.measures, **_fields(option, ON_OPTION), **groups}
    if not review.distractors:  # a question that awaits suggestions still has its row
        yield {}


def _fields(record: object | None, names: tuple[str, ...]) -> Row:
    return {name: getattr(record, name) for name in names} if record else {}


def _findings(findings: list[Finding]) -> tuple[str | None, str, str]:
    rules = " ".join(dict.fromkeys(finding.rule for finding in findings))
    return digest.gravest(findings), rules, " | ".join(finding.message for finding in findings)
