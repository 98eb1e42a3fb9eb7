"""Runs the chosen rules, and decides whether their findings fail a run."""

import difflib
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, get_args

from kb.errors import FoilscoreError
from scorer.question import Question
from scorer.records.review import Finding, Report, Review, Severity
from scorer.records.term import Term
from scorer.rules.accepted import fingerprint
from scorer.rules.registry import RULES, Rule, Subject
from scorer.rules.specimen import Specimen
from scorer.text.language import is_english

if TYPE_CHECKING:
    from kb.store import KnowledgeBase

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
    """Applies the chosen rules, and leaves out findings whose fingerprints are `accepted`."""

    def __init__(
        self,
        kb: "KnowledgeBase",
        select: Names = None,
        ignore: Names = None,
        accepted: Collection[str] | None = None,
    ) -> None:
        from scorer.overlap import Overlap  # needs NumPy, which listing the rules does not

        self.chosen = chosen_rules(select, ignore)
        self._names = {name for name, _ in self.chosen}
        self.accepted = accepted or ()
        self.overlap = Overlap(kb)

    def check(
        self, review: Review, answers: Sequence[Term], distractors: Sequence[Term]
    ) -> list[Finding]:
        """One question's findings, gravest first."""
        question = review.question
        english = is_english(question.stem, question.answer)
        specimen = Specimen(review, answers, distractors, self.overlap, english)
        return gravest_first(
            finding
            for rule in RULES.values()
            if rule.scope == "question" and (english or not rule.needs_english)
            for finding in self._apply(rule, specimen, question)
        )

    def check_bank(self, reviews: Sequence[Review]) -> list[Finding]:
        """The findings on the bank as a whole, gravest first."""
        rules = (rule for rule in RULES.values() if rule.scope == "bank")
        return gravest_first(found for rule in rules for found in self._apply(rule, reviews, None))

    def _apply(
        self, rule: Rule[Subject], subject: Subject, question: Question | None
    ) -> list[Finding]:
        """One rule's findings on `question`; none if the rule is not chosen."""
        if rule.name not in self._names:
            return []
        findings = (
            Finding(rule.name, severity, flaw.option, flaw.message)
            for flaw in rule.check(subject)
            if (rule.name, severity := flaw.severity or rule.severity) in self.chosen
        )
        if not self.accepted:
            return list(findings)
        return [f for f in findings if fingerprint(question, f) not in self.accepted]
