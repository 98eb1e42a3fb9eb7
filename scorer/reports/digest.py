"""What the reports agree on: the order of questions, the totals, and which distractors are weak."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count
from typing import Literal, NamedTuple, get_args

from scorer.question import Question
from scorer.records.exam import ItemStats, Reliability
from scorer.records.review import (
    STRONG,
    WEAK,
    Finding,
    Judgement,
    KeyCheck,
    Report,
    Review,
    Severity,
)
from scorer.rules import RULES, SEVERITIES

HISTOGRAM_BINS = 10
HABIT_QUESTIONS, HABIT_SHARE = 5, 0.2  # a style note this common is the bank's habit
_SHORT_ID = 20  # characters
CHECK_SUGGESTIONS = "A person must still check that each suggestion is a wrong answer."
_ON_THE_KEY = ("suspect-key", "doubtful-key")  # the option that these name may be the right one

Band = Literal["strong", "fair", "weak", "unscored"]
BANDS: tuple[Band, ...] = get_args(Band)
Verdict = Severity | Literal["clean", "unscored"]
VERDICTS: dict[Verdict, str] = {
    "error": "with errors",
    "warning": "with warnings",
    "note": "with notes only",
    "clean": "with no findings",
    "unscored": "not scored",
}


def band(score: float | None) -> Band:
    """The word for a score, which agrees with the two decimals shown."""
    if score is None:
        return "unscored"
    shown = round(score, 2)
    return "weak" if shown < WEAK else "fair" if shown < STRONG else "strong"


def short_id(question: Question) -> str | None:
    """The id, unless it is only the stem again, as a name from Moodle often is."""
    name = question.id or ""
    repeats_stem = len(name) > _SHORT_ID and question.stem.startswith(name[:_SHORT_ID])
    return None if repeats_stem else question.id


def gravest(findings: list[Finding]) -> Severity | None:
    return min((finding.severity for finding in findings), key=SEVERITIES.index, default=None)


class Card(NamedTuple):
    """A question as a person reads it. `findings` leaves out the bank's habits."""

    number: int
    review: Review
    findings: list[Finding]

    @property
    def is_unscored(self) -> bool:
        """A true/false statement has no distractor to score, so it lacks nothing."""
        unscored = all(judgement.score is None for judgement in self.review.distractors)
        return unscored and not self.review.question.is_true_false

    @property
    def verdict(self) -> Verdict:
        return gravest(self.findings) or ("unscored" if self.is_unscored else "clean")

    @property
    def lowest_score(self) -> float:
        """That of the weakest distractor; 1 where none is scored."""
        return min((d.score for d in self.review.distractors if d.score is not None), default=1.0)

    @property
    def rank(self) -> float:
        """Lower is worse: by errors, then warnings, then any note, then the weakest distractor."""
        found = [finding.severity for finding in self.findings]
        faults = 10_000 * found.count("error") + found.count("warning")
        return self.lowest_score + 2 * (not found) - 4 * faults


def findings_by_option(review: Review) -> dict[str | None, list[Finding]]:
    grouped: dict[str | None, list[Finding]] = {}
    for finding in review.findings:
        grouped.setdefault(finding.option, []).append(finding)
    return grouped


def weak_distractors(review: Review) -> list[Judgement]:
    """Those to replace first: with a low score, or named in an error or a warning."""
    grave = (f for f in review.findings if f.severity != "note" and f.rule not in _ON_THE_KEY)
    named = {finding.option for finding in grave}
    return [d for d in review.distractors if band(d.score) == "weak" or d.text in named]


def exam_line(exam: Reliability) -> str:
    """Who answered what, and how their answers were matched to the questions."""
    learners, questions = counted(exam.learners, "learner"), counted(exam.questions, "question")
    return f"{learners} on {questions}, matched by {exam.matched_by}"


def item_line(item: ItemStats) -> str:
    """How a question fared."""
    parts = [f"{item.difficulty:.0%} right of {item.learners:,}"]
    if item.discrimination is not None:
        parts.append(f"discrimination {item.discrimination:.2f}")
    if item.omitted:
        parts.append(f"{item.omitted:,} blank")
    if item.unmatched:
        parts.append(f"{item.unmatched:,} matching no option")
    return ", ".join(parts)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def measure_text(value: float | None) -> str:
    return "-" if value is None else f"{round(value, 2) + 0:g}"


