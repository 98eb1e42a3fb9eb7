"""A question as the rules see it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from scorer.question import PICTURE, Question
from scorer.records.review import Review
from scorer.records.term import Term
from scorer.text.asking import stem_end
from scorer.text.judgeable import Reference, reference

if TYPE_CHECKING:
    from scorer.overlap import Overlap
    from scorer.overlap.relation import Relation


class WordedOption(NamedTuple):
    text: str  # as typed
    term: Term
    score: float | None = None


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
        return stem_end(self.question.stem)

    @cached_property
    def references(self) -> dict[str, Reference]:
        """The options, such as "None of the above", that stand for other options."""
        kinds = {text: reference(text, self.stem) for text in self.question.options}
        return {text: kind for text, kind in kinds.items() if kind}

    @cached_property
    def answers(self) -> list[WordedOption]:
        """The keys that have words of their own."""
        keys = zip(self.question.answers, self.answer_terms, strict=False)
        return [WordedOption(text, term) for text, term in keys if self._has_own_words(text)]

    @cached_property
    def answer(self) -> WordedOption | None:
        """The one key, if it has words of its own. A select-all question has no such thing."""
        return self.answers[0] if self.answers and not self.question.more_answers else None

    @cached_property
    def distractors(self) -> list[WordedOption]:
        """The distractors that have words of their own."""
        judged = zip(
            self.question.distractors, self.distractor_terms, self.review.distractors, strict=True
        )
        return [
            WordedOption(text, term, j.score)
            for text, term, j in judged
            if self._has_own_words(text)
        ]

    @cached_property
    def options(self) -> list[WordedOption]:
        return [*self.answers, *self.distractors]

    @cached_property
    def true_or_false(self) -> bool:
        """Whether the stem is a statement to judge. Its wording counts; the options' does not."""
        return self.question.is_true_false

    @cached_property
    def key_overlaps(self) -> dict[str, "Relation"]:
        """The distractors that are right if a key is. A garbled key has a finding of its own."""
        from scorer.overlap import Annotated  # needs NumPy, which listing the rules does not

        annotated = Annotated(self.question, tuple(self.answer_terms), tuple(self.distractor_terms))
        found = zip(self.review.distractors, *self.overlap.with_keys([annotated]), strict=True)
        return {each.text: relation for each, relation in found if relation and not each.garbled}

    @cached_property
    def rivals(self) -> list[WordedOption]:
        """The distractors that are no copy of a key, and so may need another finding."""
        copies = {*self.key_overlaps, *(d.text for d in self.review.distractors if d.garbled)}
        return [option for option in self.distractors if option.text not in copies]

    def _has_own_words(self, text: str) -> bool:
        is_verdict = self.true_or_false or text in self.references
        return bool(text.strip()) and PICTURE not in text and not is_verdict
