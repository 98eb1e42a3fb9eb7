"""What an option's own article, and those that link to it, have to do with the question."""

from collections.abc import Sequence
from functools import cached_property
from math import log1p, nan
from statistics import median
from typing import NamedTuple

from kb.store import KnowledgeBase
from scorer.measures.esa import YARDSTICK
from scorer.measures.paper import Measures
from scorer.records.term import Term
from scorer.text.wording import stems_of


class Fit(NamedTuple):
    """The weight that a text's ESA vector gives to a term's article, and to those linking to it."""

    own: float = nan
    around: float = nan


class Article(NamedTuple):
    answer_in_article: float
    answer_around_article: float
    stem_in_article: float
    stem_around_article: float
    stem_in_article_gap: float  # each gap is the candidate's value less the answer's
    candidate_fame: float
    answer_fame: float
    fame_gap: float
    candidate_entities: float


class Articles:
    def __init__(self, kb: KnowledgeBase, measures: Measures) -> None:
        self._kb = kb
        self._measures = measures

    def compare(self, stem: Sequence[str], answer: Term, candidates: list[Term]) -> list[Article]:
        ours, *to_stem = self._fits(stem, [answer, *candidates])
        to_answer = self._fits(stems_of(answer.text), candidates)
        our_fame, *fames = (
            self._fame(t.entities) - self._usual_fame for t in (answer, *candidates)
        )
        return [
            Article(*a, *s, s.own - ours.own, fame, our_fame, fame - our_fame, len(term.entities))
            for a, s, fame, term in zip(to_answer, to_stem, fames, candidates, strict=True)
        ]

    def _fits(self, text: Sequence[str], terms: Sequence[Term]) -> list[Fit]:
        esa, links = self._measures.esa, self._measures.links
        with esa.spread(text) as vector:

            def fit(entities: tuple[int, ...]) -> Fit:
                (ends, weights), _ = links.of(entities)
                around = float(vector.take(ends).dot(weights))
                return Fit(max(map(vector.item, entities)), around / esa.typical)

            return [fit(term.entities) if term.entities else Fit() for term in terms]

    def _fame(self, entities: Sequence[int]) -> float:
        return log1p(sum(map(self._kb.in_degree.item, entities))) if entities else nan

    @cached_property
    def _usual_fame(self) -> float:
        """That of everyday things, which rises as a KB grows."""
        senses = [
            sense for pair in YARDSTICK for word in pair for sense in self._kb.senses(word, 1)
        ]
        return median([self._fame([sense.entity]) for sense in senses] or [0.0])
