"""The answer, as the model that every suggestion must resemble."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import log

import numpy as np

from kb.store import KnowledgeBase
from kb.text import stems
from kb.wordnet_forms import index_key
from scorer.annotate.lexicon import POS_OF_PHRASE, Lexicon
from scorer.annotate.passage import passage_of
from scorer.judging.judge import Judge
from scorer.question import Question
from scorer.records.term import Term
from scorer.suggest.inflection import Inflector
from scorer.suggest.vocabulary import Vectors, Vocabulary
from scorer.text.judgeable import why_option_unjudgeable
from scorer.text.levelling import MAX_CHARACTERS, level, level_stem

SENSES = 8
_NEGATIVE = re.compile(r"\b(?:NOT|(?i:except|which\b[^.,?]{,80}\bnot))\b")
_ASKS_FOR_A_PERSON = re.compile(r"^Who(?:m|se)?\b|\bname\b")
_ASKS_FOR_A_VERB = re.compile(r"\b(?:it|he|she|that|which|who) _")


@dataclass(frozen=True)
class Key:
    question: Question
    term: Term  # its case and name type are those of the sense that the stem asks for
    options: list[Term]  # as the ranker reads them, the answer first
    pos: str
    lemma: str  # as in WordNet's index, if WordNet has it
    form: str  # as from `Inflector.form_of`
    senses: tuple[int, ...]  # of the whole answer, the likeliest first
    kind: int | None  # its class, where the stem names one: "Which planet...?"
    is_title: bool  # whether only the KB knows the sense asked for, as of the company Apple
    vector: Vectors
    stem_vector: Vectors

    @property
    def is_negative(self) -> bool:
        return _is_negative(self.question)

    @property
    def is_word(self) -> bool:
        """Whether it is one word or one of WordNet's entries, and not a phrase or a full name."""
        return bool(self.senses) or (" " not in self.term.text and self.term.phrase != "NUM")


