"""A reference document, searched without being parsed."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from math import log

import numpy as np
from numpy.typing import NDArray

from kb.text import stems
from scorer.annotate.parser import Mention
from scorer.question import Question
from scorer.records.course import PARAGRAPH_END
from scorer.text.levelling import level_stem, one_line

EXCERPT_SENTENCES = 3
_SMALLEST = 30  # sentences; in fewer, that a word is common says little
_ALONE = 0.1  # what a sentence on the topic is worth without any of a group
_SENTENCE = re.compile(r"\S.{0,400}?(?:[.!?][\"”']?(?=\s|$)|$)|\S.{0,400}\s|\S{1,400}")


class Passage:
    """Indexed once, so that a book costs each of its questions little more than a page does."""

    def __init__(self, document: str) -> None:
        self.sentences: list[str] = []
        self.paragraph_of: list[int] = []  # for each sentence; only a `Course` has more than one
        for number, paragraph in enumerate(document.split(PARAGRAPH_END)):
            found = _SENTENCE.findall(one_line(paragraph))
            self.sentences += map(str.strip, found)
            self.paragraph_of += [number] * len(found)
        self._arrays: dict[str, NDArray[np.intp]] = {}
        self._sentences_with: dict[str, list[int]] = defaultdict(list)
        for number, sentence in enumerate(self.sentences):
            for stem in set(stems(sentence)):
                self._sentences_with[stem].append(number)

    def weight(self, stem: str) -> float:
        """How much it says of a sentence that it has this stem."""
        size = max(len(self.sentences), _SMALLEST)
        return log((size + 1) / (len(self._sentences_with.get(stem, ())) + 0.5)) / log(size)

    def nearest(
        self, topic: Iterable[str], groups: Iterable[Iterable[str]], count: int
    ) -> set[int]:
        """For each group of stems, the `count` sentences that have most of it and of the topic."""
        on_topic = self._shares(topic)
        numbers = np.flatnonzero(on_topic)
        found: set[int] = set()
        for group in groups:
            fits = on_topic[numbers] * (_ALONE + self._shares(group)[numbers])
            last = np.partition(fits, -count)[-count] if len(fits) > count else 0
            found.update(numbers[fits > last].tolist(), numbers[fits == last][:count].tolist())
        return found

    def _shares(self, words: Iterable[str]) -> NDArray[np.float32]:
        """For each sentence, the share of these stems' weight that it has."""
        shares = np.zeros(len(self.sentences), np.float32)
        weights = {stem: self.weight(stem) for stem in sorted(words)}
        for stem in filter(self._sentences_with.__contains__, weights):
            if stem not in self._arrays:
                self._arrays[stem] = np.array(self._sentences_with[stem])
            shares[self._arrays[stem]] += weights[stem]
        return shares / (sum(weights.values()) or 1)

    def excerpt(self, words: Iterable[str]) -> str:
        """The few sentences that share the most with these stems, rare ones counting more."""
        votes: dict[int, float] = defaultdict(float)
        for word in sorted(set(words)):
            numbers = self._sentences_with.get(word, [])
            for number in numbers[:100]:
                votes[number] += 1 / len(numbers)
        best = sorted(votes, key=lambda number: (-votes[number], number))[:EXCERPT_SENTENCES]
        return " ".join(self.sentences[number] for number in sorted(best))

    def find(self, option: str) -> Mention | None:
        """The option's first occurrence as whole words, in any case."""
        holders = (self._sentences_with.get(stem, []) for stem in stems(option))
        numbers = min(holders, key=len, default=[])
        if not numbers:
            return None
        pattern = re.compile(rf"(?<![\w-]){re.escape(option)}(?![\w-])", re.IGNORECASE)
        for number in numbers:
            if match := pattern.search(self.sentences[number]):
                return Mention(match.string, *match.span())
        return None


@lru_cache(maxsize=16)
def passage_of(document: str) -> Passage:
    """Questions on one document tend to come together, and share its index."""
    return Passage(document)


def excerpt_for(question: Question) -> str:
    """The part of the document that the stem and the answer are about."""
    if not question.document:
        return ""
    words = stems(f"{level_stem(question.stem)} {question.answer}")
    return passage_of(question.document).excerpt(words)
