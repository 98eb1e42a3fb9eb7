"""Draws the wrong candidates that real distractors are told from."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from tqdm import tqdm

from scorer.annotate.chunks import Chunks, chunks_of, kind_of
from scorer.annotate.parser import Mention, Parser
from scorer.question import Question
from scorer.text.judgeable import why_option_unjudgeable, why_unjudgeable
from scorer.text.levelling import level

NEIGHBOURS = 40
SHORT = 4  # words; options longer than this are drawn for one another
UNRELATED_SHARE = 0.08
TEXT_SHARE = 0.4  # of the negatives, where there is a document; half of that from stems
MOST_PARSED = 2_500  # documents; the questions on the rest draw from the bank alone
LONGEST_PARSED = 20_000  # characters of a document


@dataclass(frozen=True)
class Pool:
    """A question whose first `real` distractors are its own, and the rest drawn."""

    question: Question
    real: int

    @property
    def labels(self) -> list[bool]:
        return [place < self.real for place in range(len(self.question.distractors))]


def source_of(question: Question) -> str:
    """Questions on one document, or with one stem, are not independent."""
    return question.document or question.stem


def draw_pools(
    questions: Iterable[Question], parser: Parser, negatives: int, progress: bool = False
) -> list[Pool]:
    """A pool for each usable question, its negatives in random order. The draw is seeded.

    Negatives are the phrases of the question's text, which are on topic but seldom alike, the
    options of similar questions, which are alike but seldom fit, and a few of unrelated ones.
    """
    bank = [usable for question in questions if (usable := _usable(question))]
    if not bank:
        return []
    rng = random.Random(0)
    neighbours = list(_nearest([question.stem for question in bank]))
    phrases = _phrases(bank, neighbours, parser, progress)
    pools = []
    for question, near, own_phrases in zip(bank, neighbours, phrases, strict=True):
        taken = {level(option).lower() for option in question.options}
        share = TEXT_SHARE if question.document else TEXT_SHARE / 2
        unrelated = (rng.choice(rng.choice(bank).options) for _ in range(negatives))
        drawn = _fresh(unrelated, taken, round(negatives * UNRELATED_SHARE))
        drawn += _fresh(_shuffled(own_phrases, rng), taken, round(negatives * share))
        similar = _options_like(question, (bank[other] for other in near), rng)
        drawn += _fresh(similar, taken, negatives - len(drawn))
        candidates = (*question.distractors, *_shuffled(drawn, rng))
        if drawn:
            hidden = replace(question, distractors=candidates, more_answers=(), more_keys=())
            pools.append(Pool(hidden, len(question.distractors)))
    return pools


def _usable(question: Question) -> Question | None:
    if why_unjudgeable(question) or question.is_true_false:
        return None
    answers = {level(answer).lower() for answer in question.answers}
    real = tuple(
        text
        for text in question.distractors
        if not why_option_unjudgeable(text, question.stem) and level(text).lower() not in answers
    )
    return replace(question, distractors=real, key=None) if real else None


def _nearest(stems: Sequence[str]) -> Iterator[list[int]]:
    """For each stem, the others by the cosine of their TF-IDF vectors."""
    counter = TfidfVectorizer(token_pattern=r"\w+|\S", sublinear_tf=True, dtype=np.float32)
    vectors = counter.fit_transform(stems)
    count = min(NEIGHBOURS, len(stems) - 1)
    for start in range(0, len(stems), 256):
        cosines = (vectors @ vectors[start : start + 256].T.toarray()).T
        for own, row in enumerate(cosines, start):
            row[own] = -1
            best = np.argpartition(-row, count)[:count]
            yield best[np.lexsort((best, -row[best]))].tolist()


def _phrases(
    bank: Sequence[Question], neighbours: Sequence[list[int]], parser: Parser, progress: bool
) -> Iterator[list[str]]:
    """The phrases around each question: its document's, else its own and similar stems'."""
    by_length = sorted(bank, key=lambda question: not is_short(question.answer))
    documents = list(dict.fromkeys(q.document for q in by_length if q.document))[:MOST_PARSED]
    stems = list(dict.fromkeys(q.stem for q in bank if not q.document and is_short(q.answer)))
    texts = documents + stems
    docs = parser.parse(text[:LONGEST_PARSED] for text in texts)
    parsed = tqdm(docs, "Parsing", len(texts), unit=" texts", disable=None if progress else True)
    chunks: dict[str | None, Chunks] = dict(zip(texts, map(chunks_of, parsed), strict=True))
    answers = {q: Mention(q.answer, 0, len(q.answer)) for q in bank if q.document in chunks}
    syntax = parser.analyse(answers.values())
    for question, near in zip(bank, neighbours, strict=True):
        if question in answers:
            own = chunks[question.document]
            nouns = own.get("NP", []) if is_short(question.answer) else []
            yield own.get(kind_of(syntax[answers[question]]), []) + nouns
        elif question.stem in chunks:
            around = (question, *(bank[other] for other in near[:4]))
            yield [text for q in around for text in chunks.get(q.stem, {}).get("NP", [])]
        else:
            yield []


def _options_like(
    question: Question, others: Iterable[Question], rng: random.Random
) -> Iterator[str]:
    lengths = {is_short(option) for option in question.options}
    for other in others:
        alike = [option for option in other.options if is_short(option) in lengths]
        yield from _shuffled(alike, rng)[:2]


def _fresh(texts: Iterable[str], taken: set[str], count: int) -> list[str]:
    """The first `count` texts that the pool does not hold yet."""

    def is_new(text: str) -> bool:
        before = len(taken)
        taken.add(level(text).lower())
        return len(taken) > before

    return list(islice(filter(is_new, texts), count))


def _shuffled(texts: Sequence[str], rng: random.Random) -> list[str]:
    return rng.sample(texts, len(texts))


def is_short(option: str) -> bool:
    return level(option).count(" ") < SHORT
