"""What the reports agree on: the order of questions, the totals, and which distractors are weak."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, get_args

from scorer.question import Question
from scorer.records.exam import ItemStats, Reliability
from scorer.records.review import Finding, Judgement, Report, Review, Severity
from scorer.rules import SEVERITIES

WEAK = 0.3  # scores below this are weak
STRONG = 0.6  # and from this up, strong
HISTOGRAM_BINS = 10
_SHORT_ID = 20  # characters
CHECK_SUGGESTIONS = "A person must still check that each suggestion is a wrong answer."

Band = Literal["strong", "fair", "weak", "unscored"]
BANDS: tuple[Band, ...] = get_args(Band)
Verdict = Severity | Literal["clean"]
VERDICTS: tuple[Verdict, ...] = (*SEVERITIES, "clean")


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


def verdict(review: Review) -> Verdict:
    return gravest(review.findings) or "clean"


def needs_attention(review: Review) -> bool:
    return verdict(review) in ("error", "warning")


def lowest_score(review: Review) -> float:
    """That of the weakest distractor; 1 where none is scored."""
    return min((d.score for d in review.distractors if d.score is not None), default=1.0)


def worst_first(reviews: list[Review]) -> list[tuple[int, Review]]:
    """Questions with their numbers: by errors, warnings, the weakest distractor, then notes."""

    def badness(numbered: tuple[int, Review]) -> tuple[int, int, bool, float]:
        review = numbered[1]
        found = [finding.severity for finding in review.findings]
        return -found.count("error"), -found.count("warning"), not found, lowest_score(review)

    return sorted(enumerate(reviews, 1), key=badness)


def findings_by_option(review: Review) -> dict[str | None, list[Finding]]:
    grouped: dict[str | None, list[Finding]] = {}
    for finding in review.findings:
        grouped.setdefault(finding.option, []).append(finding)
    return grouped


def weak_distractors(review: Review) -> list[Judgement]:
    """Those to replace first: with a low score, or named in an error or a warning."""
    named = {f.option for f in review.findings if f.severity != "note" and f.rule != "suspect-key"}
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

    questions: int = 0
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    rules: dict[str, Counter[Severity]] = field(default_factory=dict)  # questions, by severity
    bands: Counter[Band] = field(default_factory=Counter)
    histogram: list[int] = field(default_factory=lambda: [0] * HISTOGRAM_BINS)
    mean_score: float | None = None
    has_suggestions: bool = False

    @property
    def commonest_rule(self) -> int:
        """How many questions it affects."""
        return max(questions.total() for questions in self.rules.values())

    @property
    def headline(self) -> str:
        to_fix = self.verdicts["error"] + self.verdicts["warning"]
        questions = counted(self.questions, "question")
        if not self.questions:
            return "No question could be reviewed"
        if not to_fix:
            return f"No errors or warnings in {questions}"
        return f"{to_fix:,} of {questions} {'needs' if to_fix == 1 else 'need'} attention"


def summarise(report: Report) -> Summary:
    """The totals, with the rules in order of gravity and then of frequency."""
    summary = Summary(questions=len(report.questions))
    total = 0.0
    for review in report.questions:
        summary.verdicts[verdict(review)] += 1
        summary.has_suggestions |= review.suggestions is not None
        mildest_first = sorted(review.findings, key=lambda f: -SEVERITIES.index(f.severity))
        for rule, severity in {f.rule: f.severity for f in mildest_first}.items():
            summary.rules.setdefault(rule, Counter())[severity] += 1
        for judgement in review.distractors:
            summary.bands[band(judgement.score)] += 1
            if judgement.score is not None:
                total += judgement.score
                column = round(round(judgement.score, 2) * 100) * HISTOGRAM_BINS // 100
                summary.histogram[min(column, HISTOGRAM_BINS - 1)] += 1
    if scored := sum(summary.histogram):
        summary.mean_score = total / scored
    ranked = sorted(summary.rules.items(), key=lambda r: ([-r[1][s] for s in SEVERITIES], r[0]))
    summary.rules = dict(ranked)
    return summary