@dataclass
class Summary:
    """A report's totals."""

    on_bank: list[Finding]
    cards: list[Card] = field(default_factory=list)  # in input order
    habits: dict[str, Finding] = field(default_factory=dict)  # by rule, the first as an example
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    rules: dict[str, Counter[Severity]] = field(default_factory=dict)  # questions, by severity
    bands: Counter[Band] = field(default_factory=Counter)
    key_checks: Counter[KeyCheck] = field(default_factory=Counter)
    histogram: list[int] = field(default_factory=lambda: [0] * HISTOGRAM_BINS)
    mean_score: float | None = None

    @property
    def worst_first(self) -> list[Card]:
        return sorted(self.cards, key=lambda card: card.rank)

    @property
    def has_suggestions(self) -> bool:
        return any(card.review.suggestions for card in self.cards)

    @property
    def headline(self) -> str:
        total = len(self.cards)
        questions = counted(total, "question")
        if not total:
            return "No question could be reviewed"
        if to_fix := self.verdicts["error"] + self.verdicts["warning"]:
            return f"{to_fix:,} of {questions} {'needs' if to_fix == 1 else 'need'} attention"
        unscored = sum(card.is_unscored for card in self.cards)
        if unscored == total:
            return f"The options of {questions} could not be scored"
        if gravest(self.on_bank) in ("error", "warning"):
            return f"The bank of {questions} needs attention as a whole"
        sound = f"No errors or warnings in {counted(total - unscored, 'question')}"
        return f"{sound}; {unscored:,} more could not be scored" if unscored else sound

    @property
    def unchecked_keys(self) -> str:
        """A sentence on the keys that nothing vouches for; empty if all were checked."""
        causes: dict[KeyCheck, str] = {
            "no text": "had no text to be checked against",
            "not in the text": "could not be checked against the text given",
        }
        told = [
            f"{counted(self.key_checks[check], 'key')} {cause}"
            for check, cause in causes.items()
            if self.key_checks[check]
        ]
        return f"{', and '.join(told)}." if told else ""


def summarise(report: Report, numbers: Iterable[int] | None = None) -> Summary:
    """The totals, with the gravest and commonest rule first. `numbers` are the questions' own."""
    summary = Summary(report.findings, rules=_rule_counts(report))
    common = max(HABIT_QUESTIONS, HABIT_SHARE * len(report.questions))
    habitual = {
        rule
        for rule, questions in summary.rules.items()
        if RULES[rule].severity == "note" and questions.total() >= common
    }
    total = 0.0
    for number, review in zip(numbers or count(1), report.questions, strict=False):
        for finding in review.findings:
            if finding.rule in habitual:
                summary.habits.setdefault(finding.rule, finding)
        card = Card(number, review, [f for f in review.findings if f.rule not in habitual])
        summary.cards.append(card)
        summary.verdicts[card.verdict] += 1
        summary.key_checks[review.key_check] += 1
        for judgement in review.distractors:
            summary.bands[band(judgement.score)] += 1
            if judgement.score is not None:
                total += judgement.score
                column = round(round(judgement.score, 2) * 100) * HISTOGRAM_BINS // 100
                summary.histogram[min(column, HISTOGRAM_BINS - 1)] += 1
    if scored := sum(summary.histogram):
        summary.mean_score = total / scored
    return summary


def _rule_counts(report: Report) -> dict[str, Counter[Severity]]:
    """Each question counts once for a rule, at its gravest."""
    counts: dict[str, Counter[Severity]] = {}
    for review in report.questions:
        mildest_first = sorted(review.findings, key=lambda f: -SEVERITIES.index(f.severity))
        for rule, severity in {f.rule: f.severity for f in mildest_first}.items():
            counts.setdefault(rule, Counter())[severity] += 1
    return dict(sorted(counts.items(), key=lambda r: ([-r[1][s] for s in SEVERITIES], r[0])))
