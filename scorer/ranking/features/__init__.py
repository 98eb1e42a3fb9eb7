"""All that the `full` model knows of a candidate, as a row of numbers.

No feature tells whether the candidate occurs in the document, or how it was capitalised.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np

from kb.store import KnowledgeBase
from kb.text import stems
from scorer.annotate.passage import excerpt_for
from scorer.measures.paper import Measures
from scorer.question import Question
from scorer.ranking.features import surface
from scorer.ranking.features.articles import Article, Articles
from scorer.ranking.features.head import OUTPUTS, Head
from scorer.ranking.features.siblings import Meeting, Siblings
from scorer.records.case import Case, Ground, Table
from scorer.records.review import MEASURES
from scorer.runtime.encoder import Encoder, Vector
from scorer.text.levelling import level, level_stem
from scorer.text.wording import wording_of

Vectors = Callable[[], Mapping[str, Vector]]

# Each feature, in the order of a row, with the ground that it gives for a score.
FEATURES: dict[str, Ground] = {
    **{
        name: "topic" if name in ("gloss_overlap", "links", "esa") else "likeness"
        for name in MEASURES
    },
    **OUTPUTS,
    "stem_esa": "stem",
    "document_esa": "stem",
    "candidate_in_stem": "echo",
    "answer_in_stem": "setting",
    "type_depth": "likeness",
    **dict.fromkeys(Meeting._fields, "likeness"),
    **{
        name: "topic" if name.startswith("answer_") else "stem" if "stem" in name else "rarity"
        for name in Article._fields
    },
    "answer_fame": "setting",
    **dict.fromkeys(surface.Form._fields, "form"),
    **dict.fromkeys(surface.Words._fields, "words"),
    **dict.fromkeys(surface.Amount._fields, "amount"),
    **dict.fromkeys(surface.Rarity._fields, "rarity"),
}
_ESA_COLUMNS = [place for place, name in enumerate(FEATURES) if name.endswith("esa")]


def texts_to_encode(questions: Iterable[Question]) -> list[str]:
    """Each question's stem, answer and distractors, as the encoder is given them."""
    return [
        text
        for q in questions
        for text in (level_stem(q.stem), *(level(o).lower() for o in (q.answer, *q.distractors)))
    ]


class Features:
    def __init__(self, kb: KnowledgeBase, measures: Measures, siblings: Siblings) -> None:
        self._measures = measures
        self._siblings = siblings
        self._articles = Articles(kb, measures)

    def table(self, cases: Sequence[Case], encoder: Encoder, vectors: Vectors, head: Head) -> Table:
        """A row for each candidate of each case. `vectors` waits for those of `texts_to_encode`."""
        rest = [row for case in cases for row in self._rows(case, encoder)]
        texts = [texts_to_encode([case.question]) for case in cases]
        measures = np.concatenate([case.measures for case in cases])
        table = np.hstack([measures, head.compare(texts, vectors()), rest])
        table[:, _ESA_COLUMNS] /= self._measures.esa.typical
        # A batch's shape can move the last bits of a matrix product; a tree must not see that.
        return table.round(6)

    def _rows(self, case: Case, encoder: Encoder) -> Iterable[list[float]]:
        answer, esa = case.answer, self._measures.esa
        ours = wording_of(answer.text)
        wordings = [wording_of(term.text) for term in case.candidates]
        stem = stems(level_stem(case.question.stem))
        texts = [theirs.stems for theirs in wordings]
        stem_esa = esa.cosines(stem, texts)
        excerpt = stems(excerpt_for(case.question))
        document_esa = esa.cosines_apart(excerpt, texts)
        pieces = encoder.pieces(ours.text)
        articles = self._articles.compare(stem, answer, case.candidates)
        rows = zip(case.candidates, wordings, stem_esa, document_esa, articles, strict=True)
        for candidate, theirs, stem_fit, document_fit, article in rows:
            form = surface.form(answer, candidate, ours, theirs)
            yield [
                stem_fit,
                document_fit,
                surface.share(theirs.stems, stem),
                surface.share(ours.stems, stem),
                self._measures.types.compare(answer.entities, candidate.entities).depth,
                *self._siblings.meeting(answer, candidate),
                *article,
                *form,
                *surface.words(answer, candidate, ours, theirs),
                *surface.amount(answer, candidate),
                *surface.rarity(pieces, encoder.pieces(theirs.text), form.extra_tokens),
            ]
