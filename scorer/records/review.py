"""What the scorer has to say about questions."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from scorer.question import Question, Skipped
from scorer.records.exam import ItemStats, Reliability

Severity = Literal["error", "warning", "note"]
KeyCheck = Literal["checked", "no text", "not in the text", "not asked for"]
MEASURES = ("ne_type", "type", "gloss_overlap", "lch", "jcn", "lin", "links", "esa")
WEAK = 0.3  # scores below this are weak
STRONG = 0.6  # and from this up, strong
_QUOTED_LENGTH = 50


def quote(text: str) -> str:
    """An option or a word as a message names it."""
    text = " ".join(text.split())
    return f"“{text}”" if len(text) <= _QUOTED_LENGTH else f"“{text[: _QUOTED_LENGTH - 1]}…”"


@dataclass(frozen=True, slots=True)
class Judgement:
    """One distractor's score in 0..1, or None with the cause as its reason."""

    text: str
    score: float | None
    reason: str
    measures: dict[str, float | None]
    garbled: bool = False  # it is a spoilt copy of a key, and `reason` says how


@dataclass(frozen=True, slots=True)
class Finding:
    """A broken rule. `option` is None where it concerns the whole question."""

    rule: str
    severity: Severity
    option: str | None
    message: str
    other: int | None = None  # the place in `Report.questions` of the question that it clashes with


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A new distractor, which a person must still check is wrong."""

    text: str
    score: float
    source: str


@dataclass
class Review:
    """One question with its distractors' judgements, in input order."""

    question: Question
    distractors: list[Judgement]
    findings: list[Finding] = field(default_factory=list)
    suggestions: list[Suggestion] | None = None
    responses: ItemStats | None = None
    why_no_suggestions: str | None = None  # where some were asked for, and there are none
    key_check: KeyCheck = "no text"  # "checked": against the course's text, or by arithmetic


@dataclass
class Report:
    """A whole bank's reviews. The signature names everything that the scores depend on."""

    signature: str
    questions: list[Review]
    skipped: list[Skipped] = field(default_factory=list)
    reliability: Reliability | None = None
    findings: list[Finding] = field(default_factory=list)  # on the bank as a whole

    def all_findings(self) -> Iterator[tuple[Question | None, Finding]]:
        """Each finding with its question; with None if it is on the bank as a whole."""
        yield from ((None, finding) for finding in self.findings)
        for review in self.questions:
            yield from ((review.question, finding) for finding in review.findings)
