"""The report for programs: in input order, a question a line."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict

from kb.printable import printable
from scorer.records.review import Finding, Report, Review


def render(report: Report) -> Iterator[str]:
    yield f'{{\n "signature": {_dumps(report.signature)}'
    yield from _array("questions", map(record, report.questions))
    yield from _array("findings", map(_finding, report.findings))
    yield from _array("skipped", map(asdict, report.skipped))
    if report.reliability:
        yield f',\n "reliability": {_dumps(asdict(report.reliability))}'
    yield "\n}\n"


def record(review: Review) -> dict[str, object]:
    """One question as plain data."""
    question = review.question
    fields: dict[str, object] = {
        "id": question.id,
        "where": question.where,
        "stem": question.stem,
        "answer": question.answer,
        "answers": question.answers,
        "key_check": review.key_check,
        "distractors": [
            {"text": d.text, "score": d.score, "reason": d.reason, "measures": d.measures}
            for d in review.distractors
        ],
        "findings": list(map(_finding, review.findings)),
    }
    if review.suggestions is not None:
        fields["suggestions"] = list(map(asdict, review.suggestions))
    if review.why_no_suggestions:
        fields["why_no_suggestions"] = review.why_no_suggestions
    if review.responses:
        fields["responses"] = asdict(review.responses)
    return fields


def _finding(f: Finding) -> dict[str, object]:
    other = {} if f.other is None else {"other": f.other}
    return {
        "rule": f.rule,
        "severity": f.severity,
        "option": f.option,
        "message": f.message,
        **other,
    }


def _array(name: str, values: Iterable[object]) -> Iterator[str]:
    yield f',\n "{name}": ['
    comma = ""
    for value in values:
        yield f"{comma}\n  {_dumps(value)}"
        comma = ","
    yield "\n ]" if comma else "]"


def _dumps(value: object) -> str:
    return printable(json.dumps(value, ensure_ascii=False, allow_nan=False))
