"""Every source's candidates for a key, merged into one queue for the ranker."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from heapq import merge
from itertools import islice
from typing import NamedTuple

import numpy as np

from kb.store import KnowledgeBase
from kb.wordnet_forms import index_key
from scorer.judging.judge import Judge
from scorer.overlap.school import COMPOUNDS
from scorer.question import Question
from scorer.suggest.context import Documents, Peers
from scorer.suggest.entities import near_entities
from scorer.suggest.inflection import Inflector
from scorer.suggest.key import Key, KeyReader
from scorer.suggest.numbers import nearby_values
from scorer.suggest.relatives import near_lemmas
from scorer.suggest.rivals import is_rival
from scorer.suggest.style import Style
from scorer.suggest.swaps import Swaps
from scorer.suggest.vocabulary import Vocabulary
from scorer.suggest.words import POOL, Network, Words
from scorer.text.levelling import level
from scorer.text.quantities import parse

ASKED_FOR = 1.0  # log-odds in favour of a word of the class that the stem names
RELATIVES = 6  # best words that are tried in the place of a phrase's noun
_ONLY_RIVAL = {"yes": "no", "no": "yes", "true": "false", "false": "true"}


class Candidate(NamedTuple):
    text: str  # levelled, in its natural case and the key's inflection
    source: str


class Shares(NamedTuple):
    """How many places in the queue each source gets, for so many of another's."""

    words: int = 0
    lemmas: int = 0
    entities: int = 0
    swaps: int = 0
    numbers: int = 0
    document: int = 0
    bank: int = 0


FOR_A_WORD = Shares(words=16, lemmas=1, entities=1, numbers=2, document=4, bank=2)
FOR_A_TERM = Shares(words=4, lemmas=6, entities=3, numbers=3, document=3, bank=4)
FOR_A_NAME = Shares(words=5, lemmas=5, entities=7, numbers=3, document=6, bank=4)
FOR_A_TITLE = Shares(entities=7, document=3, bank=2)
FOR_A_CHARACTER = Shares(words=1, document=8, bank=2)
FOR_A_PHRASE = Shares(swaps=6, numbers=4, document=6, bank=6)
FOR_A_NUMBER = Shares(numbers=8, document=2, bank=1)


class Sources:
    def __init__(self, engine: Judge, kb: KnowledgeBase) -> None:
        self._kb, self._wordnet, self._parser = kb, kb.wordnet, engine.annotator.parser
        self._inflector = inflector = Inflector(kb.wordnet)
        self.vocabulary = vocabulary = Vocabulary(kb.wordnet)
        self.keys = KeyReader(engine, kb, vocabulary, inflector)
        self.style = Style(kb.wordnet, inflector)
        self.words = Words(kb.wordnet, vocabulary, inflector)
        self._swaps = Swaps(kb.wordnet, inflector, self._relatives)
        self._documents = Documents(self._parser, vocabulary)

    @cached_property
    def _network(self) -> Network:
        return Network.load()

    def candidates(self, key: Key, peers: Peers, wanted: int) -> Iterator[Candidate]:
        """The most promising first. A source does no work unless it has a share."""
        text, vocabulary = key.term.text, self.vocabulary
        if rival := _ONLY_RIVAL.get(text.lower()):
            return iter([Candidate(rival, "opposite")])
        if text in COMPOUNDS:
            return iter(_other_formulas(text))
        queues = (
            self._words(key, wanted),
            self._fitted(key, _from("wordnet", near_lemmas(self._wordnet, vocabulary, key))),
            self._fitted(key, near_entities(self._kb, vocabulary, key)),
            self._reworded(key),
            _from("number", nearby_values(text)),
            self._fitted(key, _from("document", self._documents.phrases(key))),
            self._fitted(key, _from("bank", peers.options(key))),
        )
        placed = (_placed(q, share) for q, share in zip(queues, _shares(key), strict=True) if share)
        return (candidate for _, candidate in merge(*placed, key=lambda pair: pair[0]))

    def _words(self, key: Key, wanted: int) -> Iterator[Candidate]:
        pool = self.words.pool(key, max(POOL, 4 * wanted))
        if not pool.rows:
            return
        odds = self._network.log_odds(pool.features) + ASKED_FOR * np.array(pool.is_of_kind)
        for place in (-odds).argsort(kind="stable"):
            lemma = self._spelling(self.vocabulary.words[pool.rows[place]], key)
            text = self._inflector.inflect(lemma, key.form) or pool.texts[place]
            yield Candidate(text, "wordnet" if pool.is_relative[place] else "encoder")

    def _reworded(self, key: Key) -> Iterator[Candidate]:
        for answer in self._parser.parse([key.term.text]):
            yield from _from("reworded", self._swaps.of(answer, key.question.stem))

    def _relatives(self, blanks: Sequence[Question]) -> list[list[str]]:
        """The best words that are also WordNet relatives; the rest make nonsense of a phrase."""
        return [
            [
                text
                for text, source in islice(self._words(key, 0), RELATIVES if key.pos == "n" else 0)
                if source == "wordnet" and text.islower() and is_rival(self._wordnet, text, key)
            ]
            for key in self.keys.read(blanks)
        ]

    def _spelling(self, word: str, key: Key) -> str:
        """An index key's own hyphens and capitals: "turkey" beside "goose", else "Turkey"."""
        wordnet, case = self._wordnet, _case(key.term.text)
        lemmas = (lemma for sense in wordnet.senses(word) for lemma in wordnet.lemmas(sense))
        spellings = [lemma for lemma in lemmas if index_key(lemma) == word]
        return level(max(spellings, key=lambda spelling: _case(spelling) == case))

    def _fitted(self, key: Key, found: Iterable[tuple[str, str]]) -> Iterator[Candidate]:
        for text, source in found:
            natural = level(text) if key.is_title else self.style.natural(level(text))
            if inflected := self.style.inflected(natural, key):
                yield Candidate(inflected, source)


def _shares(key: Key) -> Shares:
    term, words = key.term, len(key.term.text.split())
    if term.phrase == "NUM" and nearby_values(term.text):
        return FOR_A_NUMBER
    if sum(map(str.isalpha, term.text)) < 2:  # a sign or a letter has no meaning to go by
        return FOR_A_PHRASE
    if key.is_title:
        return FOR_A_TITLE
    if term.name_type == "person" and key.question.document and not key.senses:
        return FOR_A_CHARACTER
    if term.phrase == "NP" and term.tag.startswith("NNP") and not term.text.islower():
        is_word = words == 1 and key.senses and term.name_type != "organisation"
        return FOR_A_WORD._replace(entities=3) if is_word else FOR_A_NAME
    if words == 1:
        return FOR_A_WORD
    if key.senses:
        return FOR_A_TERM
    is_compound = words == 2 and term.phrase == "NP" and not parse(term.text)
    return FOR_A_TERM._replace(swaps=6) if is_compound else FOR_A_PHRASE


def _other_formulas(formula: str) -> list[Candidate]:
    """Those that every syllabus has, and that have the most letters in common with it first."""
    others = sorted(COMPOUNDS, key=lambda other: len(set(other) ^ set(formula)))
    return list(_from("formula", others))


def _case(text: str) -> tuple[bool, bool]:
    return text.islower(), text.isalpha() and text.isupper()


def _from(source: str, texts: Iterable[str]) -> Iterator[Candidate]:
    return (Candidate(text, source) for text in texts)


def _placed(queue: Iterable[Candidate], share: int) -> Iterator[tuple[float, Candidate]]:
    return ((place / share, candidate) for place, candidate in enumerate(queue, start=1))
