"""A reference document, searched without being parsed."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from kb.text import stems
from scorer.annotate.parser import Mention
from scorer.question import Question
from scorer.text.levelling import level_stem, one_line

EXCERPT_SENTENCES = 3
_SENTENCE = re.compile(r"\S.{0,400}?(?:[.!?][\"”']?(?=\s|$)|$)|\S.{0,400}\s|\S{1,400}")


class Passage:
    """Indexed once, so that a book costs each of its questions little more than a page does."""

    def __init__(self, document: str) -> None:
        self.sentences = [s.strip() for s in _SENTENCE.findall(one_line(document))]
        self._sentences_with: dict[str, list[int]] = defaultdict(list)
        for number, sentence in enumerate(self.sentences):
            for stem in set(stems(sentence)):
                self._sentences_with[stem].append(number)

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
