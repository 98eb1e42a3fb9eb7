"""A bank as the rules on pairs of questions see it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from math import log
from typing import TYPE_CHECKING, Any, TypeVar

from kb.text import stem_each
from scorer.question import Question
from scorer.rules.outline import Outline

if TYPE_CHECKING:
    from kb.wordnet import WordNet
    from scorer.overlap.paraphrases import Encode
    from scorer.runtime.entailment import Entailment

Found = TypeVar("Found")

_COMMONEST = 3000  # uses in WordNet's glosses; a word with as many weighs nothing
_SHORT = 0.2  # the weight of a letter or a small number
_ENCODED_AT_ONCE = 2000


class Survey:
    """It outlives an edit of the bank, and works out nothing twice."""

    def __init__(self, wordnet: "WordNet", encode: "Encode", entailment: "Entailment") -> None:
        self._wordnet, self._encode, self.entailment = wordnet, encode, entailment
        self.outlines: list[Outline] = []
        self._known: dict[Question, Outline] = {}
        self._found: dict[tuple[object, Outline, Outline], Any] = {}
        self._cosines: dict[tuple[str, str], float] = {}

    def of(self, questions: Sequence[Question]) -> "Survey":
        """Turn to the bank as it now is."""
        known = self._known
        self.outlines = [known.get(q) or known.setdefault(q, Outline.of(q)) for q in questions]
        return self

    def once(
        self, compare: Callable[["Survey", Outline, Outline], Found], a: Outline, b: Outline
    ) -> Found:
        """What `compare` says of the two."""
        if (compare, a, b) not in self._found:
            self._found[compare, a, b] = compare(self, a, b)
        found: Found = self._found[compare, a, b]
        return found

    def cosines(self, pairs: Iterable[tuple[str, str]]) -> Mapping[tuple[str, str], float]:
        """How near in meaning the texts of each pair are. With no new pair, no model is loaded."""
        new = [pair for pair in dict.fromkeys(pairs) if pair not in self._cosines]
        for start in range(0, len(new), _ENCODED_AT_ONCE):
            batch = new[start : start + _ENCODED_AT_ONCE]
            vectors = self._encode([text for pair in batch for text in pair])
            self._cosines |= {(a, b): float(vectors[a] @ vectors[b]) for a, b in batch}
        return self._cosines

    def weight(self, roots: Iterable[str]) -> float:
        """How much these roots say: 1 for each that English at large seldom uses."""
        weights = _weights(self._wordnet)
        return sum(weights.get(root, 1 if root[2:] else _SHORT) for root in sorted(roots))


@cache
def _weights(wordnet: "WordNet") -> dict[str, float]:
    counts = {w: n for w, n in wordnet.gloss_counts().items() if n > 2 and w[2:] and w.isalpha()}
    uses = Counter[str]()
    for word, stem in zip(counts, stem_each(" ".join(counts).encode()), strict=True):
        uses[stem or word] += counts[word]
    return {root: max(1 - log(count) / log(_COMMONEST), 0.1) for root, count in uses.items()}
