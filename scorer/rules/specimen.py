"""A question as the rules see it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from scorer.question import PICTURE, Question
from scorer.records.review import Review, quote
from scorer.records.term import Term
from scorer.text.judgeable import Reference, reference
from scorer.text.levelling import MAX_CHARACTERS, level

if TYPE_CHECKING:
    from scorer.overlap import Overlap

BLANK = re.compile(
    r"_{3,}|(?<![\w}\\])_{1,2}(?![\w{])|\.{4,}|…{2,}|-{4,}"
    r"|(?<!by )[\[(]\s*(?:blank|\?)\s*[\])]"  # but not "the term shown by (?)"
)
_SENTENCE_END = re.compile(r"(?<=[\w)\"”]{2}[.?!])\s+(?=[A-Z\"“\[(])|\n")
_ASKS = re.compile(r"\?|^(?:which|what|who|select|choose|identify)\b", re.IGNORECASE)


class Option(NamedTuple):
    text: str  # as typed
    term: Term
    score: float | None


@dataclass
class Specimen:
    """The terms are in the order of the question's answers and distractors."""

    review: Review
    answer_terms: Sequence[Term]
    distractor_terms: Sequence[Term]
    overlap: "Overlap"
    english: bool

    @property
    def question(self) -> Question:
        return self.review.question

    @cached_property
    def stem(self) -> str:
        """The stem's end, which holds the question however long the story before it."""
        return self.question.stem[-2 * MAX_CHARACTERS :].replace("\xa0", " ").strip()

    @cached_property
    def lead_in(self) -> str:
        """The sentence of the stem that asks the question."""
        sentences = [part for part in _SENTENCE_END.split(self.stem) if part.strip()] or [""]
        return next(filter(_ASKS.search, reversed(sentences)), sentences[-1])

    @cached_property
    def references(self) -> dict[str, Reference]:
        """The options, such as "None of the above", that stand for other options."""
        kinds = {text: reference(text, self.stem) for text in self.question.options}
        return {text: kind for text, kind in kinds.items() if kind}

    @cached_property
    def answers(self) -> list[Option]:
        """The keys that have words of their own."""
        keys = zip(self.question.answers, self.answer_terms, strict=False)
        return [_option(text, term) for text, term in keys if self._has_own_words(text)]

    @cached_property
    def answer(self) -> Option | None:
        """The one key, if it has words of its own. A select-all question has no such thing."""
        return self.answers[0] if self.answers and not self.question.more_answers else None

    @cached_property
    def distractors(self) -> list[Option]:
        """The distractors that have words of their own."""
        judged = zip(
            self.question.distractors, self.distractor_terms, self.review.distractors, strict=True
        )
        return [
            _option(text, term, j.score) for text, term, j in judged if self._has_own_words(text)
        ]

    @cached_property
    def options(self) -> list[Option]:
        return [*self.answers, *self.distractors]

    @cached_property
    def true_or_false(self) -> bool:
        """Whether the stem is a statement to judge. Its wording counts; the options' does not."""
        return self.question.is_true_false

    @cached_property
    def key_overlaps(self) -> dict[Option, str]:
        """The distractors that are right if a key is, each with the cause."""
        causes = (
            (o, self.why_alike(o, key)) for key in self.answers[::-1] for o in self.distractors
        )
        return {option: why for option, why in causes if why}

    @cached_property
    def rivals(self) -> list[Option]:
        """The other distractors. One that overlaps the key needs no second finding."""
        return [option for option in self.distractors if option not in self.key_overlaps]

    def why_alike(self, a: Option, b: Option) -> str | None:
        how = self.overlap.relation(a.term, b.term, self.stem, (a.text, b.text), self.english)
        return how and how.format(a=quote(a.text), b=quote(b.text))

    def _has_own_words(self, text: str) -> bool:
        is_verdict = self.true_or_false or text in self.references
        return bool(text.strip()) and PICTURE not in text and not is_verdict


def _option(text: str, term: Term, score: float | None = None) -> Option:
    """A score must not depend on case, but a finding may: AABB is not aabb."""
    return Option(text, replace(term, text=level(text)), score)
