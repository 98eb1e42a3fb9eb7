"""Runs the chosen rules, and decides whether their findings fail a run."""

import difflib
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, get_args

from kb.errors import FoilscoreError
from scorer.records.review import Finding, Report, Review, Severity
from scorer.records.term import Term
from scorer.rules.registry import RULES, Flaw, Rule, Scope, Subject
from scorer.rules.specimen import Specimen
from scorer.rules.survey import Survey
from scorer.text.language import is_english

if TYPE_CHECKING:
    from scorer.overlap import Overlap

SEVERITIES: tuple[Severity, ...] = get_args(Severity)  # gravest first
Names = str | Iterable[str] | None


def chosen_rules(select: Names = None, ignore: Names = None) -> set[tuple[str, Severity]]:
    """Each rule with each severity to report: those selected (by default all) less those ignored.

    Each argument holds rules' names, severities or "all", in a list or separated by commas.
    """
    return (_expand(select) or _expand("all")) - _expand(ignore)


def _expand(names: Names) -> set[tuple[str, Severity]]:
    listed = names if isinstance(names, str) else ",".join(names or ())
    rules: set[tuple[str, Severity]] = set()
    for name in listed.lower().replace("_", "-").replace(",", " ").split():
        named = {
            (rule.name, severity)
            for rule in RULES.values()
            for severity in SEVERITIES[SEVERITIES.index(rule.severity) :]
            if name in (rule.name, severity, "all")
        }
        if not named:
            close = difflib.get_close_matches(name, [*RULES, *SEVERITIES], n=1)
            remedy = f"Did you mean {close[0]}?" if close else f"Use {', '.join(sorted(RULES))}"
            raise FoilscoreError(f"there is no rule named {name!r}. {remedy}")
        rules |= named
    return rules


def fails(report: Report, fail_on: str) -> bool:
    """Whether any finding is as grave as `fail_on`, which is a severity or "never"."""
    if fail_on == "never":
        return False
    if fail_on not in SEVERITIES:
        raise FoilscoreError(f"cannot fail on {fail_on!r}. Use {', '.join(SEVERITIES)} or never")
    grave = SEVERITIES[: SEVERITIES.index(fail_on) + 1]
    return any(finding.severity in grave for _, finding in report.all_findings())


def gravest_first(findings: Iterable[Finding]) -> list[Finding]:
    """Errors, warnings, then notes, each in their given order."""
    return sorted(findings, key=lambda finding: SEVERITIES.index(finding.severity))


class Checker:
    """Applies the chosen rules."""

    def __init__(self, overlap: "Overlap", select: Names = None, ignore: Names = None) -> None:
        self.chosen = chosen_rules(select, ignore)
        names = {name for name, _ in self.chosen}
        self._rules = {
            scope: [rule for rule in RULES.values() if rule.scope == scope and rule.name in names]
            for scope in get_args(Scope)
        }
        self.overlap = overlap

    def check(
        self, review: Review, answers: Sequence[Term], distractors: Sequence[Term]
    ) -> list[Finding]:
        """One question's findings, gravest first."""
        review.key_check = "not asked for"  # until the rule for it says otherwise
        english = is_english(review.question.stem, review.question.answer)
        specimen = Specimen(review, answers, distractors, self.overlap, english)
        rules = (rule for rule in self._rules["question"] if english or not rule.needs_english)
        return gravest_first(finding for _, finding in self._apply(rules, specimen))

    def check_across(self, survey: Survey) -> list[list[Finding]]:
        """For each question, the findings that concern another one as well."""
        found: list[list[Finding]] = [[] for _ in survey.outlines]
        for flaw, finding in self._apply(self._rules["pair"], survey):
            found[flaw.place].append(finding)
        return found

    def check_bank(self, reviews: Sequence[Review]) -> list[Finding]:
        """The findings on the bank as a whole, gravest first."""
        return gravest_first(finding for _, finding in self._apply(self._rules["bank"], reviews))

    def _apply(
        self, rules: Iterable[Rule[Subject]], subject: Subject
    ) -> Iterator[tuple[Flaw, Finding]]:
        for rule in rules:
            for flaw in rule.check(subject):
                if (rule.name, severity := flaw.severity or rule.severity) in self.chosen:
                    yield flaw, Finding(rule.name, severity, flaw.option, flaw.message, flaw.other)
