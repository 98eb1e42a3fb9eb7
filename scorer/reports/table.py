"""The report as one flat table: a row per distractor, in input order."""

from collections.abc import Iterator
from itertools import zip_longest

from scorer.records.exam import GROUPS
from scorer.records.review import MEASURES, Finding, Report, Review
from scorer.reports import digest

QUESTION = ("question", "id", "where", "stem", "answer")
DISTRACTOR = ("distractor", "score", "reason", "severity", "rules", "findings")
ON_QUESTION = ("question_severity", "question_rules", "question_findings")
SUGGESTIONS = "suggestions (check that each is wrong)"
ON_OPTION = ("share", "point_biserial")
ON_GROUPS = tuple(f"share_{group}" for group in GROUPS)
ON_ITEM = ("learners", "omitted", "unmatched", "difficulty", "discrimination")
ON_TEST = ("alpha", "matched_by")
NOTES = "notes_on_responses"
ON_KEYS = ("answers", "key_check")
ON_BANK = ("bank_severity", "bank_rules", "bank_findings")

Row = dict[str, str | float | None]


def columns(report: Report) -> list[str]:
    names = [*QUESTION, *DISTRACTOR, *ON_QUESTION]
    if any(review.suggestions is not None for review in report.questions):
        names.append(SUGGESTIONS)
    if report.reliability:
        names += [*ON_OPTION, *ON_GROUPS, *ON_ITEM, *ON_TEST, NOTES]
    return [*names, *MEASURES, "signature", *ON_KEYS, *ON_BANK]


def rows(report: Report) -> Iterator[Row]:
    """Each has every column. What is said of the whole bank stands beside the first question."""
    empty: Row = dict.fromkeys(columns(report))
    on_test = {"signature": report.signature} | _fields(report.reliability, ON_TEST)
    once: Row = dict(zip(ON_BANK, _findings(report.findings), strict=True))
    if report.reliability:
        once[NOTES] = " | ".join(report.reliability.notes)
    for number, review in enumerate(report.questions, 1):
        common = empty | on_test | _question(number, review) | (once if number == 1 else {})
        yield from (common | row for row in _distractors(review))


def _question(number: int, review: Review) -> Row:
    question, distractors = review.question, set(review.question.distractors)
    about = (number, question.id, question.where, question.stem, question.answer)
    findings = _findings([f for f in review.findings if f.option not in distractors])
    keys = (" | ".join(question.answers), review.key_check)
    row: Row = dict(zip(QUESTION + ON_QUESTION + ON_KEYS, about + findings + keys, strict=True))
    if review.suggestions is not None:
        suggestions = (f"{s.text} ({s.score:.2f}, {s.source})" for s in review.suggestions)
        row[SUGGESTIONS] = " | ".join(suggestions)
    return row | _fields(review.responses, ON_ITEM)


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
