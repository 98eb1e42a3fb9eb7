"""Candidates from what the user gave: the document, and the other questions of the file."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from scorer.annotate.chunks import Chunks, chunks_of, kind_of
from scorer.annotate.parser import Parser
from scorer.annotate.passage import passage_of
from scorer.question import Question
from scorer.suggest.key import Key
from scorer.suggest.style import article_of
from scorer.suggest.vocabulary import Vectors, Vocabulary
from scorer.text.judgeable import why_option_unjudgeable
from scorer.text.levelling import level, level_stem
from scorer.text.wording import wording_of

SENTENCES = 6  # of a document are parsed for a question
MOST_OPTIONS = 60
LEAST_FIT = 0.5  # an option that fits less is from another lesson
SHORT = 4  # words and signs


class Documents:
    """Keeps what it has worked out of the last document, as its questions tend to come together."""

    def __init__(self, parser: Parser, vocabulary: Vocabulary) -> None:
        self._parser, self._vocabulary = parser, vocabulary
        self._document = ""
        self._sketches: Vectors = np.empty(0, np.float32)
        self._chunks: dict[str, Chunks] = {}

    def _sentences(self, key: Key) -> list[str]:
        """The few that are most on the question's topic."""
        document = key.question.document
        if not document or not (sentences := passage_of(document).sentences):
            return []
        if document != self._document:
            self._document, self._chunks = document, {}
            self._sketches = np.array([self._vocabulary.sketch(text) for text in sentences])
        fits = self._sketches @ (key.vector + key.stem_vector)
        return [sentences[place] for place in np.argsort(-fits, kind="stable")[:SENTENCES]]

    def phrases(self, key: Key) -> Iterator[str]:
        """The document's phrases of the key's kind and shape, those most like it first."""
        sentences = self._sentences(key)
        new = [sentence for sentence in sentences if sentence not in self._chunks]
        if new:
            self._chunks.update(zip(new, map(chunks_of, self._parser.parse(new)), strict=True))
        fits = {
            text: self._vocabulary.sketch(text) @ key.vector - _misfit(key, len(text.split()))
            for sentence in sentences
            for text in self._chunks[sentence].get(kind_of(key.term), ())
            if _shape(_with_article(text, sentence)) == _shape(key.question.answer)
        }
        yield from sorted(fits, key=lambda text: -fits[text])


class Peers:
    """The options of some questions, each placed by its own words and its question's."""

    def __init__(self, questions: Sequence[Question], vocabulary: Vocabulary) -> None:
        topics: dict[str, Vectors] = {}
        for question in questions if len(questions) > 1 else ():
            topic = vocabulary.sketch(level_stem(question.stem)) + vocabulary.sketch(
                question.answer
            )
            for option in question.options:
                if not why_option_unjudgeable(option):
                    topics.setdefault(option, topic)
        self._texts = list(topics)
        self._sketches = np.array([vocabulary.sketch(t) + topics[t] / 2 for t in self._texts])
        self._lengths = np.array([len(level(text).split()) for text in self._texts])
        self._shapes = np.array([hash(_shape(text)) for text in self._texts])

    def options(self, key: Key) -> Iterator[str]:
        """Those of the key's shape that are on its topic, the likeliest first."""
        if not self._texts:
            return
        fits = self._sketches @ (key.vector + key.stem_vector / 2) - _misfit(key, self._lengths)
        alike = np.flatnonzero(self._shapes == hash(_shape(key.question.answer)))
        best = alike[np.argsort(-fits[alike], kind="stable")[:MOST_OPTIONS]]
        yield from (self._texts[place] for place in best if fits[place] > LEAST_FIT)


def _misfit(key: Key, words: "int | Vectors") -> Vectors:
    """The cost of a length unlike the key's."""
    return np.asarray(0.5 * np.abs(np.log((words + 1) / (len(key.term.text.split()) + 1))))


def _with_article(chunk: str, sentence: str) -> str:
    found = re.search(rf"\b(?:the|an?) {re.escape(chunk)}", sentence, re.IGNORECASE)
    return found[0] if found else chunk


def _shape(option: str) -> str:
    """What a candidate must have as the key does, since it cannot be changed.

    That is a short option's unit, and a long one's article, which may be its subject's.
    """
    wording = wording_of(level(option))
    if len(wording.tokens) > SHORT:
        return "article" if article_of(option) else "no article"
    if "9" not in wording.shape:
        return ""
    return " ".join(token.strip("0123456789") or "9" for token in wording.tokens)