class KeyReader:
    def __init__(
        self, engine: Judge, kb: KnowledgeBase, vocabulary: Vocabulary, inflector: Inflector
    ) -> None:
        self._engine, self._kb, self._wordnet = engine, kb, kb.wordnet
        self._vocabulary, self._inflector = vocabulary, inflector
        self._lexicon = Lexicon(kb.wordnet)

    def read(self, questions: Sequence[Question]) -> list[Key]:
        questions = list(map(_with_model_first, questions))
        texts = [(level(q.answer).lower(), level_stem(q.stem)) for q in questions]
        encoded = self._engine.encoder.encode(text for pair in texts for text in pair)
        terms = self._engine.annotator.annotate(questions)
        vectors = (self._vocabulary.project(np.array([encoded[t] for t in pair])) for pair in texts)
        return list(map(self._key, questions, terms, vectors))

    def _key(self, question: Question, options: list[Term], vectors: Vectors) -> Key:
        term, stem, wordnet = options[0], level_stem(question.stem), self._wordnet
        pos = POS_OF_PHRASE.get(term.phrase, "n")
        is_plural_too = term.text.endswith("s") and wordnet.synsets(term.text, "n")  # "leaves"
        if pos == "v" and is_plural_too and not _ASKS_FOR_A_VERB.search(stem):
            pos = "n"
        lemma, form = self._inflector.form_of(term.text, pos)
        senses = () if term.phrase == "NUM" else self._senses(term, pos, stem, vectors[1])
        is_title = self._is_title(question, term, senses)
        if is_title or self._is_character(question, senses):
            name_type = term.name_type if is_title else "person"
            term = replace(term, text=level(question.answer), tag="NNP", name_type=name_type)
            senses, form = (), ""
        elif senses:
            term = self._in_sense(term, senses[0])
        elif term.phrase in ("NP", "VP") and not term.name_type:
            form = self._inflector.form_of_head(term.head, pos)
        kind = self._named_class(senses[0], stem) if senses else None
        return Key(question, term, options, pos, lemma, form, senses, kind, is_title, *vectors)

    def _senses(self, term: Term, pos: str, stem: str, stem_vector: Vectors) -> tuple[int, ...]:
        """Common senses lead, and those that are on the stem's topic or of a class it names."""
        wordnet, asked = self._wordnet, set(stems(stem))

        def odds(rank: int, sense: int) -> float:
            gloss = " ".join(wordnet.gloss_words(sense))
            return (
                0.3 * log((wordnet.count(term.text, sense) + 1) / (rank + 1))
                + 5 * float(self._vocabulary.sketch(gloss) @ stem_vector)
                + 0.7 * (not asked.isdisjoint(self._classes(sense)))
                + 1.5 * (wordnet.pos(sense) == pos)
            )

        scores = {s: odds(rank, s) for rank, s in enumerate(wordnet.synsets(term.text))}
        return tuple(sorted(scores, key=lambda sense: -scores[sense])[:SENSES])

    def _classes(self, sense: int) -> list[str]:
        """The stems of the head words of all that the sense is a kind of."""
        wordnet = self._wordnet
        lemmas = (lemma for above in wordnet.ancestors(sense) for lemma in wordnet.lemmas(above))
        return stems(" ".join(lemma.split()[-1] for lemma in lemmas))

    def _named_class(self, sense: int, stem: str) -> int | None:
        """The nearest class above the sense that the stem names."""
        wordnet, words = self._wordnet, re.findall(r"\w+", stem)
        phrases = (*words, *map(" ".join, pairwise(words)))
        named = {synset for phrase in phrases for synset in wordnet.synsets(phrase, "n")} - {sense}
        return next((above for above in wordnet.ancestors(sense) if above in named), None)

    def _in_sense(self, term: Term, sense: int) -> Term:
        """A unit is "newton", and no person; a country is "Turkey"."""
        lemmas = (x for x in self._wordnet.lemmas(sense) if index_key(x) == term.text.lower())
        text = next(lemmas, term.text)
        if text.islower() == term.text.islower() or len(text) <= 2:
            return term
        tag = "NN" if text.islower() else "NNP"
        return replace(term, text=text, tag=tag, name_type=self._lexicon.name_type(sense))

    def _is_character(self, question: Question, senses: Sequence[int]) -> bool:
        """Whether it is a first name in a story, whatever else "Mark" or "Maria" may mean."""
        name = level(question.answer)
        if not (question.document and name.isalpha() and name.istitle()):
            return False
        is_famous = any(self._lexicon.name_type(sense) == "person" for sense in senses[:1])
        is_asked = _ASKS_FOR_A_PERSON.search(question.stem) is not None
        mention = is_asked and not is_famous and passage_of(question.document).find(name)
        return bool(mention and name in mention.text)

    def _is_title(self, question: Question, term: Term, senses: Sequence[int]) -> bool:
        """Whether the stem asks for its entity's class and WordNet has no such sense."""
        kb = self._kb
        if not (senses and term.text.islower() and level(question.answer)[:1].isupper()):
            return False
        labels = (kb.taxonomy.label(cls) for e in term.entities[:1] for cls in kb.types(e))
        asked = {head for label in labels for head in stems(label)[-1:]}
        asked.intersection_update(stems(level_stem(question.stem)))
        return bool(asked.difference(*map(self._classes, senses)))


def _is_negative(question: Question) -> bool:
    return _NEGATIVE.search(question.stem[-MAX_CHARACTERS:]) is not None


def _with_model_first(question: Question) -> Question:
    """What is like the answer to "Which is NOT a mammal?" is right too, so a distractor leads."""
    models = [text for text in question.distractors if not why_option_unjudgeable(text)]
    if not (models and _is_negative(question)):
        return question
    others = (text for text in question.options if text != models[0])
    return replace(question, answer=models[0], distractors=tuple(others), key=None)
