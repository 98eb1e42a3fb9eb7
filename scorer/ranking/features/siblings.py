"""Where two terms meet in WordNet's taxonomy: best of all, just above both."""

from functools import lru_cache
from math import nan
from typing import NamedTuple

from kb.wordnet import WordNet
from scorer.records.term import Term

SENSES = 4  # rarer senses than these meet by accident more often than by design


class Meeting(NamedTuple):
    answer_steps: float = nan
    candidate_steps: float = nan
    meeting_depth: float = nan
    meeting_children: float = nan  # few make a closed set: the seasons, the planets
    same_category: float = nan
    opposites: float = nan


class Siblings:
    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._above = lru_cache(20_000)(self._ancestors)

    def meeting(self, answer: Term, candidate: Term) -> Meeting:
        if not answer.synsets or not candidate.synsets:
            return Meeting()
        wordnet = self._wordnet
        ours, theirs = answer.synsets[:SENSES], candidate.synsets[:SENSES]
        same_category = wordnet.lexfile(ours[0]) == wordnet.lexfile(theirs[0])
        opposites = any(s in theirs for one in ours for s in wordnet.related(one, "antonym"))
        shared = self.nearest_class(answer, candidate)
        if shared is None:
            return Meeting(same_category=same_category, opposites=opposites)
        return Meeting(
            answer_steps=self._above(ours)[shared],
            candidate_steps=self._above(theirs)[shared],
            meeting_depth=wordnet.depth(shared),
            meeting_children=len(wordnet.related(shared, "hyponym")),
            same_category=same_category,
            opposites=opposites,
        )

    def nearest_class(self, answer: Term, candidate: Term) -> int | None:
        """The synset above both that is the fewest steps from them."""
        ours, theirs = self._above(answer.synsets[:SENSES]), self._above(candidate.synsets[:SENSES])
        shared = (synset for synset in ours if synset in theirs)
        return min(shared, key=lambda synset: ours[synset] + theirs[synset], default=None)

    def _ancestors(self, synsets: tuple[int, ...]) -> dict[int, int]:
        steps: dict[int, int] = {}
        for synset in synsets:
            for ancestor, distance in self._wordnet.ancestors(synset).items():
                steps[ancestor] = min(distance, steps.get(ancestor, distance))
        return steps
