"""The one chooser of a word's sense: by how common each is, and by the stem's words."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise
from math import log
from typing import NamedTuple

from kb.wordnet import PARTS_OF_SPEECH, WordNet
from scorer.text.asking import asked_for, stem_end
from scorer.text.compounds import COMPOUNDS
from scorer.text.wording import stems_of, words_of

_CACHED = 1 << 15
_PLACES = (15, 17)  # the lexicographer files of locations and of natural objects
_ANIMAL, _PERSON = 5, 18
_FIGURATIVE = 2.5  # log-odds against a person, where the word names an animal too: shark, fox
_VAGUE_DEPTH = 3  # entity, object, matter: nearly everything is a kind of these
_NAMEABLE_DEPTH = 5  # above it lie "whole" and the like, which tell a reader nothing
_FARTHEST_COUSINS = 10  # in steps between two senses
_STEP = 0.2  # log-odds against a reading of two options, for each step between their senses
_UNLIKELY = 2.0  # log-odds behind the likeliest senses, for two options together
# Log-odds that a sense gains if the stem asks for its class, names it, or has a defining word.
_ASKED, _NAMED, _DEFINING = 3.0, 2.5, 0.7
_EMPTY_WORDS = frozenset(
    stems_of("form part type kind example name term word thing group make use")
)
_FORMULA = re.compile(r" [-+=×/] ")  # WordNet would find "A - B" under AB
_ACRONYM = re.compile("[B-DF-HJ-NP-TV-XZ]+S", re.IGNORECASE)
_NAME = re.compile(r"(\w\w+ [a-z]??)(?:\. )?\b(\w\w+)")
_NAME_FORMS = (  # as WordNet would have them: "St. Petersburg", "Henry VIII", "Amazon River"
    (r"^(?:Saint|St) ", "St. "),
    (r"^Mt\.? ", "Mount "),
    (r"^River (\w+)$", r"\1 River"),
    (r"^WW ?(?=[12I]+$)", "World War "),
    (r"^World War One$", "World War I"),
    (r"^World War Two$", "World War II"),
    (r"^(?:King|Queen|Emperor|Pope|President|General|Sir|Dr\.?) ", ""),
)


class Meanings(NamedTuple):
    """All that a phrase may mean, whatever the stem."""

    senses: dict[int, int]  # each with its rank, the commonest at 0
    above: frozenset[int]  # what any of them is a kind or a part of
    parts_of_speech: frozenset[str]


class Senses:
    """Phrases are levelled options; senses are WordNet's synsets."""

    def __init__(self, wordnet: WordNet) -> None:
        self.wordnet = wordnet
        self.of = lru_cache(_CACHED)(self._meanings)
        self.kinds = lru_cache(_CACHED)(self._kinds)
        self.wholes = lru_cache(_CACHED)(self._wholes)
        self.lags = lru_cache(1 << 10)(self._lags)
        self._stem_clues = lru_cache(64)(self._read_stem)
        self._sense_clues = lru_cache(_CACHED)(self._read_sense)

    def ranked(self, phrase: str, stem: str, parts: str = PARTS_OF_SPEECH) -> list[int]:
        """The phrase's senses in those parts of speech, the likeliest under this stem first."""
        lags = self.lags(phrase, stem, frozenset(parts))
        return sorted(lags, key=lags.__getitem__)

    def asked_class(self, sense: int, stem: str) -> int | None:
        """The nearest class of the sense that the stem names: "Which planet…?"."""
        words = words_of(stem_end(stem).lower())
        phrases = (*words, *map(" ".join, pairwise(words)))
        named = {synset for phrase in phrases for synset in self.wordnet.synsets(phrase, "n")}
        kinds = named & self.kinds(sense)
        return next((kind for kind in self.wordnet.ancestors(sense) if kind in kinds), None)

    def shared_class(self, a: str, b: str, stem: str) -> int | None:
        """The nearest class of two nouns, in senses that the stem makes likely for both."""
        wordnet, nouns = self.wordnet, frozenset("n")
        readings = [
            (lag + other_lag + _STEP * meeting[0], meeting[1])
            for sense, lag in self.lags(a, stem, nouns).items()
            for other, other_lag in self.lags(b, stem, nouns).items()
            if lag + other_lag <= _UNLIKELY and (meeting := self.meeting(sense, other))
            if meeting[0] <= _FARTHEST_COUSINS and wordnet.depth(meeting[1]) >= _NAMEABLE_DEPTH
        ]
        return min(readings)[1] if readings else None

    def meeting(self, first: int, second: int) -> tuple[int, int] | None:
        """The steps between two senses of which neither is under the other, and where they meet."""
        above, beside = self.wordnet.ancestors(first), self.wordnet.ancestors(second)
        if first in beside or second in above:
            return None
        shared = self.kinds(first) & self.kinds(second) & above.keys() & beside.keys()
        return min(((above[kind] + beside[kind], kind) for kind in shared), default=None)

    def is_place(self, sense: int) -> bool:
        return self.wordnet.lexfile(sense) in _PLACES and self.wordnet.is_instance(sense)

    def _lags(self, phrase: str, stem: str, parts: frozenset[str]) -> dict[int, float]:
        """How far each sense in those parts of speech is behind the likeliest, in log-odds."""
        own = _EMPTY_WORDS.union(stems_of(phrase))
        asked, nouns, words = (found - own for found in self._stem_clues(stem))
        wordnet, senses, odds = self.wordnet, self.of(phrase).senses, {}
        is_animal = _ANIMAL in map(wordnet.lexfile, senses)
        for sense, rank in senses.items():
            if wordnet.pos(sense) in parts:
                classes, gloss = self._sense_clues(sense)
                prior = 0.6 * log(wordnet.count(phrase, sense) + 1) - 0.4 * log(rank + 1)
                if is_animal and wordnet.lexfile(sense) == _PERSON:
                    prior -= _FIGURATIVE * (not wordnet.is_instance(sense))
                named = _ASKED * bool(asked & classes) + _NAMED * bool(nouns & classes)
                odds[sense] = prior + named + _DEFINING * len(words & gloss)
        best = max(odds.values(), default=0)
        return {sense: best - value for sense, value in odds.items()}

    def _read_stem(self, stem: str) -> tuple[set[str], set[str], set[str]]:
        """The nouns that it asks for, all its nouns, and all its words."""
        wordnet, words = self.wordnet, words_of(stem_end(stem).lower())
        nouns = [word for word in words if "n" in map(wordnet.pos, wordnet.synsets(word)[:2])]
        asked, named, every = (set(stems_of(" ".join(w))) for w in (asked_for(stem), nouns, words))
        return asked & named, named, every

    def _read_sense(self, sense: int) -> tuple[frozenset[str], frozenset[str]]:
        """The names of its classes and wholes, and the words of its definition."""
        wordnet = self.wordnet
        near = [*wordnet.related(sense, "hypernym"), *wordnet.related(sense, "topic")]
        gloss = " ".join(word for s in (sense, *near) for word in wordnet.gloss_words(s))
        names = [wordnet.lemmas(s)[0] for s in self.kinds(sense) | self.wholes(sense)]
        names += [lemma for s in near for lemma in wordnet.lemmas(s)]
        heads = [name.rpartition(" ")[2] for name in names] if wordnet.pos(sense) == "n" else []
        return frozenset(stems_of(" ".join(heads))), frozenset(stems_of(gloss))

    def _meanings(self, phrase: str) -> Meanings:
        wordnet = self.wordnet
        phrase = COMPOUNDS.get(unicodedata.normalize("NFKC", phrase), phrase)
        senses = wordnet.synsets(phrase.lower()) or self._bearers(phrase)
        if _FORMULA.search(phrase):
            senses = ()
        if _ACRONYM.fullmatch(phrase):  # HTTPS is no plural
            senses = tuple(sense for sense in senses if sense in wordnet.senses(phrase))
        if len(phrase) <= 2:  # CO is not Co
            forms = {phrase, phrase.lower()} if len(phrase) == 2 else {phrase}
            senses = tuple(sense for sense in senses if forms.intersection(wordnet.lemmas(sense)))
        above = frozenset[int]().union(*(self.kinds(s) | self.wholes(s) for s in senses))
        ranks = {sense: rank for rank, sense in enumerate(senses)}
        return Meanings(ranks, above, frozenset(map(wordnet.pos, senses)))

    def _bearers(self, phrase: str) -> tuple[int, ...]:
        """What WordNet knows by nearly this name: without its title, or with a middle name."""
        if phrase.count(" ") > 3:
            return ()
        wordnet, plain = self.wordnet, phrase
        for written, wanted in _NAME_FORMS:
            plain = re.sub(written, wanted, plain, flags=re.IGNORECASE)
        senses = list(wordnet.synsets(plain.lower()))
        if name := _NAME.fullmatch(phrase.lower()):
            senses += [
                sense
                for sense in wordnet.synsets(name[2])
                for lemma in map(str.lower, wordnet.lemmas(sense))
                if lemma.startswith(name[1]) and lemma.endswith(f" {name[2]}")
            ]
        return tuple(filter(wordnet.is_instance, dict.fromkeys(senses)))

    def _kinds(self, sense: int) -> frozenset[int]:
        """A noun's ancestors, or the words that a verb or an adjective is a shade of."""
        wordnet = self.wordnet
        if wordnet.pos(sense) in "vr":
            return frozenset(wordnet.related(sense, "hypernym"))
        if wordnet.pos(sense) == "a":
            return frozenset(wordnet.related(sense, "similar") + wordnet.related(sense, "also"))
        return frozenset(
            kind
            for kind in wordnet.ancestors(sense)
            if kind != sense
            and wordnet.depth(kind) > _VAGUE_DEPTH
            and not wordnet.is_instance(kind)
        )

    def _wholes(self, sense: int) -> frozenset[int]:
        related = self.wordnet.related
        # A ventricle is part of the heart, and so the left ventricle is.
        kinds = () if related(sense, "part_holonym") else related(sense, "class_hypernym")
        found = [sense, *kinds]
        for part in found:
            regions = filter(self.is_place, related(part, "member_holonym"))
            wholes = [*related(part, "part_holonym"), *(regions if self.is_place(part) else ())]
            found += [whole for whole in wholes if whole not in found]
        return frozenset(found[1 + len(kinds) :])
