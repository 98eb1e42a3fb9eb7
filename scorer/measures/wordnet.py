"""The four WordNet measures, each for the best pair of senses. See docs/measures.md."""

from collections.abc import Sequence
from itertools import accumulate, chain

import numpy as np
from numpy.typing import NDArray

from kb.wordnet import PARTS_OF_SPEECH, WordNet
from scorer.measures.gloss_overlap import gloss_overlaps

COLUMNS = ("gloss_overlap", "lch", "jcn", "lin")
SMOOTHING = 1.0
LEAST_JCN_DISTANCE = 0.1  # bounds jcn at 10, where a pair of synonyms would divide by zero
TAXONOMY_DEPTHS = np.array([20.0, 14.0])  # of nouns and of verbs, with the virtual root
UNTAGGED = 1e12  # stands for the infinite information content of a count of 0

Floats = NDArray[np.float64]


class WordNetMeasures:
    """`smoothing` is added to every synset's tag count; with 0, an untagged sense scores 0."""

    def __init__(self, wordnet: WordNet, smoothing: float = SMOOTHING) -> None:
        self._wordnet = wordnet
        # Past the synsets, these tables have the virtual root of each part of speech.
        self._pos = np.append(wordnet.table("pos"), np.arange(len(PARTS_OF_SPEECH)))
        weight = wordnet.table("tags_below") + smoothing * wordnet.table("synsets_below")
        with np.errstate(divide="ignore"):
            information = np.log(weight[wordnet.size + self._pos] / weight)
        self._information = np.minimum(information, UNTAGGED)

    def compare(self, answer: tuple[int, ...], candidates: Sequence[tuple[int, ...]]) -> Floats:
        """A row of `COLUMNS` for each candidate, NaN where a measure has no value.

        All but gloss_overlap need two nouns or two verbs.
        """
        values = np.full((len(candidates), len(COLUMNS)), np.nan)
        known = [row for row, senses in enumerate(candidates) if senses]
        if answer and known:
            synsets = np.fromiter(chain(answer, *candidates), np.intp)
            by_sense = np.full((len(synsets) - len(answer), len(COLUMNS)), np.nan)
            by_sense[:, 0] = gloss_overlaps(self._wordnet, synsets, len(answer)).max(axis=1)
            self._add_taxonomic(synsets, len(answer), by_sense[:, 1:])
            starts = list(accumulate((len(candidates[row]) for row in known[:-1]), initial=0))
            values[known] = np.fmax.reduceat(by_sense, starts)
        return values

    def _add_taxonomic(self, synsets: NDArray[np.intp], answers: int, values: Floats) -> None:
        """Write lch, jcn and lin of each later synset with the best of the first `answers`."""
        places, bounds = self._wordnet.gather("ancestor", synsets)
        ancestors = self._wordnet.table("ancestor").take(places)
        steps = self._wordnet.table("ancestor_steps").take(places)
        owners = np.arange(len(synsets)).repeat(bounds[1:] - bounds[:-1])
        own = self._information.take(synsets).take(owners)

        # Every way for a sense of the answer and a candidate's sense to meet at an ancestor.
        split = bounds[answers]
        meetings = np.flatnonzero(ancestors[split:, None] == ancestors[:split])
        if not len(meetings):
            return
        theirs, ours = np.divmod(meetings, split)
        theirs += split
        common = ancestors.take(ours)
        apart = own.take(ours) + own.take(theirs)
        tagged = apart < UNTAGGED
        shared = 2 * self._information.take(common) * tagged

        measures = np.empty((3, len(meetings)))
        nodes = steps.take(ours) + steps.take(theirs) + 1
        measures[0] = np.log(2 * TAXONOMY_DEPTHS.take(self._pos.take(common)) / nodes)
        measures[1] = tagged / np.maximum(apart - shared, LEAST_JCN_DISTANCE)
        measures[2] = np.divide(shared, apart, out=np.ones(len(apart)), where=apart > 0)
        senses = owners.take(theirs) - answers
        starts = np.flatnonzero(np.append(True, senses[1:] != senses[:-1]))
        values[senses.take(starts)] = np.maximum.reduceat(measures, starts, axis=1).T
