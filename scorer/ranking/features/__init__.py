"""All that a tree ranker can know of a candidate, as a row of numbers.

No feature tells whether the candidate occurs in the document, or how it was capitalised.
Stored rankers name their features, so none may be removed or change its meaning.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property

import numpy as np

from kb.store import KnowledgeBase
from scorer.annotate.passage import excerpt_for
from scorer.measures.paper import Measures
from scorer.question import Question
from scorer.ranking.features import surface
from scorer.ranking.features.articles import Article, Articles
from scorer.ranking.features.siblings import Meeting, Siblings
from scorer.records.case import Case, Table
from scorer.records.review import MEASURES
from scorer.runtime.encoder import Encoder
from scorer.runtime.resources import Models
from scorer.text.levelling import level, level_stem
from scorer.text.wording import stems_of, wording_of

Columns = dict[str, Table]  # each has a value for every candidate of every case
Rows = Iterable[Sequence[float]]


def texts_to_encode(questions: Iterable[Question]) -> list[str]:
    """Each question's stem, answer and distractors, as the encoder is given them."""
    return [
        text
        for q in questions
        for text in (level_stem(q.stem), *(level(o).lower() for o in (q.answer, *q.distractors)))
    ]


class Features:
    """Those that come from the KB and the options' letters. A ranker adds its networks' own."""

    def __init__(self, kb: KnowledgeBase, measures: Measures, models: Models, int8: bool) -> None:
        self._measures, self._models, self._int8 = measures, models, int8
        self._siblings, self._articles = Siblings(kb.wordnet), Articles(kb, measures)
        self._groups: dict[tuple[str, ...], Callable[[Case], Rows]] = {
            MEASURES: lambda case: case.measures.tolist(),
            ("stem_esa",): self._stem_fit,
            ("document_esa",): self._document_fit,
            ("candidate_in_stem", "answer_in_stem"): _echoes,
            ("type_depth",): self._type_depths,
            Meeting._fields: self._meetings,
            Article._fields: self._article_fits,
            surface.Form._fields: lambda case: (
                surface.form(case.answer, c) for c in case.candidates
            ),
            surface.SharedWords._fields: lambda case: (
                surface.words(case.answer, c) for c in case.candidates
            ),
            surface.Amount._fields: lambda case: (
                surface.amount(case.answer, c) for c in case.candidates
            ),
            surface.Rarity._fields: self._rarities,
        }

    @cached_property
    def encoder(self) -> Encoder:
        return Encoder(self._models.encoder, self._int8)

    def columns(self, cases: Sequence[Case], wanted: Collection[str]) -> Columns:
        """The wanted features, and those that come with them for nothing."""
        columns: Columns = {}
        for names, rows_of in self._groups.items():
            if any(name in wanted for name in names):
                table = np.array([row for case in cases for row in rows_of(case)], float)
                columns.update(zip(names, table.T, strict=True))
        for name in columns:
            if name.endswith("esa"):
                columns[name] /= self._measures.esa.typical
        return columns

    def _stem_fit(self, case: Case) -> Rows:
        return zip(self._measures.esa.cosines(_stem(case), _candidates(case)), strict=True)

    def _document_fit(self, case: Case) -> Rows:
        excerpt = stems_of(excerpt_for(case.question))
        return zip(self._measures.esa.cosines_apart(excerpt, _candidates(case)), strict=True)

    def _type_depths(self, case: Case) -> Rows:
        compare = self._measures.types.compare
        return ([compare(case.answer.entities, c.entities).depth] for c in case.candidates)

    def _meetings(self, case: Case) -> Rows:
        return (self._siblings.meeting(case.answer, c) for c in case.candidates)

    def _article_fits(self, case: Case) -> Rows:
        return self._articles.compare(_stem(case), case.answer, case.candidates)

    def _rarities(self, case: Case) -> Rows:
        ours, *others = (wording_of(term.text) for term in (case.answer, *case.candidates))
        pieces = self.encoder.pieces(ours.text)
        return (
            surface.rarity(pieces, self.encoder.pieces(o.text), len(o.tokens) - len(ours.tokens))
            for o in others
        )


def _stem(case: Case) -> tuple[str, ...]:
    return stems_of(level_stem(case.question.stem))


def _candidates(case: Case) -> list[tuple[str, ...]]:
    return [stems_of(term.text) for term in case.candidates]


def _echoes(case: Case) -> Rows:
    stem = _stem(case)
    ours = surface.share(stems_of(case.answer.text), stem)
    return ((surface.share(theirs, stem), ours) for theirs in _candidates(case))
