"""The paper's eight measures, together."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from kb.store import KnowledgeBase
from scorer.measures.esa import Esa
from scorer.measures.links import Links
from scorer.measures.types import Types, ne_type
from scorer.measures.wordnet import WordNetMeasures
from scorer.records.term import Term
from scorer.text.wording import stems_of


class Measures:
    """Not for two threads at once: its parts work in arrays that they keep."""

    def __init__(self, kb: KnowledgeBase) -> None:
        self.types = Types(kb)
        self.wordnet = WordNetMeasures(kb.wordnet)
        self.links = Links(kb)
        self.esa = Esa(kb)

    def compare(self, answer: Term, candidates: Sequence[Term]) -> NDArray[np.float64]:
        """A row a candidate, in the order of `review.MEASURES`; NaN where a term is unknown."""
        table = np.empty((len(candidates), 8))
        table[:, 0] = [ne_type(answer, c) for c in candidates]
        table[:, 1] = [self.types.compare(answer.entities, c.entities)[0] for c in candidates]
        table[:, 2:6] = self.wordnet.compare(answer.synsets, [c.synsets for c in candidates])
        table[:, 6] = self.links.compare(answer.entities, [c.entities for c in candidates])
        texts = [stems_of(term.text) for term in (answer, *candidates)]
        table[:, 7] = self.esa.cosines(texts[0], texts[1:])
        return table
